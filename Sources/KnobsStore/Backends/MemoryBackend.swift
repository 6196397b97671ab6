import Synchronization

/// A source that only this process has.
final class MemoryBackend: Backend {
  private final class Watcher: BackendWatcher {
    var failure: SystemError? { nil }

    func poll() -> (eventCount: Int, isMidWrite: Bool) { (0, false) }
  }

  private let bytes: Mutex<[UInt8]?> = Mutex(nil)

  var name: String { "memory" }
  var path: String { "" }
  var identity: String { name }
  var attributes: BackendAttributes { BackendAttributes() }

  func read() -> [UInt8]? { bytes.withLock { $0 } }
  func watch(onChange: @escaping @MainActor () -> Void) -> any BackendWatcher { Watcher() }

  func whileLocked(for request: WriteRequest, _ body: () throws(StoreError) -> SaveOutcome) throws(StoreError)
    -> SaveOutcome
  {
    try body()
  }

  func write(_ request: WriteRequest) -> SaveOutcome {
    bytes.withLock { $0 = request.new }
    return .written
  }
}
