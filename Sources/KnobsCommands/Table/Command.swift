/// One command. Parsing, help, completion and the manual page all come from ``all``.
@MainActor
struct Command {
  static let all: [Command] = [
    .get, .set, .unset, .list, .check, .watch, .fetchSchema, .log, .restore,
    .programs, .search, .explain, .reload, .export, .apply,
  ]

  let name: String
  var operands: [Operand] = []
  let summary: String

  /// Those that it takes besides the options of every command.
  var options: [CommandOption] = []
  /// Those of every command that mean nothing to it.
  var refusedOptions: [CommandOption] = []

  /// Whether it runs on a file that has a mistake in its text.
  var takesBrokenFile: Bool = false
  var takesMissingFile: Bool = false
  var takesForeignFile: Bool = false
  var changesFile: Bool = false

  var needsManual: Bool = false
  /// Whether what it does to another program's file depends on Knobs' own settings.
  var needsPreferences: Bool = true
  /// Whether it goes on following the file.
  var isLive: Bool = false
  let run: @MainActor (Invocation) throws -> Void

  static func named(_ name: String?) -> Command? { all.first { $0.name == name } }
}

/// A word that follows a command.
enum Operand: Sendable {
  case key, optionalKey, value, version, words, settingsFile
}
