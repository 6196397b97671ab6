import Synchronization

/// A source that only this process has.
package final class MemoryBackend: Backend {
  private final class Watcher: BackendWatcher {
    var failure: SystemError? { nil }

    func poll() -> (eventCount: Int, isMidWrite: Bool) { (0, false) }
  }

  private let bytes: Mutex<[UInt8]?> = Mutex(nil)

  package init() {}

  package var name: String { "memory" }
  package var path: String { "" }
  package var identity: String { name }
  package var attributes: BackendAttributes { BackendAttributes() }

  package func read() -> [UInt8]? { bytes.withLock { $0 } }
  package func watch(onChange: @escaping @MainActor () -> Void) -> any BackendWatcher { Watcher() }

  package func whileLocked(for request: WriteRequest, _ body: () throws(StoreError) -> SaveOutcome) throws(StoreError)
    -> SaveOutcome
  {
    try body()
  }

  package func write(_ request: WriteRequest) -> SaveOutcome {
    bytes.withLock { $0 = request.new }
    return .written
  }
}
