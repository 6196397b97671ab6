/// Two values as one; what ``combine(_:_:)`` holds.
public struct Pair<First: Equatable, Second: Equatable>: Equatable {
  /// The value of the first observable.
  public var first: First

  /// The value of the second observable.
  public var second: Second

  /// Makes a pair.
  public init(_ first: First, _ second: Second) {
    self.first = first
    self.second = second
  }
}

extension Pair: Sendable where First: Sendable, Second: Sendable {}

/// A writable view of two observables. Writing it changes both before any observer hears of either.
///
/// ```swift
/// let size = combine(width, height)
/// size <~ Pair(800, 600)
/// ```
@MainActor
public func combine<First, Second>(_ first: Observable<First>, _ second: Observable<Second>)
  -> Observable<Pair<First, Second>>
{
  Observable(pair(first.graphAccessor, second.graphAccessor), leases: first.graphLeases + second.graphLeases)
}

/// A read-only view of two values.
@MainActor
public func combine<First, Second>(_ first: Derived<First>, _ second: Derived<Second>) -> Derived<Pair<First, Second>> {
  Derived(pair(first.graphAccessor, second.graphAccessor), leases: first.graphLeases + second.graphLeases)
}

@MainActor
private func pair<First, Second>(_ first: ValueAccessor<First>, _ second: ValueAccessor<Second>) -> ValueAccessor<
  Pair<First, Second>
> {
  let accessor = ValueAccessor(
    DependencyNode(parents: [first.dependencies, second.dependencies]),
    read: { Pair(first.read(), second.read()) },
    write: { pair in
      // The two may overlap, and then the half that was left alone must not undo the half that was changed.
      let secondChanged = !isSame(second.read(), pair.second)
      first.assign(pair.first)
      if secondChanged { second.assign(pair.second) }
    },
    sourceSnapshots: { first.snapshots() + second.snapshots() })
  if !first.exists || !second.exists { accessor.hasAppeared = { first.exists && second.exists } }
  return accessor
}
