import Dispatch
import KnobsGLib
import KnobsManual
import KnobsPrograms
import KnobsStore
import Synchronization

/// Finds and reads a file's manual once: at once for a command, or on another thread for a window or a search.
@MainActor
package final class ManualLoader {
  /// What the other thread has come to.
  private final class Outcome: Sendable {
    let found: Mutex<(files: ManualFiles, manual: Manual?)?> = Mutex(nil)
    let isDone: DispatchGroup = DispatchGroup()
  }

  package let isRead: Observable<Bool> = Observable(false)
  package private(set) lazy var files: ManualFiles = findFiles()
  private(set) var manual: Manual?
  private let findFiles: @Sendable () -> ManualFiles
  private var outcome: Outcome?

  init(finding files: @escaping @Sendable () -> ManualFiles) {
    findFiles = files
  }

  /// What the manual is called, once it has been found to have settings.
  package var name: String? { manual?.entries.isEmpty == false ? files.name : nil }

  /// Blocks until it is read.
  package func read() {
    outcome?.isDone.wait()
    takeIfReady()
    if !isRead.value { take(files.read()) }
  }

  package func startReading() {
    guard outcome == nil, !isRead.value else { return }
    let outcome = Outcome()
    self.outcome = outcome
    outcome.isDone.enter()
    inBackground { [findFiles, weak self] in
      let files = findFiles()
      let manual = files.read()
      outcome.found.withLock { $0 = (files, manual) }
      outcome.isDone.leave()
      DispatchQueue.main.async { self?.takeIfReady() }
    }
  }

  /// Takes what the other thread has read, without waiting for it or for the main loop.
  package func takeIfReady() {
    guard !isRead.value, let found = outcome?.found.withLock({ $0 }) else { return }
    files = found.files
    take(found.manual)
  }

  private func take(_ manual: Manual?) {
    self.manual = manual
    isRead <~ true
  }
}
