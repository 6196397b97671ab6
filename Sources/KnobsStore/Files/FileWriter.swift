import KnobsDocument
import KnobsGLib

/// Writes one file under its folder's lock, and its history around that. It deals in bytes, on whichever thread.
package struct FileWriter: Sendable {
  /// How long a command waits for another process's lock.
  static let patience: Duration = .seconds(10)

  var recorder: Recorder

  package init(file: ConfigFile, format: ConfigFormat?) {
    recorder = Recorder(file: file, format: format)
  }

  private var file: ConfigFile { recorder.file }

  /// Without a policy, no history is kept. `format` tells which keys another program has changed.
  package mutating func keepHistory(as policy: HistoryPolicy?, in format: ConfigFormat?) {
    recorder.policy = policy
    recorder.format = format
  }

  /// Writes, provided that the file is still as it was. It waits only a moment for the lock, and is then asked again.
  package mutating func write(_ save: Save) throws(StoreError) -> SaveOutcome {
    guard save.new.count <= ConfigFile.sizeLimit else { throw file.error(.tooLargeToSave) }
    var lock: FolderLock?
    // A proxy takes the lock itself.
    if file.proxy == nil {
      lock = try FolderLock(around: file, patience: .milliseconds(100))
      if lock == nil { return .locked }
    }
    defer { withExtendedLifetime(lock) {} }
    guard try file.read() == save.old else { return .overtaken }
    return try recorder.write(save)
  }

  /// Writes `bytes` whatever the file has, even if that cannot be understood.
  mutating func overwrite(with bytes: [UInt8], restoring version: Int?) throws(StoreError) {
    let stopwatch = Stopwatch()
    while case let present = try file.read(), present != bytes {
      let keys = recorder.changedKeys(from: present ?? [], to: bytes)
      let stage = Save.Stage(bytes: bytes, changing: keys)
      let outcome = try write(Save(over: present, stages: [stage], restored: version))
      if outcome == .written { return }
      guard stopwatch.elapsed < Self.patience else {
        throw file.error(outcome == .locked ? .locked(folder: file.realPath.folder) : .beingWritten)
      }
    }
  }
}
