import KnobsGLib

/// One save from its start to its end, over however many attempts: who waits for it, and what it waits for.
@MainActor
final class PendingSave {
  /// A save that takes longer than this many milliseconds says that it waits.
  private static let noticeableWait: Int = 700
  private static let retryInterval: Int = 100

  /// After so many new versions in one save, the file counts as being written all the time.
  private static let quickRetries: Int = 10

  var waiters: [@MainActor () -> Void] = []
  var obstacle: SaveWait = .disk
  /// Whether another thread is checking or writing, and whether there have been edits since that began.
  var isAtWork: Bool = false
  var isAskedAgain: Bool = false

  private let retryTimer: Delay = Delay()
  private let waitTimer: Delay = Delay()
  private var isSlow: Bool = false
  private var timesOvertaken: Int = 0

  init(whenSlow notify: @escaping @MainActor () -> Void) {
    waitTimer.schedule(milliseconds: Self.noticeableWait) { [weak self] in
      self?.isSlow = true
      notify()
    }
  }

  /// What to tell the user, once that is worth it.
  var wait: SaveWait? { isSlow ? obstacle : nil }

  func beginAttempt() {
    retryTimer.cancel()
    isAskedAgain = false
  }

  func retry(because reason: SaveWait, _ attempt: @escaping @MainActor () -> Void) {
    obstacle = reason
    retryTimer.schedule(milliseconds: Self.retryInterval, attempt)
  }

  /// Notes that another program was first, and returns whether to try again at once.
  func wasOvertaken() -> Bool {
    timesOvertaken += 1
    return timesOvertaken <= Self.quickRetries
  }

  func cancelTimers() {
    retryTimer.cancel()
    waitTimer.cancel()
  }
}
