import Glibc
import KnobsDocument
import KnobsGLib

/// Carries changes between a working copy and its file, in both directions, without losing either side's.
///
/// A save hands the draft's bytes to another thread, which writes them only if the file is still as it was last seen.
/// If it is not, the new version comes back, the edits are replayed over it here, and the save starts again.
@MainActor
final class FileSync {
  /// What the store has a say in.
  struct Hooks {
    var didChange: () -> Void = {}
    var didReload: () -> Void = {}

    /// False while the user is in the midst of an edit that must not be seen half done.
    var maySave: () -> Bool = { true }
    var unfinished: (_ values: ConfigValue, _ saved: ConfigValue) -> ValueProblem? = { _, _ in nil }
    var hidingSecrets: (SaveReview) -> SaveReview = { $0 }
    var holdsSecret: ([UInt8]) -> Bool = { _ in false }
  }

  private struct Attempt: Sendable {
    let outcome: SaveOutcome
    /// What the file has, if another program was first.
    let found: FileVersion?
  }

  var file: ConfigFile
  var copy: WorkingCopy
  var hooks: Hooks = Hooks()
  var historyPolicy: HistoryPolicy?

  var saveGuard: SaveGuard = SaveGuard()
  /// The keys whose changes are not saved, because the program was ended while they were being typed.
  var abandonedKeys: [ConfigPath] = []
  /// The widest mode that the file may have after the next save.
  var modeLimit: mode_t = Permissions.noLimit
  /// A save goes all the way, but writes nothing.
  var isDryRun: Bool = false

  private(set) var saveCount: Int = 0
  private(set) var failure: StoreError?
  private(set) var interruptedVersion: Int?
  private(set) var barrier: Barrier?
  /// Those that the file had when it was last there.
  private(set) var permissions: Permissions?

  /// What the file has while that cannot be understood.
  private(set) var brokenBytes: [UInt8]?

  /// What the file had when it went missing, until it is there again.
  var vanishedBytes: [UInt8]?

  private let queue: DiskQueue = DiskQueue()
  private var writer: FileWriter
  private var watcher: FileWatcher?
  private var pending: PendingSave?

  init(file: ConfigFile, format: ConfigFormat, template: [UInt8]) {
    self.file = file
    copy = WorkingCopy(format: format, template: template)
    writer = FileWriter(file: file, format: format)
  }

  var isSaving: Bool { pending != nil }
  var wait: SaveWait? { pending?.wait }
  var watchFailure: StoreError? { watcher?.failure.map { file.error(.cannotWatch($0)) } }

  // From the file.

  func watch() {
    watcher = FileWatcher(path: file.path) { [weak self] in self?.reload() }
  }

  /// Reads the file at once, unless a job that will find out what it has is under way.
  func readNow() {
    guard queue.isIdle else { return }
    adopt(Result { () throws(StoreError) in try FileVersion(of: file) })
  }

  func reload() {
    let mark = watcher?.mark
    queue.submit { [file] () throws(StoreError) in
      try FileVersion(of: file)
    } then: { [weak self] version in
      // The watcher reports again when the other program's save is over.
      guard let self, isWhole(readSince: mark) else { return }
      adopt(version)
      hooks.didChange()
      hooks.didReload()
    }
  }

  /// Whether what was read since the watcher's `mark` is sure to be no half of another program's save.
  private func isWhole(readSince mark: Int?) -> Bool {
    guard let watcher else { return true }
    return !watcher.isMidWrite && !watcher.hasStirred(since: mark)
  }

  private func adopt(_ found: Result<FileVersion, StoreError>, isUndoable: Bool = false) {
    let version: FileVersion
    switch found {
    case .success(let read): version = read
    case .failure(let error):
      failure = error
      if error.isDenial { barrier = .cannotRead }
      return
    }
    interruptedVersion = version.interruptedVersion
    barrier = version.barrier
    permissions = version.permissions ?? permissions
    brokenBytes = nil
    let former = copy.saved?.bytes
    do {
      try copy.adopt(version.bytes, isUndoable: isUndoable)
    } catch {
      failure = StoreError(.unreadable, file: file.name, error)
      brokenBytes = version.bytes
      return
    }
    if version.bytes != former { vanishedBytes = version.bytes == nil ? former : nil }
    if failure?.kind == .unreadable { failure = nil }
  }

  // To the file.

  /// Saves without blocking, for as long as it takes. `completion` is called when that has succeeded or failed.
  func save(then completion: @escaping @MainActor () -> Void) {
    let save = pending ?? PendingSave { [weak self] in self?.hooks.didChange() }
    pending = save
    save.waiters.append(completion)
    if save.isAtWork { save.isAskedAgain = true } else { attempt() }
  }

  /// Blocks until the save in progress has ended. It fails if others stand in its way for longer than `patience`.
  func finishSaving(patience: Duration) {
    let stopwatch = Stopwatch()
    queue.finish()
    while let pending {
      guard stopwatch.elapsed < patience else { return endSave(file.error(pending.obstacle.fault)) }
      usleep(10_000)
      attempt()
      queue.finish()
    }
  }

  /// Makes the file as it was in a version, whatever it has, unless the check has a complaint.
  func restore(
    _ number: Int, checkedBy check: (any SaveCheck)?,
    then completion: @escaping @MainActor (Result<Complaint?, StoreError>) -> Void
  ) {
    let isUndoable = failure == nil
    write { [file, isDryRun] (writer) throws(StoreError) -> (complaint: Complaint?, found: FileVersion) in
      let (version, bytes) = try file.history.read(number)
      let present = try FileVersion(of: file)
      let verdict =
        version.isAbsent || bytes == present.bytes ? nil : check?.verdict(on: bytes, after: present.bytes ?? [])
      if case .refused(let complaints)? = verdict { return (complaints.first, present) }
      guard !isDryRun else { return (nil, present) }
      try writer.overwrite(with: version.isAbsent ? nil : bytes, restoring: number, modeLimit: version.modeLimit)
      return (nil, try FileVersion(of: file))
    } then: { [self] result in
      if case .success((nil, let found)) = result { didOverwrite(leaving: found, isUndoable: isUndoable) }
      completion(result.map(\.complaint))
    }
  }

  /// Writes a file that has gone missing again as it last was.
  func putBack(then completion: @escaping @MainActor (StoreError?) -> Void) {
    guard let bytes = vanishedBytes else { return }
    write { [file, limit = modeLimit(ofNewFile: bytes)] (writer) throws(StoreError) in
      try writer.overwrite(with: bytes, restoring: nil, modeLimit: limit)
      return try FileVersion(of: file)
    } then: { [self] result in
      switch result {
      case .success(let found):
        didOverwrite(leaving: found, isUndoable: false)
        completion(nil)
      case .failure(let error): completion(error)
      }
    }
  }

  private func didOverwrite(leaving found: FileVersion, isUndoable: Bool) {
    adopt(.success(found), isUndoable: isUndoable)
    vanishedBytes = nil
    saveGuard.forgetReview()
    didSave()
    hooks.didChange()
  }

  func discardChanges() {
    copy.discardChanges()
    modeLimit = Permissions.noLimit
    note(nil)
  }

  func forgetDenial() {
    if failure?.kind == .readOnly { failure = nil }
  }

  func dismissInterruption() {
    interruptedVersion = nil
    queue.submit { [file] in
      file.history.endOverwriting()
    } then: { _ in
    }
  }

  private func attempt() {
    pending?.beginAttempt()
    guard hooks.maySave() else { return endSave(nil) }
    copy.finishTyping()
    guard copy.hasUnsavedChanges else { return endSave(nil) }
    let staging = finishedPart(of: copy.staging)
    if let review = saveGuard.pendingReview(of: staging) { return run(review) }
    let accepted = saveGuard.acceptedPart(of: staging)
    if isDryRun { saveGuard.didSave(accepted.result.values) }
    guard !accepted.isEmpty, !isDryRun else {
      saveGuard.forgetReview()
      return endSave(unfinishedError)
    }
    guard watcher?.isMidWrite != true else { return retry(because: .writer) }
    pending?.isAtWork = true
    let (mark, old) = (watcher?.mark, copy.saved?.bytes)
    let limit = old == nil ? modeLimit(ofNewFile: accepted.result.bytes) : modeLimit
    write { [file, isSplit = historyPolicy != nil] (writer) throws(StoreError) in
      let outcome = try writer.write(Save(over: old, stages: accepted.stages(isSplit: isSplit), modeLimit: limit))
      return Attempt(outcome: outcome, found: outcome == .overtaken ? try FileVersion(of: file) : nil)
    } then: { [self] result in
      pending?.isAtWork = false
      didAttempt(toWrite: accepted, since: mark, result)
    }
  }

  /// What the user has left half done holds back no other change.
  private func finishedPart(of staging: Staging) -> Staging {
    let whole = abandonedKeys.isEmpty ? staging : staging.keeping(staging.changes.filter { !$0.touches(abandonedKeys) })
    guard unfinishedError != nil else { return whole }
    return whole.keeping(whole.largestPart { unfinished(in: $0.result.values) == nil }.kept)
  }

  private func unfinished(in values: ConfigValue) -> ValueProblem? {
    hooks.unfinished(values, copy.saved?.values ?? .emptyTable)
  }

  var unfinished: ValueProblem? { unfinished(in: copy.values) }

  private var unfinishedError: StoreError? { unfinished.map { file.error(.unfinished($0)) } }

  private func modeLimit(ofNewFile bytes: [UInt8]) -> mode_t {
    hooks.holdsSecret(bytes) ? Permissions.ownerOnly : modeLimit & (permissions?.modeLimit ?? Permissions.noLimit)
  }

  private func run(_ review: @escaping @Sendable () -> SaveReview) {
    pending?.isAtWork = true
    pending?.obstacle = .check(program: saveGuard.check?.program ?? "")
    queue.submit(review) { [self] result in
      pending?.isAtWork = false
      pending?.obstacle = .disk
      if let review = try? result.get() { saveGuard.note(hooks.hidingSecrets(review)) }
      attempt()
    }
  }

  private func didSave() {
    saveGuard.didSave(copy.lastSeen.values)
    saveCount += 1
    permissions = Permissions(of: file.path) ?? permissions
    if !copy.hasUnsavedChanges { modeLimit = Permissions.noLimit }
  }

  private func didAttempt(toWrite staging: Staging, since mark: Int?, _ result: Result<Attempt, StoreError>) {
    switch result.map({ ($0.outcome, $0.found) }) {
    case .success((.written, _)):
      copy.didSave(staging)
      didSave()
      (failure, interruptedVersion, vanishedBytes) = (nil, nil, nil)
      if pending?.isAskedAgain == true { attempt() } else { endSave(copy.hasUnsavedChanges ? unfinishedError : nil) }
    case .success((.mustWait(let wait), _)):
      retry(because: wait)
    case .success((.overtaken, let found)):
      guard let found, isWhole(readSince: mark) else { return retry(because: .writer) }
      adopt(.success(found))
      guard failure?.kind != .unreadable else { return endSave(nil) }
      // The model must have seen the merged values before it can tell whether they are finished.
      hooks.didChange()
      guard let pending, !pending.isAtWork else { return }
      if pending.wasOvertaken() { attempt() } else { retry(because: .writer) }
    case .failure(let error):
      endSave(error)
    }
  }

  /// Lends the writer to a job, and takes it back with what it has learnt about the history.
  private func write<Value: Sendable>(
    _ work: @escaping @Sendable (inout FileWriter) throws(StoreError) -> Value,
    then completion: @escaping @MainActor (Result<Value, StoreError>) -> Void
  ) {
    writer.recorder.file = file
    writer.recorder.policy = historyPolicy
    queue.submit { [writer] () throws(StoreError) in
      var writer = writer
      return (value: try work(&writer), writer: writer)
    } then: { [self] result in
      if case .success(let done) = result { writer = done.writer }
      completion(result.map(\.value))
    }
  }

  private func retry(because reason: SaveWait) {
    pending?.retry(because: reason) { [weak self] in self?.attempt() }
    if wait != nil { hooks.didChange() }
  }

  private func endSave(_ error: StoreError?) {
    note(error)
    let finished = pending.take()
    finished?.cancelTimers()
    hooks.didChange()
    for waiter in finished?.waiters ?? [] { waiter() }
  }

  /// Only reading the file again can end its being unreadable.
  private func note(_ error: StoreError?) {
    if failure?.kind != .unreadable || error?.kind == .unreadable { failure = error }
  }
}
