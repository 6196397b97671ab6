import KnobsGLib

/// How one grammar of statements and blocks in braces differs from the others. docs/dialects.md explains each key.
struct BraceDialect: Dialect {
  var kind: EditError.FileKind = .ini

  /// What ends a statement. Without it, a statement is a line.
  var terminator: String
  /// What stands between a key and its value, if not just a blank; and the keys that are lists, to which `+=` adds.
  var assignment: String
  var appendedKeys: [String]
  /// How a word is read. Without it, arguments stay as they are written.
  var quoting: Quoting?
  /// The arguments that the reader would not take as they are written.
  var unwritable: PCREPattern?
  var words: TruthWords

  /// The blocks whose arguments are their name: `location /a { … }`.
  var namedBlocks: [String]
  /// Those of them whose names always have quotes.
  var quotedBlocks: [String]
  /// The blocks that are a list even while there is only one.
  var listBlocks: [String]
  /// The blocks that hold another language.
  var foreignBlocks: [String]
  /// Whether a second block of a name goes on with the first.
  var mergesBlocks: Bool
  /// Whether a setting of a named block may stand on one line with its name: `output * scale 2`.
  var hasInlineBlocks: Bool
  /// For a kind of block, the keys of which one statement may have several: `output * scale 2 position 0 0`.
  var chainedKeys: [String: [String]]

  /// The statements whose second word is their key: `bindsym $mod+q kill`.
  var keyedStatements: [String]
  /// Those of them whose keys ignore case.
  var caselessStatements: [String]
  /// Whether options before a key belong to it: `--release $mod+x`.
  var hasKeyOptions: Bool
  /// The first words of the statements whose names have dots.
  var dottedStatements: [String]
  /// The statements that take one argument, which so needs quotes if it has a blank.
  var takeOneArgument: [String]
  /// The statements in which a brace is only text.
  var takeAnyText: [String]

  /// Where a new statement goes: some before all others, and the rest either above the blocks or last.
  var firstStatements: [String]
  var staysAboveBlocks: Bool

  private enum CodingKeys: String, CodingKey {
    case terminator, quoting, assignment
    case appendedKeys = "appended"
    case unwritable = "never"
    case words = "truth"
    case namedBlocks = "named_blocks"
    case quotedBlocks = "quoted_blocks"
    case listBlocks = "list_blocks"
    case foreignBlocks = "foreign_blocks"
    case mergesBlocks = "merges_blocks"
    case hasInlineBlocks = "inline_blocks"
    case chainedKeys = "chained"
    case keyedStatements = "keyed"
    case caselessStatements = "caseless"
    case hasKeyOptions = "key_options"
    case dottedStatements = "dotted"
    case takeOneArgument = "take_one"
    case takeAnyText = "take_text"
    case firstStatements = "first"
    case staysAboveBlocks = "above_blocks"
  }

  var hasLines: Bool { terminator.isEmpty }

  func separator(after key: String) -> String {
    appendedKeys.contains(key) ? " += " : assignment.isEmpty ? " " : assignment
  }
}

extension ConfigFormat {
  init(name: String, dialect: BraceDialect) {
    var traits = FormatTraits(isTextual: true)
    traits.separatesByBlanks = true
    (traits.wordForTrue, traits.hasOnlyTwoTruthWords) = (dialect.words.wordForTrue, dialect.words.isOnlyPair)
    self.init(name: name, traits: traits, syntax: BraceSyntax(dialect: dialect))
  }
}
