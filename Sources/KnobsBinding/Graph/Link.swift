/// Keeps two values in step. Its roots own it.
@MainActor
class Link {
  /// The number of the last write that crossed this link.
  var lastWave: UInt64 = 0
  private var roots: [Root]
  private var handle: Subscription?

  init(roots: [Root]) {
    self.roots = roots
    for root in roots { root.links = root.links + [self] }
  }

  /// Copies the end that changed to the other end, and returns whether one had changed.
  func cross(causedBy gesture: EditGesture?) -> Bool { false }

  /// Takes the present values of both ends as agreed, whether or not they are equal.
  func settle() {}

  /// A weak reference to the link itself would make each retain and release of it slower, on every write.
  final func makeSubscription() -> Subscription {
    let handle = Subscription { [unowned self] in cancel() }
    self.handle = handle
    return Subscription { [weak handle] in handle?.cancel() }
  }

  private(set) final var isCancelled: Bool = false

  final func cancel() {
    for root in roots { root.links = root.links.filter { $0 !== self } }
    (roots, isCancelled) = ([], true)
  }
}

/// A link between two values of one type.
@MainActor
final class ValueLink<Value: Equatable>: Link {
  private let left: Accessor<Value>
  private let right: Accessor<Value>
  private var agreedLeft: Value
  private var agreedRight: Value

  init(_ left: Accessor<Value>, _ right: Accessor<Value>) {
    self.left = left
    self.right = right
    agreedLeft = left.read()
    agreedRight = right.read()
    super.init(roots: Dependencies(parents: [left.dependencies, right.dependencies]).roots)
  }

  override func cross(causedBy gesture: EditGesture?) -> Bool {
    let leftValue = left.read()
    let rightValue = right.read()
    var leftChanged = !isSame(leftValue, agreedLeft)
    let rightChanged = !isSame(rightValue, agreedRight)
    guard leftChanged || rightChanged else { return false }
    // A struct that holds a NaN always looks changed; then the end whose root was written is the one that did.
    if leftChanged, rightChanged {
      leftChanged = !right.dependencies.roots.contains(where: Scheduler.shared.isInWave)
    }
    let target = leftChanged ? right : left
    gesture?.willCross(self, to: target)
    target.assign(leftChanged ? leftValue : rightValue)
    return true
  }

  override func settle() {
    agreedLeft = left.read()
    agreedRight = right.read()
  }
}
