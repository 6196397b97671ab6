import Dispatch
import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Keeps up with which lines of other files win over those of a store's file.
@MainActor
package final class IncludeTracker {
  /// Nil until it has been worked out.
  package let latest: Observable<LinePrecedence?> = Observable(nil)
  private let store: Store
  private let file: ConfigFile
  private let profile: Profile?
  private let timer: OneShotTimer = OneShotTimer()
  private var generation: Int = 0

  init(of store: Store, file: ConfigFile, profile: Profile?) {
    self.store = store
    self.file = file
    self.profile = profile
  }

  private var isNeeded: Bool { profile?.hasIncludes == true }

  /// From now on, reads those files on another thread after each change.
  package func follow() {
    guard isNeeded else { return }
    let settled = store.state.map { $0.isMidEdit ? nil : $0.values }
    settled.observe(on: self) { tracker, values in
      if values != nil { tracker.timer.schedule(milliseconds: 0) { [weak tracker] in tracker?.refresh() } }
    }
  }

  package func refresh() {
    guard isNeeded else { return }
    generation += 1
    let (bytes, format) = (store.document.bytes, store.document.format)
    inBackground { [file, profile, generation, weak self] in
      let document = (try? ConfigDocument(bytes: bytes, format: format)) ?? ConfigDocument(emptyIn: format)
      let precedence = profile?.precedence(around: file, holding: document)
      DispatchQueue.main.async { self?.take(precedence, of: generation) }
    }
  }

  private func take(_ precedence: LinePrecedence?, of generation: Int) {
    if generation == self.generation { latest <~ precedence }
  }
}
