/// Orders what follows a write: first the links, at once, then the observers, when the outermost write ends.
@MainActor
final class Scheduler {
  static let shared: Scheduler = Scheduler()

  /// How many times observers may answer a change with another change before they are cut off.
  static let roundLimit: Int = 100

  private var batchDepth: Int = 0
  private var isWriting: Bool = false
  private var wave: UInt64 = 0
  private var waveRoots: [Root] = []
  private var crossedLinks: [Link] = []
  private var queue: [Root] = []
  private var completions: [@MainActor () -> Void] = []

  /// Whether anything has been added to `queue` or `completions` since they were last drained.
  private var hasWork: Bool = false

  func didChange(_ root: Root) {
    // A loop, because a closure would check at each call that it is on the main actor.
    for link in root.links where link.lastWave != wave {
      waveRoots.append(root)
      break
    }
    guard !root.isQueued, root.hasSubscribers else { return }
    root.isQueued = true
    queue.append(root)
    hasWork = true
  }

  /// Whether the write in progress has changed `root`, which has a link that it has yet to cross.
  func isInWave(_ root: Root) -> Bool {
    waveRoots.contains { $0 === root }
  }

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
      isWriting = false
    }
  }

  /// Keeps the write in progress from crossing `link`.
  func markCrossed(_ link: Link) {
    link.lastWave = wave
    crossedLinks.append(link)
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
    while let root = waveRoot(at: next) {
      for link in root.links where link.lastWave != wave && !link.isCancelled {
        link.lastWave = wave
        if link.cross() { crossedLinks.append(link) } else { link.lastWave = 0 }
      }
      next += 1
    }
    while let link = crossedLinks.popLast() { link.settle() }
    for _ in 0..<next { waveRoots.removeLast() }
  }

  /// Crossing a link can add roots to the wave.
  private func waveRoot(at index: Int) -> Root? {
    let roots = waveRoots
    return index < roots.count ? roots[index] : nil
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
        for root in roots {
          for subscriber in root.subscribers { subscriber.deliver() }
        }
      } else if rounds == Self.roundLimit + 1 {
        FeedbackLoop.report(FeedbackLoop(rounds: Self.roundLimit))
      }
    }
    hasWork = false
  }
}
