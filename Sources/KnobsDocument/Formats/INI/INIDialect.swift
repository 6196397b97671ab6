/// How one member of the INI family differs from the others.
struct INIDialect {
  enum Sections {
    case none
    /// `[any name]`
    case flat
    /// `[name]` and `[name "subsection"]`
    case git
    /// A `Host` or a `Match` line, with its arguments for a name.
    case keywords
  }

  enum Separator {
    case equals
    /// `=`, or a colon with a blank after it.
    case equalsOrColon
    /// The first `=` or colon.
    case equalsOrAnyColon
    case equalsOrBlank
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
    /// Single and double quotes as a shell has them, or else the rest of the line.
    case dotenv
    /// Each as its program reads them: see ``INIProgramValueScanner``.
    case php, mysql, postgres, mpv, dunst, samba, ssh, btop
  }

  enum Continuation {
    case none
    /// By lines that are indented more than the key, unless they look like keys.
    case indented
    /// By all lines that are indented more than the key, across empty ones.
    case python
    /// By a backslash at the end of the line, which stands for a space.
    case backslash
  }

  /// Which names are the same.
  enum Names {
    case exact, ignoringCase, ignoringCaseAndBlanks
    /// A hyphen is an underscore.
    case mysql
    /// A slash is a dot.
    case sysctl
    /// A keyword's former names still count.
    case ssh

    func folded(_ name: String) -> String {
      switch self {
      case .exact: name
      case .ignoringCase: name.inLowerCase
      case .ignoringCaseAndBlanks: name.inLowerCase.filter { !$0.isWhitespace }
      case .mysql: name.inLowerCase.replacing("-", with: "_")
      case .sysctl: String(name.drop { $0 == "-" }).replacing("/", with: ".")
      case .ssh: SSHKeywords.currentName(of: name.inLowerCase)
      }
    }
  }

  /// What it means that a key stands more than once.
  enum Repeats {
    case list, lastWins, firstWins
  }

  let kind: EditError.FileKind
  var commentMarks: [String] = ["#"]
  var sections: Sections = .flat
  var separator: Separator = .equals
  var values: Values
  var continuation: Continuation = .none
  var keyNames: Names = .exact
  var sectionNames: Names = .exact
  var repeats: Repeats = .list

  /// The keys that make a list all the same, folded. One that starts with `*` stands for any key that ends so.
  var listKeys: Set<String> = []

  /// Keys that are one setting, or its opposite, folded.
  var synonyms: [Set<String>] = []

  /// What a key without a separator reads as; nil where that is not a setting.
  var flagValue: String?
  var hasOnlyBareSwitches: Bool = false
  var wordForTrue: String = "true"

  /// Whether the reader knows no other truth values than that word and its opposite.
  var hasOnePairOfWords: Bool = false

  /// Whether a comment mark with a blank on both sides ends a value.
  var hasTrailingComments: Bool = false

  /// Whether a key may stand above the first section.
  var allowsKeysAboveSections: Bool = false

  /// Whether a key can be named without its section, and where it goes if it is new.
  var findsKeysInSections: Bool = false
  var mainSection: String?

  /// Whether the dialect stands for any program, so that it is not known how a value is read.
  var hasUnknownReader: Bool = false

  /// How a new line is written in a file that has no example.
  var assignment: String = "="
  var indent: String = ""

  var traits: FormatTraits {
    var traits = FormatTraits(isTextual: true, tableDepth: sectionDepth, needsSections: needsSections)
    traits.lists = values == .escaped ? .separated : .repeated
    traits.separatesByBlanks = separator == .blank || separator == .equalsOrBlank
    traits.hasWordsBeforeKeys = values == .dotenv
    traits.hasOnlyBareSwitches = hasOnlyBareSwitches
    traits.wordForTrue = wordForTrue
    return traits
  }

  var needsSections: Bool { sections != .none && !allowsKeysAboveSections }
  var hasBrackets: Bool { sections == .flat || sections == .git }

  /// Whether a comment mark ends a key that it touches, and may follow one that has no value.
  var endsKeysAtComments: Bool { values == .git || values == .mysql || values == .mpv }

  var sectionDepth: Int {
    switch sections {
    case .none: 0
    case .flat: 1
    case .git, .keywords: 2
    }
  }

  func startsComment(_ byte: UInt8?) -> Bool { byte == "#" || (byte == ";" && commentMarks.contains(";")) }

  /// Whether the first word of a key ends at this character.
  func endsKey(_ byte: UInt8) -> Bool {
    switch byte {
    case "=": separator != .blank
    case "#": endsKeysAtComments
    case ";": values == .git
    default: byte.isSpace
    }
  }

  func repeats(of key: String) -> Repeats {
    guard repeats != .list else { return .list }
    return keyNames.folded(key).isAmong(listKeys) ? .list : repeats
  }

  func refusal(_ limit: EditError.Limit) -> DocumentError {
    DocumentError(.beyond(kind, limit))
  }
}
