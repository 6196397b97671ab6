/// One observer of one value.
@MainActor
final class Subscriber {
  private(set) weak var owner: AnyObject?
  let dependencies: DependencyNode

  /// Runs once, when the subscriber is cancelled or its last root is released.
  var onEnd: (() -> Void)?

  private var openRoots: [ObservableRoot]
  private var check: ((AnyObject) -> Void)?

  init<Value>(to accessor: ValueAccessor<Value>, owner: AnyObject, handler: @escaping (AnyObject, Value, Value) -> Void)
  {
    self.owner = owner
    dependencies = accessor.dependencies
    openRoots = dependencies.roots
    var last = accessor.read()
    check = { owner in
      let new = accessor.read()
      guard !isSame(new, last) else { return }
      let old = last
      last = new
      handler(owner, new, old)
    }
    for root in openRoots { root.add(self) }
  }

  /// Calls the handler if the value differs from the last one that it was given.
  func deliver() {
    guard let owner else { return cancel() }
    let check = self.check
    check?(owner)
  }

  func cancel() {
    // Releasing a closure can run a deinitializer that cancels again, so both are kept until the state is final.
    let (formerCheck, formerOnEnd, roots) = (check, onEnd, openRoots)
    (check, onEnd, openRoots) = (nil, nil, [])
    for root in roots { root.remove(self) }
    formerOnEnd?()
    withExtendedLifetime(formerCheck) {}
  }

  func rootDidClose(_ root: ObservableRoot) {
    openRoots.removeAll { $0 === root }
    if openRoots.isEmpty { cancel() }
  }
}
