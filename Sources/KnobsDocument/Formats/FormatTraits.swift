/// What a format can hold, and how its readers take it.
package struct FormatTraits: Sendable {
  /// How a format of nothing but text writes a list.
  package enum Lists: Sendable {
    /// As a repeated key, so that it can be neither empty nor nested.
    case repeated
    /// As one text, with a semicolon after each item.
    case separated
    case bracketed
  }

  /// Every value is text.
  package var isTextual: Bool = false
  package var lists: Lists = .repeated

  package var hasNull: Bool = false
  package var hasDates: Bool = false

  /// `2` and `2.0` are of different types, and a reader may refuse the one for the other.
  package var tellsWholeNumbersApart: Bool = false

  /// `yes` and `on` are text, but without quotes many readers take them for truth values.
  package var hasBareSwitchWords: Bool = false

  /// A table is written as lines unless it is empty, and would keep its braces once it has them.
  package var hasBlockStyle: Bool = false

  /// How many levels of tables there can be.
  package var tableDepth: Int = .max

  /// Every key belongs to a section.
  package var needsSections: Bool = false

  /// Blanks alone part a key from its value.
  package var separatesByBlanks: Bool = false

  /// A word such as `export` may stand before a key.
  var hasWordsBeforeKeys: Bool = false

  /// What each key starts with.
  package var keyStart: String = ""

  var mustBeUTF8: Bool = false

  /// A switch is on where its key stands alone, and off where that is absent or commented out.
  var hasOnlyBareSwitches: Bool = false

  /// It stands for any program, so that only plain edits are certain to be read as they are meant.
  package var hasUnknownReader: Bool = false

  /// How its reader spells true, where the file gives no example.
  package var wordForTrue: String = "true"
  /// Whether it knows no other words than that one and its opposite.
  package var hasOnlyTwoTruthWords: Bool = false

  /// The tables of named blocks that any file of this format can have.
  package var blockKeys: [String] = []

  package var canHoldEmptyList: Bool { !isTextual || lists != .repeated }
}
