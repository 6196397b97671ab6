import Glibc
import KnobsDocument
import KnobsGLib

/// Writes to a source that is still as it was last seen, and has its history recorded around that. Any thread may.
package struct Writer: Sendable {
  /// How long a command waits for another process's lock.
  static let patience: Duration = .seconds(10)

  private let recorder: HistoryRecorder = HistoryRecorder()

  package init() {}

  package func write(_ save: Save, to backend: any Backend) throws(StoreError) -> SaveOutcome {
    guard save.new?.count ?? 0 <= ConfigFile.sizeLimit else { throw backend.error(.tooLargeToSave) }
    return try backend.whileLocked(for: save) { () throws(StoreError) in
      guard try backend.read() == save.old else { return .overtaken }
      guard let policy = save.policy, backend.ownHistory == nil else { return try backend.write(save) }
      let previous = try HistoryRecorder.recordPresent(save.old, of: backend, in: save.format)
      let outcome = try backend.write(save)
      if outcome == .written { recorder.record(save, after: previous, of: backend, under: policy) }
      return outcome
    }
  }

  /// Writes the new bytes of `save` whatever the source has, even if that cannot be parsed.
  func overwrite(_ backend: any Backend, as save: Save) throws(StoreError) {
    let stopwatch = Stopwatch()
    var attempt = save
    while case let present = try backend.read(), present != save.new {
      attempt.old = present
      attempt.stages = [Save.Stage(bytes: save.new, replacing: present, in: save.format)]
      var obstacle = SaveWait.writer
      switch try write(attempt, to: backend) {
      case .written: return
      case .overtaken: break
      case .mustWait(let wait): obstacle = wait
      }
      guard stopwatch.elapsed < Self.patience else { throw backend.error(obstacle.fault) }
      usleep(10_000)
    }
  }
}
