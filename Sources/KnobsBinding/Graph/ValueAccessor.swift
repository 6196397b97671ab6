/// Where a value comes from.
@MainActor
final class DependencyNode {
  let roots: [ObservableRoot]
  let parents: [DependencyNode]

  /// The way from the single root to this value, when key paths alone lead here.
  let keyPath: AnyKeyPath?

  /// Whether only stored properties lie between the root and this value, so that writing an old value back is exact.
  let isStored: Bool

  /// Hears of a user's edits to this value, in place of its roots.
  var editHandler: (@MainActor (EditGesture?) -> Void)?

  init(root: ObservableRoot, keyPath: AnyKeyPath) {
    roots = [root]
    parents = []
    self.keyPath = keyPath
    isStored = true
  }

  init(parents: [DependencyNode], keyPath: AnyKeyPath? = nil, isStored: Bool = false) {
    var seen: Set<ObjectIdentifier> = []
    roots = parents.flatMap(\.roots).filter { seen.insert(ObjectIdentifier($0)).inserted }
    self.parents = parents
    self.keyPath = keyPath
    self.isStored = isStored
  }

  /// Whether this is `other`, an equal projection, or a view made from either.
  func descends(from other: DependencyNode) -> Bool {
    if self === other { return true }
    if keyPath != nil, keyPath == other.keyPath, roots.first === other.roots.first {
      return true
    }
    return parents.contains { $0.descends(from: other) }
  }

  /// Tells the roots that an element of a list is about to be changed in its place.
  func announceElementEdit<Element: Equatable>(from old: Element, to new: Element) {
    for root in roots { root.elementEditHandler?(old, new) }
  }

  /// Tells the roots that a user's edit was aimed at this value.
  func announceEdit(in gesture: EditGesture?) {
    if let editHandler {
      editHandler(gesture)
    } else if let keyPath {
      roots.first?.editHandler?(keyPath, gesture)
    } else {
      for parent in parents { parent.announceEdit(in: gesture) }
    }
  }
}

/// A value as it was at one moment.
@MainActor
struct ValueSnapshot {
  let restore: () -> Void
  let isCurrent: () -> Bool
}

/// Reads and writes a value in its roots, without keeping them open.
@MainActor
final class ValueAccessor<Value: Equatable> {
  let dependencies: DependencyNode
  let read: () -> Value
  let write: (Value) -> Void
  private let sourceSnapshots: () -> [ValueSnapshot]

  /// Set for an element that a list did not have, or a view of one: whether there has been a value to read yet.
  var hasAppeared: (() -> Bool)?

  init(
    _ dependencies: DependencyNode, read: @escaping () -> Value, write: @escaping (Value) -> Void = { _ in },
    sourceSnapshots: @escaping () -> [ValueSnapshot] = { [] }
  ) {
    self.dependencies = dependencies
    self.read = read
    self.write = write
    self.sourceSnapshots = sourceSnapshots
  }

  var exists: Bool { hasAppeared?() ?? true }

  /// Writes unless the value is already there: a mapped setter may lose information even then.
  func assign(_ value: Value) {
    if !dependencies.isStored, !exists || isSame(read(), value) { return }
    write(value)
  }

  /// The stored values behind this one, which can be put back without running any mapped or computed setter.
  func snapshots() -> [ValueSnapshot] {
    guard dependencies.isStored, let root = dependencies.roots.first else { return sourceSnapshots() }
    let value = read()
    let revision = root.revision
    return [
      ValueSnapshot(
        restore: { self.write(value) }, isCurrent: { root.revision == revision || isSame(self.read(), value) })
    ]
  }

  /// This value as it reads now. Putting it back runs its setter, and leaves the rest of its sources alone.
  func snapshotOfView() -> ValueSnapshot {
    let value = read()
    return ValueSnapshot(restore: { self.assign(value) }, isCurrent: { isSame(self.read(), value) })
  }

  /// A view that changes a copy of this value and writes the copy back.
  func view<Part>(
    _ dependencies: DependencyNode, get: @escaping (Value) -> Part, set: @escaping (inout Value, Part) -> Void
  ) -> ValueAccessor<Part> {
    guard exists else { return part(dependencies, get: get, set: set) }
    return ValueAccessor<Part>(
      dependencies,
      read: { get(self.read()) },
      write: { part in
        var whole = self.read()
        set(&whole, part)
        self.assign(whole)
      },
      sourceSnapshots: snapshots)
  }
}
