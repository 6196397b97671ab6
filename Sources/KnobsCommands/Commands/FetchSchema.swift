import Glibc
import KnobsGLib
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  /// For Knobs' own settings, which need no schema, it downloads the catalogue.
  static let fetchSchema: Command = Command(
    name: "fetch-schema", summary: tr("Download the file's schema into the cache"),
    takesBrokenFile: true, takesMissingFile: true
  ) { call in
    var outcome: SchemaDownload.Outcome?
    let download = SchemaDownload(server: call.workspace.preferences.value.server) { outcome = $0 }
    download.progress.subscribe(download) { _, progress, _ in
      guard let progress, progress.bytes == nil else { return }
      if isatty(STDERR_FILENO) != 0 { printMessage(progress.text) }
    }
    download.start(for: call.source.session)
    MainQueue.run { outcome != nil }
    withExtendedLifetime(download) {}
    if let result = try outcome?.get() { try output(lines: [result.text]) }
  }
}
