/// How one grammar of commands, of which `set` gives a setting, differs from the others. docs/dialects.md explains each
/// key.
struct SetCommandDialect: Dialect {
  var kind: EditError.FileKind = .ini

  /// How a word is read. Among its terminators, braces enclose a block, and any other parts two commands.
  var quoting: Quoting
  var words: TruthWords

  /// What starts a comment line, besides `#`.
  var commentLines: ByteSet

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

  /// What turns a switch off when it stands before its name. With it too, a name without a value is on.
  var negation: String?
  /// The keys that are texts, which the unsetter makes empty.
  var textKeys: [String]
  /// What stands between a name and its value in a new line. With it, `=` may stand there, and one command may set several.
  var assignment: String?
  /// The keys that take the rest of the line.
  var takeLine: [String]
  /// The names that a setter takes, but that are no settings.
  var otherKeys: [String]
  var ignoresCase: Bool

  /// Whether the words of other commands follow rules of their own, and the marks around a block of lines in them.
  var skipsOthers: Bool
  var blockMarks: [String]

  /// The words that begin and end a condition, and the commands that keep other commands for later.
  var conditionStart: String?
  var conditionEnd: String?
  var deferring: [String]

  /// The commands that read a file, which others may run.
  var sourcing: [String]

  var listKeys: [String]
  /// The keys whose lines append an item each. A new line does too, so that the program keeps its own items.
  var arrays: [String]

  var bindings: KeyBindingCommands?

  private enum CodingKeys: String, CodingKey {
    case quoting, setters, unsetter, deferring, sourcing, arrays, negation, assignment, bindings
    case commentLines = "comment_lines"
    case textKeys = "text_keys"
    case takeLine = "take_line"
    case otherKeys = "other_keys"
    case ignoresCase = "ignore_case"
    case skipsOthers = "skips_others"
    case blockMarks = "block_marks"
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

  /// Whether a name without a value is a switch.
  var hasBareSwitches: Bool { unsetter != nil || negation != nil }

  func folded(_ name: String) -> String { ignoresCase ? name.inLowerCase : name }

  func isSetter(_ verb: String) -> Bool { setters.contains(folded(verb)) || verb == unsetter }

  /// The setting that a name stands for if it has no value, and what it is then. Nil where that is no command.
  func setting(named name: String, by verb: String) -> (key: String, value: String)? {
    guard hasBareSwitches else { return nil }
    func word(_ isOn: Bool) -> String { BooleanWord(words.wordForTrue)?.word(for: isOn) ?? String(isOn) }
    if verb == unsetter { return (name, name.isAmong(textKeys) ? "" : word(false)) }
    guard let negation, name.hasPrefix(negation) else { return (name, word(true)) }
    return (String(name.dropFirst(negation.count)), word(false))
  }
}

extension ConfigFormat {
  init(name: String, dialect: SetCommandDialect) {
    var traits = FormatTraits(isTextual: true, tableDepth: 0)
    traits.separatesByBlanks = true
    traits.hasWordsBeforeKeys = true
    (traits.wordForTrue, traits.hasOnlyTwoTruthWords) = (dialect.words.wordForTrue, dialect.words.isOnlyPair)
    self.init(name: name, traits: traits, syntax: SetCommandSyntax(dialect: dialect))
  }
}
