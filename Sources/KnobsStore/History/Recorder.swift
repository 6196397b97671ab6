import Glibc
import KnobsDocument

/// Writes a file, and its history around that. The caller holds the file's lock.
package struct Recorder {
  package struct Policy: Equatable {
    package let author: String
    package let versionsToKeep: Int

    package init(author: String, versionsToKeep: Int) {
      self.author = author
      self.versionsToKeep = versionsToKeep
    }
  }

  /// Saves count as one version while they come within this many seconds of each other, for a minute at most.
  private static let burstGap: Int = 5
  private static let burstLength: Int = 60
  private static let keyLimit: Int = 100

  /// Without one, a version is kept only for as long as a save in place needs it.
  package var policy: Policy?

  private let file: ConfigFile
  private let format: ConfigFormat?
  private var burst: (version: History.Version, start: Int)?

  init(file: ConfigFile, format: ConfigFormat?) {
    self.file = file
    self.format = format
  }

  /// Replaces `old`, the file's present bytes, by `new`, which differs from it in `keys` or is version `restored`.
  mutating func write(_ new: [UInt8], replacing old: [UInt8]?, keys: [ConfigPath], restored: Int? = nil)
    throws(StoreError)
  {
    let history = History(of: file)
    var kept: Result<History.Version?, SystemError> = .success(nil)
    func keepOld() {
      kept = Result { () throws(SystemError) in try old.map { (old) throws(SystemError) in try keep(old, in: history) }
      }
    }
    var earlier: Int?
    if policy != nil { keepOld() } else { earlier = history.numbers.last ?? 0 }
    do throws(SystemError) {
      try FileReplacement(of: ResolvedPath(file.path).target).write(new, replacing: old) { () throws(SystemError) in
        if policy == nil { keepOld() }
        do throws(SystemError) {
          try history.beginOverwriting(version: kept.get()?.number ?? 0, with: new)
        } catch {
          throw SystemError(
            error.code,
            whileDoing: "the file can only be written in place, and no copy of it can be kept in \(StateFolder.path)")
        }
      }
    } catch {
      if let old, (try? file.read()) == old, history.interruptedVersion(of: old) == nil { history.endOverwriting() }
      throw file.failure(error)
    }
    history.endOverwriting()
    guard let policy else {
      if let copy = try? kept.get(), copy.number > earlier ?? .max { history.remove(copy.number) }
      return
    }
    do throws(SystemError) {
      try record(new, after: kept.get(), keys: keys, restored: restored, in: history)
      history.prune(keeping: max(2, policy.versionsToKeep))
    } catch {
      printError("\(file.name): saved, but its history cannot be kept in \(StateFolder.path): \(error)")
    }
  }

  /// The version that has `bytes`. If the latest does not, someone else has changed the file, and that is one too.
  private func keep(_ bytes: [UInt8], in history: History) throws(SystemError) -> History.Version {
    let last = history.numbers.last
    let latest = last.flatMap { try? history.read($0) }
    if let latest, latest.bytes == bytes { return latest.version }
    var status = stat()
    let time = stat(file.path, &status) == 0 ? status.st_mtim.tv_sec : Glibc.time(nil)
    let keys = latest.map { changedKeys(from: $0.bytes, to: bytes) } ?? []
    let version = History.Version(number: (last ?? 0) + 1, time: time, author: nil, keys: Self.names(of: keys))
    try history.write(version, bytes: bytes)
    return version
  }

  private mutating func record(
    _ bytes: [UInt8], after previous: History.Version?, keys: [ConfigPath], restored: Int?, in history: History
  )
    throws(SystemError)
  {
    let now = time(nil)
    var version = History.Version(
      number: (history.numbers.last ?? 0) + 1, time: now, author: policy?.author, keys: Self.names(of: keys),
      restored: restored)
    var start = now
    if let burst, burst.version == previous, restored == nil, now - burst.version.time <= Self.burstGap,
      now - burst.start < Self.burstLength
    {
      let keys = burst.version.keys + version.keys.filter { !burst.version.keys.contains($0) }
      (version, start) = (burst.version, burst.start)
      (version.time, version.keys) = (now, Array(keys.prefix(Self.keyLimit)))
    }
    try history.write(version, bytes: bytes)
    burst = restored == nil && version.number > 1 ? (version, start) : nil
  }

  func changedKeys(from old: [UInt8], to new: [UInt8]) -> [ConfigPath] {
    let values = [old, new].compactMap { bytes in format.flatMap { try? ConfigDocument(bytes: bytes, format: $0).value }
    }
    return values.count == 2 ? ConfigValue.changedKeys(from: values[0], to: values[1]) : []
  }

  private static func names(of keys: [ConfigPath]) -> [String] {
    keys.prefix(keyLimit).map { String($0.description.prefix(200)) }
  }
}
