infix operator <~ : AssignmentPrecedence
infix operator <-> : AssignmentPrecedence

/// Assigns to an observable: `port <~ 8080`.
@MainActor
public func <~ <Value>(observable: Observable<Value>, value: Value) {
  observable.value = value
}

/// Keeps two observables in step, starting from the value of the right one.
///
/// A write crosses the link once. It comes back only if the far end makes something else of it, as a setter that clamps
/// does. The link lasts until it is cancelled or a root of either side is released.
@MainActor
@discardableResult
public func <-> <Value>(left: Observable<Value>, right: Observable<Value>) -> Subscription {
  join(left.graphAccessor, to: right.graphAccessor)
}

@MainActor
private func join<Value>(_ left: ValueAccessor<Value>, to right: ValueAccessor<Value>) -> Subscription {
  if let absent = [left, right].first(where: { !$0.exists }) {
    return absent.whenItAppears(for: UpdateScheduler.shared) { _ in join(left, to: right) }
  }
  let link = TwoWayLink(left, right)
  UpdateScheduler.shared.write {
    UpdateScheduler.shared.markCrossed(link)
    left.assign(right.read())
  }
  return link.makeSubscription()
}

/// Binds a control to a model in both directions: `entry <-> config.server.address`.
@MainActor
@discardableResult
public func <-> <Control: Bindable>(control: Control, model: Observable<Control.Value>) -> Subscription {
  control.bind(to: model)
}

/// Runs `changes` and tells each observer once, afterwards. The changes can be read at once.
///
/// ```swift
/// transaction { first <~ "Ada"; last <~ "Lovelace" }
/// ```
@MainActor
@discardableResult
public func transaction<Result, Failure>(_ changes: () throws(Failure) -> Result) throws(Failure) -> Result {
  try UpdateScheduler.shared.batch(changes)
}
