/// How one grammar of commands, of which `set` gives a setting, differs from the other.
struct SetCommandDialect {
  enum Words {
    /// Quotes and escapes much as in a shell, several commands on a line, and blocks in braces.
    case tmux
    /// A value runs to a blank, or from a quote to the last quote of its line.
    case nano
  }

  let program: String
  let words: Words

  /// The commands that set a value, with what a new line starts with first.
  let setters: [String]

  /// The options of which a command needs one to count, and the others that it may have.
  var scopeOptions: String = ""
  var otherOptions: String = ""

  /// The command that turns a switch off. Where there is one, a name without a value is on.
  var unsetter: String?

  var listKeys: Set<String> = []
  var wordForTrue: String

  func refusal(_ limit: EditError.Limit) -> DocumentError {
    DocumentError(.beyond(.of(program: program), limit))
  }
}

extension ConfigFormat {
  package static let tmux: ConfigFormat = ConfigFormat(
    dialect: SetCommandDialect(
      program: "tmux", words: .tmux,
      setters: ["set -g", "set", "set-option", "setw", "set-window-option"],
      scopeOptions: "gs", otherOptions: "wq", listKeys: ["@plugin"], wordForTrue: "on"),
    confidence: { sample in
      let starts = ["set -g ", "set-option -g ", "setw -g ", "bind-key "]
      return starts.contains(where: sample.hasLine(startingWith:)) && !sample.hasLine("end") ? .strong : nil
    })

  package static let nano: ConfigFormat = ConfigFormat(
    dialect: SetCommandDialect(program: "nano", words: .nano, setters: ["set"], unsetter: "unset", wordForTrue: "true"),
    confidence: { _ in nil })

  private init(dialect: SetCommandDialect, confidence: @escaping ContentTest) {
    var traits = FormatTraits(isTextual: true, tableDepth: 0)
    traits.separatesByBlanks = true
    traits.hasWordsBeforeKeys = true
    traits.wordForTrue = dialect.wordForTrue
    self.init(name: dialect.program, traits: traits, syntax: SetCommandSyntax(dialect: dialect), confidence: confidence)
  }
}
