import Glibc
import KnobsDocument
import KnobsGLib

/// When changes are saved, besides on request.
package enum SaveMode {
  /// Half a second after each change, also one that is still being typed.
  case continuously
  /// The same, but never in the midst of an edit: another program may be reading the file, and would act on half a word.
  case afterEdit
  case manually
}

/// Takes one source's unsaved changes through a plan to its backend, over however many attempts.
@MainActor
final class Saver {
  private enum Phase {
    case idle
    /// The program reads the new text, on another thread.
    case checking(program: String)
    /// `lastWait` is what the attempt before has met, which the user goes on being told of.
    case writing(lastWait: SaveWaitReason, isAskedAgain: Bool)
    /// Another process is in the way, and a timer starts the next attempt.
    case waiting(SaveWaitReason)
  }

  /// What lasts from the start of a save to its end.
  @MainActor
  private struct Run {
    var waiters: [@MainActor () -> Void] = []
    /// It is used again while the text stays the same, so that waiting for a lock does not repeat the check.
    var plan: Plan?
    var timesOvertaken: Int = 0
    var isSlow: Bool = false
  }

  /// A save that takes longer than this many milliseconds says that it waits.
  private static let noticeableWait: Int = 700
  private static let retryInterval: Int = 100
  /// After so many new versions in one save, the source counts as being written all the time.
  private static let quickRetries: Int = 10

  let mode: Observable<SaveMode> = Observable(.continuously)
  var didChange: () -> Void = {}
  /// The widest mode that the file may have after the next save.
  var modeLimit: mode_t = Permissions.noLimit

  private let sync: BackendSync
  private let planner: SavePlanner
  private let retryTimer: OneShotTimer = OneShotTimer()
  private let slowTimer: OneShotTimer = OneShotTimer()
  private var phase: Phase = .idle
  private var run: Run = Run()

  init(sync: BackendSync, planner: SavePlanner) {
    self.sync = sync
    self.planner = planner
  }

  var isSaving: Bool { currentWait != nil }
  /// What to tell the user, once that is worth it.
  var wait: SaveWaitReason? { run.isSlow ? currentWait : nil }

  /// Saves without blocking, for as long as it takes. `completion` is called when that has succeeded or failed.
  ///
  /// A `plan` is taken in place of a new one, unless the text has changed since it was made.
  func save(as plan: Plan? = nil, then completion: @escaping @MainActor () -> Void) {
    run.waiters.append(completion)
    run.plan = plan ?? run.plan
    switch phase {
    case .idle:
      slowTimer.schedule(milliseconds: Self.noticeableWait) { [weak self] in
        self?.run.isSlow = true
        self?.didChange()
      }
      attempt()
    case .waiting: attempt()
    case .writing(let lastWait, _): phase = .writing(lastWait: lastWait, isAskedAgain: true)
    case .checking: break
    }
  }

  /// Has the next attempt ask the program again.
  func forgetPlan() {
    run.plan = nil
  }

  /// Blocks until the save in progress has ended. It fails if others stand in its way for longer than `patience`.
  func finish(patience: Duration) {
    let stopwatch = Stopwatch()
    sync.queue.finish()
    while let currentWait {
      guard stopwatch.elapsed < patience else { return end(in: sync.backend.error(currentWait.error)) }
      usleep(10_000)
      attempt()
      sync.queue.finish()
    }
  }

  func modeLimit(ofNewFile bytes: [UInt8]) -> mode_t {
    if planner.model?.holdsSecret(bytes) == true { return Permissions.ownerOnly }
    return modeLimit & (sync.status.permissions?.modeLimit ?? Permissions.noLimit)
  }

  private var currentWait: SaveWaitReason? {
    switch phase {
    case .idle: nil
    case .checking(let program): .check(program: program)
    case .writing(let wait, _), .waiting(let wait): wait
    }
  }

  private func attempt() {
    retryTimer.cancel()
    guard mode.value == .continuously || sync.copy.gestures.isEmpty else { return end(in: nil) }
    sync.copy.finishTyping()
    let copy = sync.copy
    guard copy.hasUnsavedChanges else { return end(in: nil) }
    if let plan = run.plan, let diff = plan.diffs.first, diff.old == copy.lastSeen.bytes,
      diff.edited.bytes == copy.edited.bytes
    {
      return commit(plan)
    }
    let plan = planner.plan(saving: copy, editedFrom: copy.edited.snapshot, to: sync.backend)
    guard let review = planner.review(of: plan) else {
      planner.noteCheckRefusals(of: plan)
      return commit(plan)
    }
    phase = .checking(program: planner.check?.program ?? "")
    sync.queue.submit(review) { [self] review in
      phase = .waiting(.disk)
      if let review = try? review.get() {
        let checked = planner.plan(plan, after: review, of: sync.backend)
        planner.noteCheckRefusals(of: checked)
        run.plan = checked
      }
      attempt()
    }
  }

  private func commit(_ plan: Plan) {
    guard let diff = plan.diffs.first, !diff.accepted.isEmpty else { return endWithRest() }
    phase = .writing(lastWait: currentWait ?? .disk, isAskedAgain: false)
    var limit = sync.copy.saved == nil ? modeLimit(ofNewFile: diff.new) : modeLimit
    if planner.model?.holdsDeclaredSecret(diff.accepted.result.values) == true { limit = Permissions.ownerOnly }
    sync.write(diff.accepted, modeLimit: limit) { [self] outcome in
      switch outcome {
      case .success(.written): didWrite(diff)
      case .success(.overtaken): didMerge()
      case .success(.mustWait(let wait)): retry(because: wait)
      case .failure(let error): end(in: error)
      }
    }
  }

  private func didWrite(_ diff: Plan.Diff) {
    planner.didSave(diff.accepted.result.values)
    sync.status.verdict = diff.verdict
    if !sync.copy.hasUnsavedChanges { modeLimit = Permissions.noLimit }
    if case .writing(_, isAskedAgain: true) = phase { attempt() } else { endWithRest() }
  }

  /// Another program was first, and the edits have been replayed over its version.
  private func didMerge() {
    guard !sync.status.isUnreadable else { return end(in: nil) }
    // The model must have seen the merged values before it can tell whether they are finished.
    didChange()
    run.timesOvertaken += 1
    // After a pause the text in hand is stale again, so that attempt needs a quick one to follow it.
    let isQuick = run.timesOvertaken <= Self.quickRetries || run.timesOvertaken.isMultiple(of: 2)
    if isQuick { attempt() } else { retry(because: .writer) }
  }

  private func retry(because wait: SaveWaitReason) {
    phase = .waiting(wait)
    retryTimer.schedule(milliseconds: Self.retryInterval) { [weak self] in self?.attempt() }
    if run.isSlow { didChange() }
  }

  /// Ends a save that has written all that it may.
  private func endWithRest() {
    let missing = sync.copy.hasUnsavedChanges ? planner.unfinished(in: sync.copy) : nil
    end(in: missing.map { sync.backend.error(.unfinished($0)) })
  }

  private func end(in error: StoreError?) {
    sync.status.noteSave(endingIn: error)
    let waiters = run.waiters
    (phase, run) = (.idle, Run())
    retryTimer.cancel()
    slowTimer.cancel()
    didChange()
    for waiter in waiters { waiter() }
  }
}
