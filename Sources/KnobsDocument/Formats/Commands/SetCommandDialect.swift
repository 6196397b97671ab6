/// How one grammar of commands, of which `set` gives a setting, differs from the others. docs/dialects.md explains each
/// key.
struct SetCommandDialect: Decodable, Sendable {
  var kind: EditError.FileKind = .ini

  /// How a word is read. Among its terminators, braces enclose a block, and any other parts two commands.
  var quoting: Quoting
  var words: TruthWords

  /// What a new line starts with, and the commands that set a value.
  var newLine: String
  var setters: [String]

  /// The options of which a command needs one to count, and the others that it may have.
  var scopeOptions: String
  var otherOptions: String
  /// The option that appends, the keys for which it puts a comma first, and the options that go back to the default.
  var appendOption: String
  var appendsWithComma: [String]
  var resetOptions: String

  /// The command that turns a switch off. Where there is one, a name without a value is on.
  var unsetter: String?

  /// The words that begin and end a condition, and the commands that keep other commands for later.
  var conditionStart: String?
  var conditionEnd: String?
  var deferring: [String]

  /// The commands that read a file, which others may run.
  var sourcing: [String]

  var listKeys: [String]
  /// The keys whose lines append an item each. A new line does too, so that the program keeps its own items.
  var arrays: [String]

  private enum CodingKeys: String, CodingKey {
    case quoting, setters, unsetter, deferring, sourcing, arrays
    case words = "truth"
    case newLine = "new_line"
    case scopeOptions = "scope_options"
    case otherOptions = "other_options"
    case appendOption = "append_option"
    case appendsWithComma = "appends_with_comma"
    case resetOptions = "reset_options"
    case conditionStart = "if"
    case conditionEnd = "end_if"
    case listKeys = "list_keys"
  }

  func refusal(_ limit: EditError.Limit) -> DocumentError {
    DocumentError(.beyond(kind, limit))
  }
}

extension ConfigFormat {
  init(name: String, dialect: SetCommandDialect) {
    var traits = FormatTraits(isTextual: true, tableDepth: 0)
    traits.separatesByBlanks = true
    traits.hasWordsBeforeKeys = true
    traits.wordForTrue = dialect.words.wordForTrue
    self.init(name: name, traits: traits, syntax: SetCommandSyntax(dialect: dialect))
  }
}
