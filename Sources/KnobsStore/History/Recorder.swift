import Glibc
import KnobsDocument
import KnobsGLib

/// Under whose name a file's history is kept, and how much of it.
package struct HistoryPolicy: Equatable, Sendable {
  let author: String
  let versionsToKeep: Int

  package init(author: String, versionsToKeep: Int) {
    self.author = author
    self.versionsToKeep = versionsToKeep
  }
}

/// Writes a file, and its history around that. The caller holds the file's lock.
struct Recorder: Sendable {
  /// What the history says about a save.
  struct Change {
    let keys: [ConfigPath]
    var restored: Int?
  }

  /// Saves that follow each other closely, and so count as one version.
  private struct Burst {
    private static let longestGap: Int = 5
    private static let longestRun: Int = 60

    let version: History.Version
    let start: Int

    func continues(at time: Int) -> Bool {
      time - version.time <= Self.longestGap && time - start < Self.longestRun
    }
  }

  private static let keyLimit: Int = 100

  /// Without one, a version is kept only for as long as a save in place needs it.
  var policy: HistoryPolicy?

  private let file: ConfigFile
  private let format: ConfigFormat?
  private var burst: Burst?

  init(file: ConfigFile, format: ConfigFormat?) {
    self.file = file
    self.format = format
  }

  /// Replaces `old`, the file's present bytes, by `new`. Returns false if another program changed the file first.
  mutating func write(_ new: [UInt8], replacing old: [UInt8]?, as change: Change) throws(StoreError) -> Bool {
    let history = History(of: file)
    guard let policy else { return try replace(old, with: new, history: history) }
    let previous = Result { () throws(SystemError) in try keep(old, in: history) }
    guard try replace(old, with: new, history: history) else { return false }
    do {
      try record(new, as: change, after: previous.get(), in: history)
      history.prune(keeping: max(2, policy.versionsToKeep))
    } catch {
      printError(file.error(.historyNotKept(error)).description)
    }
    return true
  }

  func changedKeys(from old: [UInt8], to new: [UInt8]) -> [ConfigPath] {
    guard let format,
      let before = try? ConfigDocument(bytes: old, format: format).value,
      let after = try? ConfigDocument(bytes: new, format: format).value
    else { return [] }
    return ConfigValue.changedKeys(from: before, to: after)
  }

  private func replace(_ old: [UInt8]?, with new: [UInt8], history: History) throws(StoreError) -> Bool {
    let replacement: FileReplacement
    let outcome: FileReplacement.Outcome
    do {
      replacement = FileReplacement(of: try ResolvedPath(file.path).target)
      outcome = try replacement.byRenaming(to: new, exists: old != nil, isPrivate: file.isPrivate) { holds(old) }
    } catch {
      throw file.error(saving: error)
    }
    switch outcome {
    case .overtaken:
      return false
    case .replaced:
      history.endOverwriting()
      return true
    case .mustBeInPlace:
      return try overwrite(old ?? [], with: new, through: replacement, history: history)
    }
  }

  /// A save in place can be cut off halfway, so it starts only when the history has the old bytes and says so.
  private func overwrite(_ old: [UInt8], with new: [UInt8], through replacement: FileReplacement, history: History)
    throws(StoreError) -> Bool
  {
    let earlier = history.numbers
    let copy: Int
    do {
      copy = try keep(old, in: history)?.number ?? 0
      try history.beginOverwriting(version: copy, with: new)
    } catch {
      throw file.error(.noRoomForCopy(error))
    }
    let isStillOld = holds(old)
    do {
      if isStillOld { try replacement.inPlace(new, replacing: old) }
    } catch {
      if holds(old) { history.endOverwriting() }
      throw file.error(saving: error)
    }
    history.endOverwriting()
    if policy == nil, !earlier.contains(copy) { history.remove(copy) }
    return isStillOld
  }

  private func holds(_ bytes: [UInt8]?) -> Bool {
    do {
      return try file.read() == bytes
    } catch {
      return false
    }
  }

  /// The version that has `bytes`. If the latest does not, someone else has changed the file, and that is one too.
  private func keep(_ bytes: [UInt8]?, in history: History) throws(SystemError) -> History.Version? {
    guard let bytes else { return nil }
    let last = history.numbers.last
    let latest = last.flatMap { try? history.read($0) }
    if let latest, latest.bytes == bytes { return latest.version }
    var status = stat()
    let time = stat(file.path, &status) == 0 ? status.st_mtim.tv_sec : Time.now
    let keys = latest.map { changedKeys(from: $0.bytes, to: bytes) } ?? []
    let version = History.Version(number: (last ?? 0) + 1, time: time, keys: Self.names(of: keys))
    try history.write(version, bytes: bytes)
    return version
  }

  private mutating func record(
    _ bytes: [UInt8], as change: Change, after previous: History.Version?, in history: History
  )
    throws(SystemError)
  {
    let now = Time.now
    var number = (history.numbers.last ?? 0) + 1
    var keys = Self.names(of: change.keys)
    var start = now
    if let burst, burst.version == previous, change.restored == nil, burst.continues(at: now) {
      number = burst.version.number
      keys = Array((burst.version.keys + keys).withoutRepeats().prefix(Self.keyLimit))
      start = burst.start
    }
    let version = History.Version(
      number: number, time: now, author: policy?.author, keys: keys, restored: change.restored)
    try history.write(version, bytes: bytes)
    // The first version is the file as it was first seen, and a restoring stands by itself.
    let mayContinue = change.restored == nil && number > 1
    burst = mayContinue ? Burst(version: version, start: start) : nil
  }

  private static func names(of keys: [ConfigPath]) -> [String] {
    keys.prefix(keyLimit).map { String($0.description.prefix(200)) }
  }
}
