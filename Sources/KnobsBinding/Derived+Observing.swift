extension Derived {
  /// Calls `handler` now and after each change, for as long as `owner` lives.
  ///
  /// The owner is held weakly and handed to the handler, so the handler need not capture it.
  @discardableResult
  public func observe<Owner: AnyObject>(
    on owner: Owner, _ handler: @escaping @MainActor (_ owner: Owner, _ value: Value) -> Void
  ) -> Subscription {
    guard graphAccessor.exists else {
      return graphAccessor.whenItAppears(for: owner) { [view = unleased] in view.observe(on: $0, handler) }
    }
    return transaction {
      let subscription = subscribe(owner) { owner, new, _ in handler(owner, new) }
      handler(owner, value)
      return subscription
    }
  }

  /// Calls `handler` with the new and the old value after each change, for as long as `owner` lives.
  @discardableResult
  public func subscribe<Owner: AnyObject>(
    _ owner: Owner, _ handler: @escaping @MainActor (_ owner: Owner, _ new: Value, _ old: Value) -> Void
  ) -> Subscription {
    guard graphAccessor.exists else {
      return graphAccessor.whenItAppears(for: owner) { [view = unleased] in view.subscribe($0, handler) }
    }
    let subscriber = Subscriber(to: graphAccessor, owner: owner) { owner, new, old in
      handler(unsafeDowncast(owner, to: Owner.self), new, old)
    }
    return Subscription { [weak subscriber] in subscriber?.cancel() }
  }

  /// The same value for a subscriber to hold, which must not keep the roots open.
  var unleased: Derived { Derived(graphAccessor, leases: []) }

  /// Ends what `owner` observes of this value and of the views made from it.
  public func unsubscribe(_ owner: AnyObject) {
    let dependencies = graphAccessor.dependencies
    for subscriber in dependencies.roots.flatMap(\.subscribers)
    where subscriber.owner === owner && subscriber.dependencies.descends(from: dependencies) {
      subscriber.cancel()
    }
  }

  /// Keeps a property of `target` equal to this value, one way, for as long as `target` lives.
  ///
  /// ```swift
  /// config.server.useTLS.bind(to: certificateButton, \.isSensitive)
  /// ```
  @discardableResult
  public func bind<Target: AnyObject>(to target: Target, _ property: ReferenceWritableKeyPath<Target, Value>)
    -> Subscription
  {
    bind(to: target, property) { $0 }
  }

  /// Keeps an optional property of `target` equal to this value, one way, for as long as `target` lives.
  @discardableResult
  public func bind<Target: AnyObject>(to target: Target, _ property: ReferenceWritableKeyPath<Target, Value?>)
    -> Subscription
  {
    bind(to: target, property) { $0 }
  }

  /// Keeps a property of `target` equal to what `transform` makes of this value, for as long as `target` lives.
  ///
  /// ```swift
  /// port.bind(to: label, \.text) { "Port \($0)" }
  /// ```
  @discardableResult
  public func bind<Target: AnyObject, Property>(
    to target: Target, _ property: ReferenceWritableKeyPath<Target, Property>,
    transform: @escaping @MainActor (Value) -> Property
  ) -> Subscription {
    observe(on: target) { target, value in target[keyPath: property] = transform(value) }
  }
}
