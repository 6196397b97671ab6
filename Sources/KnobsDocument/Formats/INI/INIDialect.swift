/// How one member of the INI family differs from the others.
struct INIDialect {
  enum Sections {
    case none
    /// `[any name]`
    case flat
    /// `[name]` and `[name "subsection"]`, where names ignore case.
    case git
  }

  enum Separator {
    case equals
    /// `=`, or a colon with a blank after it.
    case equalsOrColon
    case blank
  }

  enum Values {
    /// Quotes around the whole value are not part of it.
    case optionallyQuoted
    /// Quotes anywhere, backslash escapes, and a comment from any unquoted mark.
    case git
    /// `\s`, `\n`, `\t`, `\r` and `\\`.
    case escaped
    /// Nothing is special.
    case literal
    /// Single and double quotes as a shell has them.
    case shell
  }

  enum Continuation {
    case none
    /// By lines that are indented more than the key.
    case indented
    /// By a backslash at the end of the line, which stands for a space.
    case backslash
  }

  let kind: EditFault.FileKind
  var commentMarks: [String] = ["#"]
  var sections: Sections = .flat
  var separator: Separator = .equals
  var values: Values
  var continuation: Continuation = .none

  /// What a key without a separator reads as; nil where that is not a setting.
  var flagValue: String?

  /// Whether a comment mark with a blank on both sides ends a value.
  var hasTrailingComments: Bool = false

  /// Whether a key may stand above the first section.
  var allowsKeysAboveSections: Bool = false

  /// How a new line is written in a file that has no example.
  var assignment: String = "="
  var indent: String = ""

  var traits: FormatTraits {
    FormatTraits(
      isTextual: true, tableDepth: sectionDepth, needsSections: needsSections,
      separatesByBlanks: separator == .blank, hasWordsBeforeKeys: values == .shell)
  }

  var needsSections: Bool { sections != .none && !allowsKeysAboveSections }

  var allowsCommentAfterFlag: Bool { hasTrailingComments || values == .git }

  func endsKey(_ byte: UInt8) -> Bool {
    switch byte {
    case "=": separator != .blank
    case "#", ";": values == .git
    default: byte.isSpace
    }
  }

  var sectionDepth: Int {
    switch sections {
    case .none: 0
    case .flat: 1
    case .git: 2
    }
  }

  func refusal(_ limit: EditFault.Limit) -> DocumentError {
    DocumentError(.beyond(kind, limit))
  }
}
