import Observation
import Synchronization

/// The last value of an observable, for any thread to read.
final class ThreadSafeValue<Value: Equatable>: Sendable, Observation.Observable {
  /// It leaves the lock only where `Value` is `Sendable`.
  private struct Held: @unchecked Sendable {
    let value: Value
  }

  private let held: Mutex<Held>
  private let registrar: ObservationRegistrar = ObservationRegistrar()

  @MainActor
  init(of source: Derived<Value>) {
    held = Mutex(Held(value: source.value))
    source.subscribe(self) { latest, value, _ in
      let new = Held(value: value)
      latest.held.withLock { $0 = new }
      latest.registrar.withMutation(of: latest, keyPath: \.self) {}
    }
  }
}

extension ThreadSafeValue where Value: Sendable {
  var value: Value {
    registrar.access(self, keyPath: \.self)
    return held.withLock { $0.value }
  }
}
