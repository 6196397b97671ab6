import KnobsText

/// One option. Parsing, help, completion and the manual page all come from ``all``.
struct CommandOption: Hashable {
  enum Value: String {
    case file = "FILE"
    case path = "PATH"
    case format = "NAME"
    case key = "KEY"
    case program = "ID"
    case date = "DATE"
    case count = "COUNT"
  }

  enum Scope {
    case everywhere
    case window
    case everyCommand
    /// Only the commands that list it.
    case someCommands
  }

  static let all: [CommandOption] = [
    .file, .program, .format, .schema, .key, .json, .dryRun, .noCheck, .stdin, .literal, .expand, .effective,
    .everything, .since, .count, .help, .version,
  ]

  static let file: CommandOption = CommandOption(
    name: "--file", shortName: "-f", value: .file,
    summary: tr("Act on FILE instead of Knobs' own settings"))
  static let program: CommandOption = CommandOption(
    name: "--program", shortName: "-p", value: .program,
    summary: tr("Act on this program's file; with --file, read FILE as its file"))
  static let noCheck: CommandOption = CommandOption(
    name: "--no-check", scope: .someCommands,
    summary: tr("Do not ask the program or the schema, and overrule doubts"))
  static let stdin: CommandOption = CommandOption(
    name: "--stdin", scope: .someCommands,
    summary: tr("Read VALUE from standard input, without its last line end"))
  static let literal: CommandOption = CommandOption(
    name: "--literal", scope: .someCommands,
    summary: tr("Take $, ` and ~ in VALUE as text"))
  static let expand: CommandOption = CommandOption(
    name: "--expand", scope: .someCommands,
    summary: tr("Let the file's reader expand $, ` and ~ in VALUE"))
  static let effective: CommandOption = CommandOption(
    name: "--effective", scope: .someCommands,
    summary: tr("Print the value that the program has, wherever it comes from"))
  static let format: CommandOption = CommandOption(
    name: "--format", value: .format, needsFile: true,
    summary: tr("Read FILE in one of the formats below"))
  static let schema: CommandOption = CommandOption(
    name: "--schema", value: .path, needsFile: true,
    summary: tr("Use this JSON Schema; the window remembers it for FILE"))
  static let key: CommandOption = CommandOption(
    name: "--key", value: .key, scope: .window,
    summary: tr("Open the window at this setting"))
  static let json: CommandOption = CommandOption(
    name: "--json", scope: .everyCommand,
    summary: tr("Print JSON; for set, VALUE is JSON"))
  static let dryRun: CommandOption = CommandOption(
    name: "--dry-run", scope: .someCommands,
    summary: tr("Print a diff and write nothing"))
  static let everything: CommandOption = CommandOption(
    name: "--all", scope: .someCommands,
    summary: tr("Cover all programs, and every file with a history"))
  static let since: CommandOption = CommandOption(
    name: "--since", value: .date, scope: .someCommands,
    summary: tr("Leave out what is older than DATE, such as 2027-01-31"))
  static let count: CommandOption = CommandOption(
    name: "--max-count", shortName: "-n", value: .count, scope: .someCommands,
    summary: tr("Print at most COUNT versions"))
  static let help: CommandOption = CommandOption(name: "--help", shortName: "-h", summary: tr("Print this help"))
  static let version: CommandOption = CommandOption(name: "--version", summary: tr("Print the version"))

  let name: String
  var shortName: String?
  var value: Value?
  var scope: Scope = .everywhere
  var needsFile: Bool = false
  let summary: String

  static func named(_ word: some StringProtocol) -> CommandOption? {
    all.first { $0.name == word || $0.shortName == String(word) }
  }

  /// `command` is nil for the window.
  @MainActor
  func goes(with command: Command?) -> Bool {
    guard command?.refusedOptions.contains(self) != true else { return false }
    return switch scope {
    case .everywhere: true
    case .window: command == nil
    case .everyCommand: command != nil
    case .someCommands: command?.options.contains(self) == true
    }
  }
}
