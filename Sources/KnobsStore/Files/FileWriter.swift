import Glibc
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
    guard save.new?.count ?? 0 <= ConfigFile.sizeLimit else { throw file.error(.tooLargeToSave) }
    // A proxy takes the locks itself.
    guard file.proxy == nil else { return try writeIfUnchanged(save) }
    let target = file.realPath
    let isPrivate = file.isPrivate || save.modeLimit & S_IROTH == 0
    guard let lock = try FolderLock(around: file, isPrivate: isPrivate, patience: .milliseconds(100)) else {
      return .mustWait(.lock(folder: target.folder))
    }
    defer { withExtendedLifetime(lock) {} }
    guard !OtherWriters.areAtWork(on: target) else { return .mustWait(.writer) }
    guard let suffix = file.lockSuffix else { return try writeIfUnchanged(save) }
    return try Interruption.deferred { () throws(StoreError) in
      guard let lockFile = LockFile(at: target + suffix) else { return .mustWait(.lockFile(path: target + suffix)) }
      defer { withExtendedLifetime(lockFile) {} }
      return try writeIfUnchanged(save)
    }
  }

  /// Writes `bytes` whatever the file has, even if that cannot be understood. Nil removes the file.
  mutating func overwrite(with bytes: [UInt8]?, restoring version: Int?, modeLimit: mode_t = Permissions.noLimit)
    throws(StoreError)
  {
    let stopwatch = Stopwatch()
    while case let present = try file.read(), present != bytes {
      let keys = recorder.changedKeys(from: present ?? [], to: bytes ?? [])
      let stage = Save.Stage(bytes: bytes, changing: keys)
      var obstacle = SaveWait.writer
      switch try write(Save(over: present, stages: [stage], restored: version, modeLimit: modeLimit)) {
      case .written: return
      case .overtaken: break
      case .mustWait(let wait): obstacle = wait
      }
      guard stopwatch.elapsed < Self.patience else { throw file.error(obstacle.fault) }
      usleep(10_000)
    }
  }

  private mutating func writeIfUnchanged(_ save: Save) throws(StoreError) -> SaveOutcome {
    try file.read() == save.old ? try recorder.write(save) : .overtaken
  }
}
