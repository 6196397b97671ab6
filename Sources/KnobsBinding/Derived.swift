import Observation

/// A value that can be read and observed, but not written.
///
/// It holds no state of its own: each read computes it from the observables that it was made from.
///
/// ```swift
/// let url = config.map { $0.server.url }
/// url.observe(on: self) { view, url in view.show(url) }
/// ```
@MainActor
@dynamicMemberLookup
public class Derived<Value: Equatable> {
  let graphAccessor: ValueAccessor<Value>
  /// What this keeps alive: its roots' leases, and whatever else they need.
  let graphLeases: [AnyObject]

  init(_ accessor: ValueAccessor<Value>, leases: [AnyObject]) {
    graphAccessor = accessor
    graphLeases = leases
  }

  /// Follows a property of an `@Observable` object, which may be a computed one: `Derived(model, \.summary)`.
  public init<Model: AnyObject & Observation.Observable>(_ model: Model, _ keyPath: KeyPath<Model, Value>) {
    let (accessor, lease) = PropertyRoot(model, keyPath).open()
    graphAccessor = accessor
    graphLeases = [lease]
  }

  /// The present value. Reading it inside `withObservationTracking` tracks it.
  public var value: Value {
    ReadTracker.shared.didRead(graphAccessor)
    return graphAccessor.read()
  }

  /// A value computed from this one. Its observers hear only of changes to the result.
  public func map<Mapped>(_ transform: @escaping @MainActor (Value) -> Mapped) -> Derived<Mapped> {
    project(transform, along: nil)
  }

  /// A read-only view of one field: `url.host`.
  @_disfavoredOverload
  public subscript<Part>(dynamicMember keyPath: KeyPath<Value, Part>) -> Derived<Part> {
    project({ $0[keyPath: keyPath] }, along: keyPath)
  }

  /// A read-only view of one field, also of one named `value` or `map`: `reading[\.value]`.
  public subscript<Part>(keyPath: KeyPath<Value, Part>) -> Derived<Part> {
    project({ $0[keyPath: keyPath] }, along: keyPath)
  }

  /// One element of a list, or nil while the list has no such index.
  public subscript<Element>(index: Int) -> Derived<Element?> where Value == [Element] {
    map { $0.indices.contains(index) ? $0[index] : nil }
  }

  /// The gesture behind the change that observers have yet to hear of, or are hearing of.
  package var graphCause: EditGesture? { graphAccessor.dependencies.roots.lazy.compactMap(\.cause).first }

  /// The same value, which keeps `owner` alive, as do the views made from it.
  package func holding(_ owner: AnyObject) -> Derived {
    Derived(graphAccessor, leases: graphLeases + [owner])
  }

  private func project<Part>(_ transform: @escaping @MainActor (Value) -> Part, along step: AnyKeyPath?)
    -> Derived<Part>
  {
    let source = graphAccessor
    let keyPath = step.flatMap { source.dependencies.keyPath?.appending(path: $0) }
    let dependencies = DependencyNode(parents: [source.dependencies], keyPath: keyPath)
    guard source.exists else {
      return Derived<Part>(source.part(dependencies, get: transform, set: { _, _ in }), leases: graphLeases)
    }
    let accessor = ValueAccessor(dependencies, read: { transform(source.read()) })
    return Derived<Part>(accessor, leases: graphLeases)
  }
}
