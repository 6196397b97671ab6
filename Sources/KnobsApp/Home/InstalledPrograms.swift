import Dispatch
import KnobsGLib
import KnobsPrograms
import Synchronization

/// Reads the profiles of the installed programs on another thread, while GTK starts.
final class InstalledPrograms: Sendable {
  private let found: Mutex<[Profile]> = Mutex([])
  private let isDone: DispatchGroup = DispatchGroup()

  init() {
    isDone.enter()
    inBackground { [self] in
      let all = Catalogue.shared.installed
      found.withLock { $0 = all }
      isDone.leave()
    }
  }

  /// In the order of their names. It blocks until they are read.
  var all: [Profile] {
    isDone.wait()
    return found.withLock { $0 }
  }
}
