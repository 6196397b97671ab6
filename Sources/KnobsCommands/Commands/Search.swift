import Glibc
import KnobsDocument
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let search: Command = Command(
    name: "search", operands: [.words], summary: tr("Print the settings of all programs that have these words"),
    takesBrokenFile: true, takesMissingFile: true, needsManual: true
  ) { call in
    let search = call.source.session.map(SettingSearch.init(in:)) ?? SettingSearch()
    // A file or two that have changed are read in no time.
    if search.unreadCount.value > 5, isatty(STDERR_FILENO) == 1 {
      printMessage(SearchProgress(unreadCount: search.unreadCount.value).text)
    }
    search.readAll()
    let matches = search.matches(call.arguments.value)
    if call.arguments.has(.json) {
      try output(json: .list(matches.map(\.json)))
    } else {
      try output(columns: matches.map { [$0.program ?? $0.sourceName, $0.key, $0.summary] })
    }
    if matches.isEmpty { throw CommandError.nothingFound }
  }
}

extension SettingSearch.Match {
  fileprivate var summary: String {
    (help.map { String(utf8: $0.utf8.prefix(400).prefix { !$0.isLineEnd }) } ?? title).shortened(to: 80)
  }

  fileprivate var json: ConfigValue {
    .object([
      "program": program.map(ConfigValue.string),
      "file": .string(source.path),
      "key": .string(key),
      "title": .string(title),
      "set": .bool(isSet),
      "description": help.map(ConfigValue.string),
    ])
  }
}
