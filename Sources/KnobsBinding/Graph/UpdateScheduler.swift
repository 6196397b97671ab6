/// Orders what follows a write: first the links, at once, then the observers, when the outermost write ends.
@MainActor
final class UpdateScheduler {
  static let shared: UpdateScheduler = UpdateScheduler()

  /// How many times observers may answer a change with another change before they are cut off.
  static let roundLimit: Int = 100

  /// The gesture that the writes being made now belong to. It holds for the length of ``attributing(to:_:)``.
  private var cause: EditGesture?
  private var batchDepth: Int = 0
  private var isWriting: Bool = false
  private var wave: UInt64 = 0
  /// The links of the roots that the write in progress has changed, in the order in which it reached them.
  private var reachedLinks: [AnyLink] = []
  private var unevenLinks: [AnyLink] = []
  private var queue: [ObservableRoot] = []
  private var completions: [@MainActor () -> Void] = []

  /// Whether anything has been added to `queue` or `completions` since they were last drained.
  private var hasWork: Bool = false

  func didChange(_ root: ObservableRoot) {
    root.lastWave = wave
    for link in root.links where link.lastWave != wave { reachedLinks.append(link) }
    guard root.hasSubscribers else { return }
    if let cause { root.cause = cause }
    guard !root.isQueued else { return }
    root.isQueued = true
    queue.append(root)
    hasWork = true
  }

  /// Whether the write in progress has changed `root`.
  func isInWave(_ root: ObservableRoot) -> Bool { root.lastWave == wave }

  /// Holds observers back until `body`, and every batch around it, has ended.
  func batch<Result, Failure>(_ body: () throws(Failure) -> Result) throws(Failure) -> Result {
    batchDepth += 1
    defer {
      if batchDepth == 1, hasWork { drain() }
      batchDepth -= 1
    }
    return try body()
  }

  /// Runs `body` as one write, however many roots it changes, and carries it over the links.
  func write(_ body: () -> Void) {
    guard !isWriting else { return body() }
    batch {
      isWriting = true
      wave &+= 1
      body()
      crossLinks()
      if !unevenLinks.isEmpty { evenOutLinks() }
      isWriting = false
    }
  }

  /// Has the writes of `body` belong to a gesture, and hands it the one that counts: the outermost.
  func attributing(to gesture: EditGesture?, _ body: (EditGesture?) -> Void) {
    let outer = cause
    cause = outer ?? gesture
    body(cause)
    cause = outer
  }

  /// Keeps the write in progress from crossing `link`.
  func markCrossed(_ link: AnyLink) {
    link.lastWave = wave
    reachedLinks.append(link)
  }

  /// Runs `completion` when every observer has heard of every change so far: at once, if they already have.
  func whenSettled(_ completion: @escaping @MainActor () -> Void) {
    batch {
      completions.append(completion)
      hasWork = true
    }
  }

  /// Breadth first, so every link at the origin is spent before the write could come back over it.
  private func crossLinks() {
    var next = 0
    // Crossing a link can reach more of them.
    while next < reachedLinks.count {
      let link = reachedLinks[next]
      next += 1
      guard link.lastWave != wave, !link.isCancelled else { continue }
      link.lastWave = wave
      if !link.cross(causedBy: cause) { link.lastWave = 0 }
    }
    for _ in 0..<next {
      let link = reachedLinks.removeLast()
      guard link.lastWave == wave else { continue }
      link.settle()
      if link.isUneven { unevenLinks.append(link) }
    }
  }

  /// Where a setter has normalised the value, that goes back as a write of its own: over each link once at most.
  private func evenOutLinks() {
    let first = wave
    while let link = unevenLinks.popLast() {
      guard link.lastWaveBack != first, link.isUneven, !link.isCancelled else { continue }
      link.lastWaveBack = first
      wave &+= 1
      markCrossed(link)
      link.crossBack()
      crossLinks()
    }
  }

  private func drain() {
    var rounds = 0
    while !queue.isEmpty || !completions.isEmpty {
      if queue.isEmpty {
        completions.removeFirst()()
        continue
      }
      let roots = queue
      queue = []
      for root in roots { root.isQueued = false }
      rounds += 1
      if rounds <= Self.roundLimit {
        for root in roots { notifySubscribers(of: root) }
      } else if rounds == Self.roundLimit + 1 {
        FeedbackLoop.report(FeedbackLoop(rounds: Self.roundLimit))
      }
    }
    hasWork = false
  }

  /// What they write in answer belongs to the same gesture.
  private func notifySubscribers(of root: ObservableRoot) {
    attributing(to: root.cause) { _ in
      for subscriber in root.subscribers { subscriber.deliver() }
    }
    if !root.isQueued { root.cause = nil }
  }
}
