import Glibc
import KnobsDocument

/// What was last learnt of a source, besides its values.
struct BackendStatus {
  /// Why it cannot be read or saved.
  var failure: StoreError?
  var restriction: AccessRestriction?
  /// Those that it had when it was last there.
  var permissions: Permissions?
  /// The version that has its old bytes, if it is as a save that was cut off has left it.
  var interruptedVersion: Int?
  /// What it has while that cannot be parsed.
  var brokenBytes: [UInt8]?
  /// What it had when it went missing, until it is there again.
  var vanishedBytes: [UInt8]?
  /// How the last save was checked, and how many there have been.
  var verdict: CheckVerdict?
  var saveCount: Int = 0

  var isUnreadable: Bool { failure?.kind == .unreadable }

  /// Only reading the source again can end its being unreadable.
  mutating func noteSave(endingIn error: StoreError?) {
    if !isUnreadable || error?.kind == .unreadable { failure = error }
  }
}

/// Carries bytes between a working copy and its backend, away from the main thread, without losing either side's.
@MainActor
final class BackendSync {
  /// What one read has found.
  private struct Found: Sendable {
    let bytes: [UInt8]?
    let interruptedVersion: Int?
    let attributes: BackendAttributes

    init(in backend: any Backend) throws(StoreError) {
      bytes = try backend.read()
      interruptedVersion = bytes.flatMap(backend.history.interruptedVersion)
      attributes = backend.attributes
    }
  }

  var backend: any Backend
  var copy: WorkingCopy
  var status: BackendStatus = BackendStatus()
  var historyPolicy: HistoryPolicy?
  var lastGood: LastGoodCopy?
  var watcher: (any BackendWatcher)?
  let queue: DiskQueue = DiskQueue()

  private let writer: BackendWriter = BackendWriter()

  init(backend: any Backend, copy: WorkingCopy) {
    self.backend = backend
    self.copy = copy
  }

  /// Reads at once, unless a job that will find out what the source has is under way.
  func readNow() {
    guard queue.isIdle else { return }
    adopt(Result { () throws(StoreError) in try Found(in: backend) })
    // All is then as if the source had broken a moment later: it has those values, and is not written to.
    if status.isUnreadable, copy.saved == nil, let bytes = lastGood?.read() {
      try? copy.adopt(bytes, isUndoable: false)
    }
  }

  /// `completion` is not called if another program is writing. The watcher reports again when that is over.
  func read(then completion: @escaping @MainActor () -> Void) {
    let eventCount = watcher?.poll().eventCount
    queue.submit { [backend] () throws(StoreError) in
      try Found(in: backend)
    } then: { [weak self] found in
      guard let self, isQuiet(since: eventCount) else { return }
      adopt(found)
      completion()
    }
  }

  /// Writes some changes if the source is still as it was last seen. If not, all edits are replayed over what it has.
  func write(
    _ changes: ChangeSet, modeLimit: mode_t,
    then completion: @escaping @MainActor (Result<SaveOutcome, StoreError>) -> Void
  ) {
    let activity = watcher?.poll()
    guard activity?.isMidWrite != true else { return completion(.success(.mustWait(.writer))) }
    queue.submit { [writer, backend, historyPolicy, old = copy.saved?.bytes] () throws(StoreError) in
      var stages = changes.stages(isSplit: historyPolicy != nil)
      // Taking back the first change must not take away all that the file has started with.
      if old == nil, historyPolicy != nil, !changes.base.bytes.isEmpty {
        stages.insert(WriteRequest.Stage(bytes: changes.base.bytes, keys: []), at: 0)
      }
      var request = WriteRequest(over: old, stages: stages, modeLimit: modeLimit)
      (request.policy, request.format) = (historyPolicy, changes.format)
      let outcome = try writer.write(request, to: backend)
      return (outcome: outcome, found: outcome == .overtaken ? try Found(in: backend) : nil)
    } then: { [self] result in
      if case .success((.written, _)) = result {
        copy.didSave(changes)
        lastGood?.keep(changes.result.bytes)
        (status.failure, status.interruptedVersion) = (nil, nil)
        didWrite()
      } else if case .success((_, let found?)) = result {
        guard isQuiet(since: activity?.eventCount) else { return completion(.success(.mustWait(.writer))) }
        adopt(.success(found))
      }
      completion(result.map(\.outcome))
    }
  }

  /// Writes whatever the source has. With `isUndoable`, that is an undo step.
  func overwrite(
    as planned: WriteRequest, isUndoable: Bool, then completion: @escaping @MainActor (StoreError?) -> Void
  ) {
    var request = planned
    (request.policy, request.format) = (historyPolicy, copy.edited.document.format)
    queue.submit { [writer, backend, request] () throws(StoreError) in
      try writer.overwrite(backend, as: request)
      return try Found(in: backend)
    } then: { [self] result in
      if case .failure(let error) = result { return completion(error) }
      adopt(result, isUndoable: isUndoable)
      status.verdict = nil
      didWrite()
      completion(nil)
    }
  }

  private func didWrite() {
    status.saveCount += 1
    status.vanishedBytes = nil
    status.permissions = backend.attributes.permissions ?? status.permissions
  }

  /// Whether what was read since then is sure to be no half of another program's save.
  private func isQuiet(since eventCount: Int?) -> Bool {
    guard let activity = watcher?.poll() else { return true }
    return !activity.isMidWrite && activity.eventCount == eventCount
  }

  private func adopt(_ result: Result<Found, StoreError>, isUndoable: Bool = false) {
    let found: Found
    do {
      found = try result.get()
    } catch {
      status.failure = error
      if error.isDenial { status.restriction = .cannotRead }
      return
    }
    status.interruptedVersion = found.interruptedVersion
    status.restriction = found.attributes.restriction
    status.permissions = found.attributes.permissions ?? status.permissions
    status.brokenBytes = nil
    let former = copy.saved?.bytes
    // What was saved last is no change from outside, however the source spells it.
    let bytes = former.map(backend.normalized) == found.bytes ? former : found.bytes
    do {
      try copy.adopt(bytes, isUndoable: isUndoable)
    } catch {
      status.failure = StoreError(.unreadable, file: backend.name, error)
      status.brokenBytes = found.bytes
      return
    }
    lastGood?.keep(found.bytes)
    if found.bytes != former { status.vanishedBytes = found.bytes == nil ? former : nil }
    if status.isUnreadable { status.failure = nil }
  }
}
