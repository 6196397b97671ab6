import Dispatch
import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Keeps up with which lines of other files win over those of a store's file.
@MainActor
package final class IncludeTracker {
  /// Nil until it has been worked out.
  package let latest: Observable<Precedence?> = Observable(nil)
  private let store: Store
  private let profile: Profile?
  private let timer: Delay = Delay()
  private var generation: Int = 0

  init(of store: Store, profile: Profile?) {
    self.store = store
    self.profile = profile
  }

  package var isNeeded: Bool { profile?.hasIncludes == true }

  /// Reads the other files before it returns. With a `key`, only that can be asked about.
  package func current(about key: ConfigPath? = nil) -> Precedence {
    Precedence(of: store.file, document: store.document, profile: profile, about: key)
  }

  /// From now on, reads them on another thread after each change.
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
    inBackground { [file = store.file, profile, generation, weak self] in
      let document = (try? ConfigDocument(bytes: bytes, format: format)) ?? ConfigDocument(emptyIn: format)
      let precedence = Precedence(of: file, document: document, profile: profile)
      DispatchQueue.main.async { self?.take(precedence, of: generation) }
    }
  }

  private func take(_ precedence: Precedence, of generation: Int) {
    if generation == self.generation { latest <~ precedence }
  }
}
