/// A key with its modifiers, as it was pressed.
package struct KeyCombination: Equatable, Sendable {
  package enum Modifier: String, CaseIterable, Sendable {
    case `super`, control, alt, shift
  }

  package struct Key: Equatable, Sendable {
    /// Its name in XKB, such as `Return` or `exclam`.
    package let symbol: String
    /// Nil for a key that types nothing visible.
    package let character: Character?

    package init(symbol: String, character: Character?) {
      self.symbol = symbol
      self.character = character
    }
  }

  package let modifiers: Set<Modifier>
  /// What the key is by itself, and what the modifiers have made of it.
  package let plain: Key
  package let typed: Key

  package init(modifiers: Set<Modifier>, plain: Key, typed: Key) {
    self.modifiers = modifiers
    self.plain = plain
    self.typed = typed
  }
}
