/// What a format can hold, and how its readers take it.
package struct FormatTraits: Sendable {
  /// Every value is text, and a list is a repeated key, which can be neither empty nor nested.
  package var isTextual: Bool = false

  package var hasNull: Bool = false
  package var hasDates: Bool = false

  /// `2` and `2.0` are of different types, and a reader may refuse the one for the other.
  package var tellsWholeNumbersApart: Bool = false

  /// `yes` and `on` are text, but without quotes many readers take them for truth values.
  package var hasBareSwitchWords: Bool = false

  /// How many levels of tables there can be.
  package var tableDepth: Int = .max

  /// Every key belongs to a section.
  package var needsSections: Bool = false

  /// Blanks alone part a key from its value.
  var separatesByBlanks: Bool = false

  /// A word such as `export` may stand before a key.
  var hasWordsBeforeKeys: Bool = false

  var mustBeUTF8: Bool = false
}
