/// How a reader of shell assignments differs from a shell.
struct ShellDialect: Dialect {
  var kind: EditError.FileKind = .of(program: "sh")

  /// Each value is a folder in double quotes, in which only a leading `$HOME` is live.
  var holdsFolders: Bool = false

  /// Any of its commands may be the one that runs until the session ends.
  var startsSession: Bool = false

  /// The shell itself acts on the variables, so a switch that is commented out is off.
  var isStartupFile: Bool = false

  /// Patterns for the variables of such files that are for the shell alone.
  var ownVariables: [String] = []

  /// What the user has said of the text that is being written.
  var chosenExpansion: Expansion?

  private enum CodingKeys: String, CodingKey {
    case holdsFolders = "folders"
    case startsSession = "starts_session"
    case isStartupFile = "startup"
    case ownVariables = "own_variables"
  }

  /// Whether a variable is there for the programs that the shell starts.
  func exports(_ key: String) -> Bool { (isStartupFile || startsSession) && !key.isAmong(ownVariables) }
}

extension ConfigFormat {
  package static let shell: ConfigFormat = ConfigFormat(name: "shell", dialect: ShellDialect())

  init(name: String, dialect: ShellDialect) {
    var traits = FormatTraits(isTextual: true, lists: .bracketed, tableDepth: 0)
    traits.hasWordsBeforeKeys = true
    self.init(name: name, traits: traits, syntax: ShellSyntax(dialect: dialect))
  }
}

extension FormatSample {
  var hasShellInterpreter: Bool { ["sh", "bash", "dash", "zsh", "ksh", "mksh", "ash"].contains(interpreter) }

  /// Whether its first line names a shell, and it has enough variables to be settings rather than a program.
  var isShellSettings: Bool {
    guard hasShellInterpreter, let scanner = try? ShellScanner(reading: text) else { return false }
    return scanner.settings.count * 6 > activeLines.count && scanner.unclosed == nil
  }

  /// Whether a file of variables has something that a shell reads, and `dotenv` does not.
  func needsShell(ratherThan dotenv: any FormatSyntax) -> Bool {
    var hasArray = false
    let scanner = try? ShellScanner(reading: text) { hasArray = hasArray || $0.member.node.isList }
    guard let scanner, scanner.unclosed == nil else { return false }
    guard !hasShellKeywords, let root = try? dotenv.parse(text) else { return true }
    return hasArray || root.hasPlainValue(where: \.hasAmbiguousEnd)
  }

  private var hasShellKeywords: Bool {
    ["fi", "esac", "done"].contains(where: hasLine(_:))
      || activeLines.contains { $0.reversed().starts(with: "{ )(".utf8) }
  }
}
