import Glibc
import KnobsDocument
import KnobsGLib

/// Writes to a source that is still as it was last seen, and has its history recorded around that. Any thread may.
package struct BackendWriter: Sendable {
  /// How long a command waits for another process's lock.
  static let patience: Duration = .seconds(10)

  private let recorder: HistoryRecorder = HistoryRecorder()

  package init() {}

  package func write(_ request: WriteRequest, to backend: any Backend) throws(StoreError) -> SaveOutcome {
    guard request.new?.count ?? 0 <= ConfigFile.sizeLimit else { throw backend.error(.tooLargeToSave) }
    return try backend.whileLocked(for: request) { () throws(StoreError) in
      let stored = request.normalized(by: backend)
      guard try backend.read() == stored.old else { return .overtaken }
      guard let policy = request.policy, backend.ownHistory == nil else { return try backend.write(request) }
      let previous = try HistoryRecorder.recordPresent(stored.old, of: backend, in: request.format)
      let outcome = try backend.write(request)
      if outcome == .written { recorder.record(stored, after: previous, of: backend, under: policy) }
      return outcome
    }
  }

  /// Writes the new bytes of `request` whatever the source has, even if that cannot be parsed.
  func overwrite(_ backend: any Backend, as request: WriteRequest) throws(StoreError) {
    let stopwatch = Stopwatch()
    var attempt = request
    while case let present = try backend.read(), present != request.new.map(backend.normalized) {
      attempt.old = present
      attempt.stages = [WriteRequest.Stage(bytes: request.new, replacing: present, in: request.format)]
      var currentWait = SaveWaitReason.writer
      switch try write(attempt, to: backend) {
      case .written: return
      case .overtaken: break
      case .mustWait(let wait): currentWait = wait
      }
      guard stopwatch.elapsed < Self.patience else { throw backend.error(currentWait.error) }
      usleep(10_000)
    }
  }
}
