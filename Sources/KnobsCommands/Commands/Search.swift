import KnobsDocument
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let search: Command = Command(
    name: "search", operands: [.words], summary: tr("Print the settings of all programs that have these words"),
    takesBrokenFile: true, takesMissingFile: true, needsManual: true
  ) { call in
    let sessions = (call.source.isOwn ? call.workspace.openAllPrograms() : [call.source]).compactMap(\.session)
    let matches = ProgramSearchIndex(sessions: sessions).search(call.arguments.value)
    if call.arguments.has(.json) {
      try output(json: .list(matches.map(\.json)))
    } else {
      try output(columns: matches.map { [$0.program, $0.key.shown, $0.summary] })
    }
    if matches.isEmpty { throw CommandError.nothingFound }
  }
}

@MainActor
extension ProgramSearchIndex.Match {
  fileprivate var program: String { profile?.id ?? file.name }

  fileprivate var summary: String {
    (found.setting.help?.lines.first ?? found.setting.title).shortened(to: 80)
  }

  fileprivate var json: ConfigValue {
    .object([
      "program": profile.map { .string($0.id) },
      "file": .string(file.path),
      "key": .string(key.shown),
      "title": .string(found.setting.title),
      "set": .bool(found.setting.isSet),
      "description": found.setting.help.map(ConfigValue.string),
    ])
  }
}
