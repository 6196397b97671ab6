import Glibc
import KnobsDocument
import KnobsGLib

/// Under whose name a file's history is kept, and how much of it.
package struct HistoryPolicy: Equatable, Sendable {
  package static let versionCounts: ClosedRange<Int> = 1...1000

  private let chosenAuthor: String?
  let versionsToKeep: Int

  /// Without an `author`, the name is that of the user's account.
  package init(author: String?, versionsToKeep: Int) {
    chosenAuthor = author
    self.versionsToKeep = versionsToKeep
  }

  /// Only a save asks, because looking up an account may go over the network.
  var author: String { chosenAuthor ?? Environment.accountName }
}

/// Writes a file, and its history around that. The caller holds the file's lock.
struct Recorder: Sendable {
  /// Saves of one setting that follow each other closely, and so count as one version.
  private struct Burst {
    private static let longestGap: Int = 5
    private static let longestRun: Int = 60

    let version: History.Version
    let start: Int

    func continues(with keys: [String], at time: Int) -> Bool {
      guard keys == version.keys else { return false }
      return time - version.time <= Self.longestGap && time - start < Self.longestRun
    }
  }

  var file: ConfigFile
  var format: ConfigFormat?

  /// Without one, a version is kept only for as long as a save in place needs it.
  var policy: HistoryPolicy?

  private var burst: Burst?

  init(file: ConfigFile, format: ConfigFormat?) {
    self.file = file
    self.format = format
  }

  mutating func write(_ save: Save) throws(StoreError) -> SaveOutcome {
    if let keeper = file.historyKeeper {
      return try keeper.write(save, format: format?.name, policy: policy)
    }
    let history = History(of: file)
    guard let policy else { return try replace(as: save, history: history) }
    let found = Result { () throws(SystemError) in try keep(save.old, in: history) }
    let outcome = try replace(as: save, history: history)
    guard outcome == .written else { return outcome }
    do {
      var previous = try found.get()
      for stage in save.stages {
        previous = try record(stage, restoring: save.restored, after: previous, in: history)
      }
      history.prune(keeping: max(2, policy.versionsToKeep))
    } catch {
      printError(file.error(.historyNotKept(error)).description)
    }
    return .written
  }

  func changedKeys(from old: [UInt8], to new: [UInt8]) -> [ConfigPath] {
    guard let format,
      let before = try? ConfigDocument(bytes: old, format: format).value,
      let after = try? ConfigDocument(bytes: new, format: format).value
    else { return [] }
    return ConfigValue.changedKeys(from: before, to: after)
  }

  private func replace(as save: Save, history: History) throws(StoreError) -> SaveOutcome {
    if let proxy = file.proxy {
      // There is no telling from here whether it will write in place.
      return try withCopy(for: save, in: history) { () throws(StoreError) in
        let plain = Save(over: save.old, stages: save.stages.suffix(1))
        return try proxy.write(plain, format: nil, policy: nil)
      }
    }
    let replacement: FileReplacement
    let outcome: FileReplacement.Outcome
    do {
      replacement = FileReplacement(of: try ResolvedPath(file.path).target)
      if save.old != nil, file.access.isOrdinary { try replacement.requireWritable() }
      let isPrivate = file.isPrivate || (save.old == nil && history.wasPrivate)
      outcome = try replacement.byRenaming(to: save.new, exists: save.old != nil, isPrivate: isPrivate) {
        holds(save.old)
      }
    } catch {
      throw file.error(saving: error)
    }
    switch outcome {
    case .overtaken:
      return .overtaken
    case .replaced:
      history.endOverwriting()
      return .written
    case .mustBeInPlace:
      return try withCopy(for: save, in: history) { () throws(StoreError) in
        try overwrite(as: save, through: replacement)
      }
    }
  }

  private func overwrite(as save: Save, through replacement: FileReplacement) throws(StoreError) -> SaveOutcome {
    guard holds(save.old) else { return .overtaken }
    do {
      try replacement.inPlace(save.new, replacing: save.old ?? [])
      return .written
    } catch {
      throw file.error(saving: error)
    }
  }

  /// A save in place can be cut off halfway, so it starts only when the history has the old bytes and says so.
  private func withCopy(for save: Save, in history: History, _ write: () throws(StoreError) -> SaveOutcome)
    throws(StoreError) -> SaveOutcome
  {
    guard let old = save.old else { return try write() }
    let earlier = history.numbers
    let copy: Int
    do {
      copy = try keep(old, in: history)?.number ?? 0
      try history.beginOverwriting(version: copy, with: save.new)
    } catch {
      throw file.error(.noRoomForCopy(error))
    }
    let outcome: SaveOutcome
    do {
      outcome = try write()
    } catch {
      // A proxy that has failed may not be there to ask.
      let present = try? ConfigFile(file.path).read()
      if present == old || present == save.new { history.endOverwriting() }
      throw error
    }
    history.endOverwriting()
    if policy == nil, !earlier.contains(copy) { history.remove(copy) }
    return outcome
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
    let names = Save.Stage(bytes: bytes, changing: keys).keys
    let version = History.Version(number: (last ?? 0) + 1, time: time, keys: names)
    try history.write(version, bytes: bytes)
    return version
  }

  private mutating func record(
    _ stage: Save.Stage, restoring restored: Int?, after previous: History.Version?, in history: History
  ) throws(SystemError) -> History.Version {
    let now = Time.now
    var number = (history.numbers.last ?? 0) + 1
    var start = now
    if let burst, burst.version == previous, restored == nil, burst.continues(with: stage.keys, at: now) {
      number = burst.version.number
      start = burst.start
    }
    let version = History.Version(
      number: number, time: now, author: policy?.author, keys: stage.keys, restored: restored)
    try history.write(version, bytes: stage.bytes)
    // The first version is the file as it was first seen, and a restoring stands by itself.
    let mayContinue = restored == nil && number > 1
    burst = mayContinue ? Burst(version: version, start: start) : nil
    return version
  }
}
