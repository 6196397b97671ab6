/// Views of what may not be there, such as an element of a list.
extension ValueAccessor {
  /// While `get` finds nothing, the view keeps the last value that it had, and ignores writes.
  ///
  /// If it never had one, it is blank. A type without a blank leaves it with no value, and all that follows it waits.
  func part<Part>(
    _ dependencies: DependencyNode, get: @escaping (Value) -> Part?, set: @escaping (inout Value, Part) -> Void
  ) -> ValueAccessor<Part> {
    var last: Part? = blank(of: Part.self).flatMap { $0 as? Part }
    func find() -> Part? {
      if exists, let part = get(read()) { last = part }
      return last
    }
    let accessor = ValueAccessor<Part>(
      dependencies,
      read: {
        guard let part = find() else { preconditionFailure(MissingElementMessage.text(of: Part.self)) }
        return part
      },
      write: { part in
        guard self.exists, get(self.read()) != nil else { return }
        var whole = self.read()
        set(&whole, part)
        self.assign(whole)
      },
      sourceSnapshots: snapshots)
    if find() == nil { accessor.hasAppeared = { find() != nil } }
    return accessor
  }

  /// Calls `start` when there first is a value, unless `owner` is gone by then. Cancelling also ends what it started.
  func whenItAppears<Owner: AnyObject>(for owner: Owner, _ start: @escaping (Owner) -> Subscription) -> Subscription {
    var started: Subscription?
    let presence = ValueAccessor<Bool>(dependencies, read: { self.exists })
    let waiting = Subscriber(to: presence, owner: owner) { owner, _, _ in
      started = start(unsafeDowncast(owner, to: Owner.self))
    }
    return Subscription { [weak waiting] in
      waiting?.cancel()
      started?.cancel()
    }
  }
}

/// What an empty control shows: no text, zero, false or nil.
///
/// It must not be inlined: Swift 6.3 crashes where it optimizes these casts for an optional.
@inline(never)
private func blank(of type: Any.Type) -> Any? {
  switch type {
  case let type as any ExpressibleByNilLiteral.Type: .some(type.init(nilLiteral: ()))
  case let type as any RangeReplaceableCollection.Type: type.init()
  case let type as any AdditiveArithmetic.Type: type.zero
  case is Bool.Type: false
  default: nil
  }
}
