import Glibc
import KnobsGtk
import KnobsStore

extension Subject {
  /// Downloads the file's schema, or for Knobs' own settings, which need none, the catalogue.
  func fetchSchema() throws {
    var outcome: Result<String, Failure>?
    let download = SchemaDownload(server: preferences.config.value.server) { outcome = $0 }
    download.progress.subscribe(download) { _, text, _ in
      if let text, !text.hasSuffix("KiB)"), isatty(STDERR_FILENO) != 0 { printError(text.withoutControls) }
    }
    download.start(for: session)
    MainQueue.run { outcome != nil }
    withExtendedLifetime(download) {}
    try output((try outcome?.get() ?? "").withoutControls)
  }
}
