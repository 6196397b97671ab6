import Synchronization

/// The last value of an observable, for any thread to read.
final class ThreadSafeValue<Value: Equatable>: Sendable {
  /// It leaves the lock only where `Value` is `Sendable`.
  private struct Held: @unchecked Sendable {
    let value: Value
  }

  private let held: Mutex<Held>

  @MainActor
  init(of source: Derived<Value>) {
    held = Mutex(Held(value: source.value))
    source.subscribe(self) { latest, value, _ in
      let new = Held(value: value)
      latest.held.withLock { $0 = new }
    }
  }
}

extension ThreadSafeValue where Value: Sendable {
  var value: Value { held.withLock { $0.value } }
}
