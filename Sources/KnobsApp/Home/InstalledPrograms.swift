import Dispatch
import KnobsGLib
import KnobsPrograms
import Synchronization

/// Finds the installed programs on another thread, while GTK starts.
final class InstalledPrograms: Sendable {
  private let found: Mutex<[ProgramSummary]> = Mutex([])
  private let isDone: DispatchGroup = DispatchGroup()

  init() {
    isDone.enter()
    inBackground { [self] in
      let all = Catalogue.shared.summaries
      found.withLock { $0 = all }
      isDone.leave()
    }
  }

  /// In the order of their names. It blocks until they are read.
  var all: [ProgramSummary] {
    isDone.wait()
    return found.withLock { $0 }
  }
}
