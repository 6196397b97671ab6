/// Keeps two values in step. Its roots own it.
@MainActor
class AnyLink {
  /// The number of the last write that crossed this link.
  var lastWave: UInt64 = 0
  /// The same for the last write that it carried back.
  var lastWaveBack: UInt64 = 0
  private var roots: [ObservableRoot]
  private var handle: Subscription?

  init(roots: [ObservableRoot]) {
    self.roots = roots
    for root in roots { root.links = root.links + [self] }
  }

  /// Copies the end that changed to the other end, and returns whether one had changed.
  func cross(causedBy gesture: EditGesture?) -> Bool { false }

  /// Takes the present values of both ends as agreed, whether or not they are equal.
  func settle() {}

  /// Whether the ends were left unequal, because the one that was written to made something else of the value.
  var isUneven: Bool { false }

  /// Copies that end's value back to the other.
  func crossBack() {}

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
final class TwoWayLink<Value: Equatable>: AnyLink {
  private let left: ValueAccessor<Value>
  private let right: ValueAccessor<Value>
  private var agreedLeft: Value
  private var agreedRight: Value
  /// The end that the last write came from.
  private var isFromLeft: Bool = false

  init(_ left: ValueAccessor<Value>, _ right: ValueAccessor<Value>) {
    self.left = left
    self.right = right
    agreedLeft = left.read()
    agreedRight = right.read()
    super.init(roots: DependencyNode(parents: [left.dependencies, right.dependencies]).roots)
  }

  override func cross(causedBy gesture: EditGesture?) -> Bool {
    let leftValue = left.read()
    let rightValue = right.read()
    var leftChanged = !isSame(leftValue, agreedLeft)
    let rightChanged = !isSame(rightValue, agreedRight)
    guard leftChanged || rightChanged else { return false }
    // A struct that holds a NaN always looks changed; then the end whose root was written is the one that did.
    if leftChanged, rightChanged {
      leftChanged = !right.dependencies.roots.contains(where: UpdateScheduler.shared.isInWave)
    }
    isFromLeft = leftChanged
    let target = leftChanged ? right : left
    gesture?.willCross(self, to: target)
    target.assign(leftChanged ? leftValue : rightValue)
    return true
  }

  override func settle() {
    agreedLeft = left.read()
    agreedRight = right.read()
  }

  override var isUneven: Bool { !isSame(agreedLeft, agreedRight) }

  override func crossBack() {
    if isFromLeft { left.assign(agreedRight) } else { right.assign(agreedLeft) }
  }
}
