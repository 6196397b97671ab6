@_exported import Observation

/// A value that can be read, written and observed: either a root that holds it, or a writable view into roots.
///
/// ```swift
/// let config = Observable(AppConfig())
/// config.server.port <~ 8080  // writes into the struct, and tells the observers of both
/// ```
public final class Observable<Value: Equatable>: Derived<Value> {
  override init(_ accessor: ValueAccessor<Value>, leases: [AnyObject]) {
    super.init(accessor, leases: leases)
  }

  /// Makes a root that holds `value`.
  public init(_ value: Value) {
    let storage = ObservableStorage(value)
    let accessor = ValueAccessor(
      DependencyNode(root: storage, keyPath: \Value.self), read: { storage.value }, write: { storage.store($0) })
    super.init(accessor, leases: [ObservableRootOwner(storage)])
  }

  /// Makes a root of a property of an `@Observable` object, which must be changed on the main actor only.
  ///
  /// A change that is made to the property directly reaches observers and controls in the next turn of the main loop.
  ///
  /// ```swift
  /// entry <-> Observable(model, \.host)
  /// ```
  public init<Model: AnyObject & Observation.Observable>(
    _ model: Model, _ keyPath: ReferenceWritableKeyPath<Model, Value>
  ) {
    let (accessor, lease) = PropertyRoot(model, keyPath).open()
    super.init(accessor, leases: [lease])
  }

  /// The present value. A write can be read back at once, and does nothing if it is equal.
  public override var value: Value {
    get { super.value }
    set { UpdateScheduler.shared.write { graphAccessor.assign(newValue) } }
  }

  /// A writable view that transforms in both directions.
  ///
  /// ```swift
  /// let fahrenheit = celsius.map(get: { $0 * 1.8 + 32 }, set: { $0 = ($1 - 32) / 1.8 })
  /// ```
  public func map<Mapped>(
    get: @escaping @MainActor (Value) -> Mapped, set: @escaping @MainActor (inout Value, Mapped) -> Void
  ) -> Observable<Mapped> {
    let accessor = graphAccessor.view(DependencyNode(parents: [graphAccessor.dependencies]), get: get, set: set)
    return Observable<Mapped>(accessor, leases: graphLeases)
  }

  /// A writable view of one field: `config.server.port`.
  @_disfavoredOverload
  public subscript<Part>(dynamicMember keyPath: WritableKeyPath<Value, Part>) -> Observable<Part> {
    self[keyPath]
  }

  /// A writable view of one field, also of one named `value` or `map`: `config[\.server.port]`.
  public subscript<Part>(keyPath: WritableKeyPath<Value, Part>) -> Observable<Part> {
    let parent = graphAccessor.dependencies
    let dependencies = DependencyNode(
      parents: [parent], keyPath: parent.keyPath?.appending(path: keyPath),
      isStored: parent.isStored && MemoryLayout<Value>.offset(of: keyPath) != nil)
    let accessor = graphAccessor.view(dependencies, get: { $0[keyPath: keyPath] }, set: { $0[keyPath: keyPath] = $1 })
    return Observable<Part>(accessor, leases: graphLeases)
  }

  /// A writable view of one element of a list.
  ///
  /// While the list has no such index it reads nil and ignores writes. Writing nil is ignored too.
  public override subscript<Element>(position: Int) -> Observable<Element?> where Value == [Element] {
    map(
      get: { $0.indices.contains(position) ? $0[position] : nil },
      set: { [dependencies = graphAccessor.dependencies] list, element in
        guard let element, list.indices.contains(position) else { return }
        dependencies.announceElementEdit(from: list[position], to: element)
        list[position] = element
      })
  }

  /// A view through an optional, which reads `fallback` while it is nil: `config.proxy[default: Proxy()].host`.
  public subscript<Wrapped>(default fallback: Wrapped) -> Observable<Wrapped> where Value == Wrapped? {
    map(get: { $0 ?? fallback }, set: { $0 = $1 })
  }

  package override func holding(_ owner: AnyObject) -> Observable {
    Observable(graphAccessor, leases: graphLeases + [owner])
  }

  /// The same value, whose edits by a user are told to `handler` and not to the root.
  package func interceptingUserEdits(_ handler: @escaping @MainActor (EditGesture?) -> Void) -> Observable {
    let view = map(get: { $0 }, set: { $0 = $1 })
    view.graphAccessor.dependencies.editHandler = handler
    return view
  }

  /// Calls `handler` for each edit that a user aims at this root, with the key path of the edited value.
  package func handleUserEdits(_ handler: @escaping @MainActor (AnyKeyPath, EditGesture?) -> Void) {
    for root in graphAccessor.dependencies.roots { root.editHandler = handler }
  }

  /// Calls `handler` before each write through a view of one element of a list in this root.
  package func handleElementEdits(_ handler: @escaping @MainActor (_ old: any Equatable, _ new: any Equatable) -> Void)
  {
    for root in graphAccessor.dependencies.roots { root.elementEditHandler = handler }
  }
}
