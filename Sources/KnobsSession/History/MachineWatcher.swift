import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Tells of each key that changes in any program, in any config file that can be found, or in one that has a history.
///
/// All files share one watcher, since a user can have only so many.
@MainActor
package final class MachineWatcher {
  package typealias Report = @MainActor (ConfigSource, _ old: ConfigValue, _ new: ConfigValue) -> Void

  private struct Watched {
    let source: ConfigSource
    var version: [Int]
  }

  /// For so many milliseconds a file may be empty or missing while it is being saved.
  private static let absenceGrace: Int = 600

  private var files: [Watched] = []
  private var others: [ConfigSource] = []
  private var watcher: PatternWatcher?
  private let timer: OneShotTimer = OneShotTimer()

  package init(preferences: Derived<AppConfig>, report: @escaping Report) {
    let (still, live) = (Workspace(preferences: preferences), Workspace(preferences: preferences, isLive: true))
    let recorded = History.all.map { SearchSource(path: $0.target, program: nil) }
    for found in (SearchSource.all().sources + recorded).uniqued(by: { ConfigFile($0.path).realPath }) {
      let (profile, version) = (found.program.flatMap { Catalogue.shared[$0] }, fileVersion(found.path))
      let workspace = profile?.backend == nil ? still : live
      guard let source = try? workspace.openAsRecorded(ConfigFile(found.path), program: profile) else { continue }
      if workspace === live { others.append(source) } else { files.append(Watched(source: source, version: version)) }
      source.store.state.values.subscribe(self) { _, new, old in report(source, old, new) }
    }
    watcher = PatternWatcher { [weak self] in self?.readChanged(isPatient: true) }
    watcher?.watch(files.flatMap { [$0.source.store.backend.path, $0.source.identity] }.uniqued())
    readChanged(isPatient: true)
  }

  package var failure: SystemError? { watcher?.failure }

  private func readChanged(isPatient: Bool) {
    for (index, file) in files.enumerated() {
      let version = fileVersion(file.source.store.backend.path)
      guard version != file.version else { continue }
      if isPatient, version.first == 0 {
        timer.schedule(milliseconds: Self.absenceGrace) { [weak self] in self?.readChanged(isPatient: false) }
        continue
      }
      files[index].version = version
      file.source.store.readNow()
    }
  }
}
