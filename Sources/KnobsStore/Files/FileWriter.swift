import KnobsDocument
import KnobsGLib

/// Writes one file under its folder's lock, and its history around that. It deals in bytes, on whichever thread.
struct FileWriter: Sendable {
  enum Outcome: Sendable {
    case written
    /// Another program has changed the file, so nothing was written.
    case changed(FileVersion)
    case locked
  }

  /// How long a command waits for another process's lock.
  static let patience: Duration = .seconds(10)

  var recorder: Recorder
  private let file: ConfigFile

  init(file: ConfigFile, format: ConfigFormat?) {
    self.file = file
    recorder = Recorder(file: file, format: format)
  }

  /// Writes `new`, provided that the file is still `old`. It waits only a moment for the lock, and is then asked again.
  mutating func write(_ new: Snapshot, over old: Snapshot?) throws(StoreError) -> Outcome {
    guard new.bytes.count <= ConfigFile.sizeLimit else { throw file.error(.tooLargeToSave) }
    guard let lock = try FolderLock(around: file, patience: .milliseconds(100)) else { return .locked }
    defer { withExtendedLifetime(lock) {} }
    let change = Recorder.Change(
      keys: ConfigValue.changedKeys(from: old?.values ?? .emptyTable, to: new.values))
    if try file.read() == old?.bytes, try recorder.write(new.bytes, replacing: old?.bytes, as: change) {
      return .written
    }
    return .changed(try FileVersion(of: file))
  }

  /// Writes `bytes` whatever the file has, even if that cannot be understood.
  mutating func overwrite(with bytes: [UInt8], restoring version: Int?) throws(StoreError) {
    guard let lock = try FolderLock(around: file, patience: Self.patience) else {
      throw file.error(.locked(folder: file.realPath.folder))
    }
    defer { withExtendedLifetime(lock) {} }
    let stopwatch = Stopwatch()
    while case let present = try file.read(), present != bytes {
      let keys = recorder.changedKeys(from: present ?? [], to: bytes)
      let change = Recorder.Change(keys: keys, restored: version)
      if try recorder.write(bytes, replacing: present, as: change) { return }
      guard stopwatch.elapsed < Self.patience else { throw file.error(.beingWritten) }
    }
  }
}
