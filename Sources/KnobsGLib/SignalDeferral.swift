import Glibc
import Synchronization

private let heldSignal: Atomic<Int32> = Atomic(0)

/// Holds back the signals that would end the process, while it has made something that must not stay behind.
///
/// A signal that the program handles itself, as an application does, is left alone.
package enum SignalDeferral {
  /// How many threads are deferring, and which signals.
  private static let state: Mutex<(depth: Int, signals: [Int32])> = Mutex((0, []))

  /// Whether a signal is being held back. Work that may take long ends early then.
  package static var isPending: Bool { heldSignal.load(ordering: .relaxed) != 0 }

  package static func deferred<Result, Failure>(during work: () throws(Failure) -> Result) throws(Failure) -> Result {
    state.withLock { state in
      if state.depth == 0 { state.signals = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE].filter(hold) }
      state.depth += 1
    }
    defer {
      state.withLock { state in
        state.depth -= 1
        if state.depth == 0 { release(state.signals) }
      }
    }
    return try work()
  }

  /// Returns false if the signal would not end the process.
  private static func hold(_ number: Int32) -> Bool {
    var present = sigaction()
    sigaction(number, nil, &present)
    guard present.__sigaction_handler.sa_handler == nil else { return false }
    signal(number) { heldSignal.store($0, ordering: .relaxed) }
    return true
  }

  private static func release(_ signals: [Int32]) {
    for number in signals { signal(number, SIG_DFL) }
    if isPending { kill(getpid(), heldSignal.load(ordering: .relaxed)) }
  }
}
