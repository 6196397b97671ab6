import KnobsDocument
import KnobsGLib
import KnobsText

/// Gives keys a program's spelling, whether they were pressed or their names were typed.
package struct KeySpeller {
  private let list: KeyBindingList
  /// Finds a key by its name in XKB, in whatever case, or by its character.
  private let lookUp: (String) -> KeyCombination.Key?

  package init(for list: KeyBindingList, lookingUp: @escaping (String) -> KeyCombination.Key?) {
    (self.list, lookUp) = (list, lookingUp)
  }

  /// People type keys as lists show them, such as Super+Enter. What is no such text stays as it is.
  package func spelling(ofTyped text: String) -> String {
    let own = list.chord(of: text)
    if let meant = combination(named: text), meant.modifiers.count > own?.modifiers.count ?? -1 {
      return list.spelling(of: meant) ?? text
    }
    // Some programs take no other case, and their checks do not say so.
    guard let name = own.flatMap({ list.rules.keys?.symbol(of: $0) }), text.lowercased().hasSuffix(name),
      let key = key(named: name)
    else { return text }
    return text.dropLast(name.count) + key.symbol
  }

  /// Whether the text names keys as the program does.
  package func isSpelling(_ text: String) -> Bool {
    guard let chord = list.chord(of: text) else { return false }
    return list.rules.keys?.symbol(of: chord).map { lookUp($0) != nil } != false
  }

  private func combination(named text: String) -> KeyCombination? {
    let names = text.dropLast().split(separator: "+", omittingEmptySubsequences: false).map(String.init)
    let modifiers = names.dropLast().compactMap { KeyStrings.modifier(named: $0.trimmed) }
    guard modifiers.count == names.count - 1, let last = names.last,
      let plain = key(named: (last + text.suffix(1)).trimmed)
    else { return nil }
    // What Shift makes of any other key than a letter depends on the layout.
    let capital = plain.character.flatMap { $0.isLowercase ? $0.uppercased().first : nil }
    let typed = modifiers.contains(.shift) ? KeyCombination.Key(symbol: plain.symbol, character: capital) : plain
    return KeyCombination(modifiers: Set(modifiers), plain: plain, typed: typed)
  }

  private func key(named name: String) -> KeyCombination.Key? {
    lookUp(KeyStrings.symbol(named: name) ?? name.lowercased()) ?? lookUp("XF86" + name)
  }
}
