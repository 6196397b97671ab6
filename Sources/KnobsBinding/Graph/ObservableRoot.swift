/// The one place where a value is stored, as the scheduler sees it: who watches it and what it is linked to.
@MainActor
class ObservableRoot {
  private(set) var subscribers: [Subscriber] = [] {
    didSet { hasSubscribers = !subscribers.isEmpty }
  }
  private(set) var hasSubscribers: Bool = false

  /// It is only ever replaced whole, which lets the compiler drop the checks of exclusive access from each write's path.
  var links: [AnyLink] = []

  /// Counts the writes, so that "untouched since" can be told without comparing values.
  var revision: UInt64 = 0
  /// The number of the last write that changed it.
  var lastWave: UInt64 = 0
  var isQueued: Bool = false
  /// The gesture behind the change that its subscribers have yet to hear of, or are hearing of.
  weak var cause: EditGesture?

  /// Hears of each user's edit with the key path it was aimed at, even when the value stays the same.
  var editHandler: (@MainActor (AnyKeyPath, EditGesture?) -> Void)?

  /// Hears of each write through a view of one element, which the new list alone cannot tell from a replacement.
  var elementEditHandler: (@MainActor (_ old: any Equatable, _ new: any Equatable) -> Void)?

  private var countAtNextSweep: Int = 16

  func add(_ subscriber: Subscriber) {
    // A root that is never written would otherwise collect the subscribers of released owners without end.
    if subscribers.count >= countAtNextSweep {
      // From the end, where `remove` starts to look.
      for orphan in subscribers.reversed() where orphan.owner == nil { orphan.cancel() }
      countAtNextSweep = max(16, subscribers.count * 2)
    }
    subscribers.append(subscriber)
  }

  func remove(_ subscriber: Subscriber) {
    // A closure would check for the main actor at each element.
    var index = subscribers.count - 1
    while index >= 0, subscribers[index] !== subscriber { index -= 1 }
    guard index >= 0 else { return }
    subscribers.remove(at: index)
  }

  /// Lets go of all that depends on this root, once nothing can write to it any more.
  fileprivate func close() {
    for link in links { link.cancel() }
    (editHandler, elementEditHandler) = (nil, nil)
    let former = subscribers
    subscribers = []
    for subscriber in former { subscriber.rootDidClose(self) }
  }
}

/// A root with its value.
@MainActor
final class ObservableStorage<Value: Equatable>: ObservableRoot {
  private(set) var value: Value

  init(_ value: Value) {
    self.value = value
  }

  func store(_ newValue: Value) {
    // The old value outlives the assignment, because releasing it may run code that reads this storage.
    let oldValue = value
    guard !isSame(oldValue, newValue) else { return }
    value = newValue
    revision &+= 1
    UpdateScheduler.shared.didChange(self)
    extendLifetime(oldValue)
  }
}

/// Keeps a root open.
///
/// Observables hold leases; subscribers and links hold only the root. So a link can be made between two temporary
/// views and still not keep either model alive.
@MainActor
final class ObservableRootOwner {
  private let root: ObservableRoot

  init(_ root: ObservableRoot) {
    self.root = root
  }

  isolated deinit {
    UpdateScheduler.shared.whenSettled { [root] in root.close() }
  }
}

/// Equality under which a NaN is no news after a NaN.
///
/// Only plain numbers get this treatment: a struct that holds a NaN also differs from itself, and calling two such
/// structs the same would hide changes to their other fields.
@inline(__always)
func isSame<Value: Equatable>(_ left: Value, _ right: Value) -> Bool {
  if left == right { return true }
  let isNumber = Value.self == Double.self || Value.self == Float.self || Value.self == Double?.self
  return isNumber && left != left && right != right
}
