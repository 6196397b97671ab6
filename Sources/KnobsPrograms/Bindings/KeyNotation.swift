import KnobsDocument
import KnobsGLib
import KnobsText

/// How a program spells a key with its modifiers: a profile's `[bindings.keys]`.
package struct KeyNotation: Decodable, Sendable {
  /// What a spelling means. Two that mean the same are equal.
  package struct Chord: Hashable {
    package var modifiers: Set<KeyCombination.Modifier> = []
    package var key: String = ""
    /// Such as `--release`.
    var options: [String] = []

    /// Whether it would take a letter or a sign away from typing.
    package var isForTyping: Bool { modifiers.isSubset(of: [.shift]) && key.count == 1 }
  }

  private enum Style: String, Codable, CaseIterable {
    /// XKB's name of the key, its character, or the character that it types with Shift.
    case symbols, characters, typed
  }

  private let style: Style
  /// The spellings of each modifier, of which the first is written. They are written in this order.
  private let modifiers: OrderedTable<[String]>
  /// What follows a modifier, and what parts the last one from the key if that differs.
  private let join: String
  private let beforeKey: String?
  /// The program's names for keys, by XKB's.
  private let names: OrderedTable<String>
  /// Patterns for the keys that XKB has no name for, such as mouse buttons.
  private let otherKeys: [String]
  /// The options with which a binding still has the same keys as one without them.
  private let idleOptions: [String]
  /// The settings that stand for modifiers, with their defaults. Those that start with `$` need no mention.
  let variables: [String: String]

  private enum CodingKeys: String, CodingKey {
    case style, modifiers, join, names, variables
    case beforeKey = "before_key"
    case otherKeys = "other_keys"
    case idleOptions = "idle_options"
  }

  /// Nil if the program has no spelling for one of the modifiers. `variables` are used for those that they stand for.
  package func spelling(of pressed: KeyCombination, using variables: [(name: String, value: String)] = []) -> String? {
    let key = style == .typed ? pressed.typed : pressed.plain
    var held = pressed.modifiers
    if style == .typed, key.character != nil { held.remove(.shift) }
    var words: [String] = []
    for (name, value) in variables {
      guard let meant = modifiers(in: value), !meant.isEmpty, meant.isSubset(of: held) else { continue }
      words.append(name)
      held.subtract(meant)
    }
    for (modifier, spellings) in knownModifiers where held.remove(modifier) != nil { words += spellings.prefix(1) }
    guard held.isEmpty else { return nil }
    let character = style == .symbols ? nil : key.character.map(String.init)
    let name = names.entries.first { $0.key == key.symbol }?.value ?? character ?? key.symbol
    return beforeKey.map { words.joined(separator: join) + $0 + name } ?? (words + [name]).joined(separator: join)
  }

  /// Nil for a text that is no key in this notation.
  package func chord(of spelling: String) -> Chord? {
    var chord = Chord()
    var rest = spelling.trimmed[...]
    if rest.hasPrefix("--"), let end = rest.lastIndex(of: " ") {
      chord.options = rest[..<end].split(separator: " ").map(String.init).filter { !idleOptions.contains($0) }
      rest = rest[end...].dropFirst()
    }
    if let separator = beforeKey?.trimmed {
      let parts = rest.split(separator: separator, maxSplits: 1, omittingEmptySubsequences: false)
      guard parts.count == 2, let held = modifiers(in: String(parts[0])) else { return nil }
      (chord.modifiers, rest) = (held, String(parts[1]).trimmed[...])
    } else {
      while let (modifier, length) = modifier(startingWith: rest, before: join), rest.count > length {
        chord.modifiers.insert(modifier)
        rest = rest.dropFirst(length)
      }
    }
    guard !rest.isEmpty, !rest.contains(where: \.isWhitespace) else { return nil }
    if style == .typed, rest.count == 1, rest.first?.isUppercase == true { chord.modifiers.insert(.shift) }
    chord.key = rest.lowercased()
    return chord
  }

  /// The name in XKB that a chord's key must have. Nil where the program has names of its own.
  package func symbol(of chord: Chord) -> String? {
    style == .symbols && !chord.key.matches(anyOf: otherKeys) ? chord.key : nil
  }

  /// As people read it: Ctrl+Shift+T.
  package func label(of chord: Chord, spelled spelling: String) -> String {
    let written = spelling.suffix(chord.key.count)
    // Where a capital is another key, a letter is shown as it is typed.
    if style == .typed, spelling.count == 1 { return spelling }
    let known = names.entries.first { $0.value.lowercased() == chord.key }?.key
    let key = KeyStrings.name(ofSymbol: known ?? (written.lowercased() == chord.key ? String(written) : chord.key))
    let names = KeyCombination.Modifier.allCases.filter(chord.modifiers.contains).map(KeyStrings.name) + [key]
    return ([names.joined(separator: "+")] + chord.options).joined(separator: " ")
  }

  private var knownModifiers: [(modifier: KeyCombination.Modifier, spellings: [String])] {
    modifiers.entries.compactMap { name, spellings in KeyCombination.Modifier(rawValue: name).map { ($0, spellings) } }
  }

  /// Nil unless the text is nothing but modifiers, with anything or nothing between them.
  private func modifiers(in text: String) -> Set<KeyCombination.Modifier>? {
    var (held, rest) = (Set<KeyCombination.Modifier>(), text[...])
    while true {
      rest = rest.drop { !$0.isLetter && !$0.isNumber && $0 != "$" }
      guard !rest.isEmpty else { return held }
      guard let (modifier, length) = modifier(startingWith: rest, before: "") else { return nil }
      held.insert(modifier)
      rest = rest.dropFirst(length)
    }
  }

  private func modifier(startingWith text: Substring, before end: String) -> (KeyCombination.Modifier, Int)? {
    let all = knownModifiers.flatMap { modifier, spellings in spellings.map { (modifier, ($0 + end).lowercased()) } }
    let fitting = all.filter { !$1.isEmpty && text.prefix($1.count).lowercased() == $1 }
    return fitting.map { ($0, $1.count) }.max { $0.1 < $1.1 }
  }
}
