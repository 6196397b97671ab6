import Observation

/// Lets Swift's Observation track the values that are read.
///
/// A tracked read gets a key path of its own, which is reported as changed once, when that value changes. So a view of
/// one field does not fire for the others.
@MainActor
final class ReadTracker: Observation.Observable {
  static let shared: ReadTracker = ReadTracker()

  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private var readCount: Int = 0
  private var nextKey: KeyPath<ReadTracker, Int> = \.[0]

  private nonisolated subscript(number: Int) -> Int { number }

  func didRead<Value>(_ accessor: ValueAccessor<Value>) {
    registrar.access(self, keyPath: nextKey)
    // Observation keeps the key for as long as it tracks the read, and else not at all.
    guard !isKnownUniquelyReferenced(&nextKey) else { return }
    let key = nextKey
    readCount += 1
    nextKey = \.[readCount]
    _ = Subscriber(to: accessor, owner: key) { [self] key, _, _ in
      registrar.withMutation(of: self, keyPath: unsafeDowncast(key, to: KeyPath<ReadTracker, Int>.self)) {}
    }
  }
}
