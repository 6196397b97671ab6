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
    var previous: History.Version
    do {
      previous = try keep(save.old, in: history)
    } catch {
      throw file.error(.historyUnwritable(error))
    }
    let outcome = try replace(as: save, history: history)
    guard outcome == .written else { return outcome }
    do {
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
        let plain = Save(over: save.old, stages: save.stages.suffix(1), modeLimit: save.modeLimit)
        return try proxy.write(plain, format: nil, policy: nil)
      }
    }
    let replacement: FileReplacement
    let outcome: FileReplacement.Outcome
    do {
      let isPrivate = file.isPrivate && save.old == nil
      replacement = FileReplacement(
        of: try ResolvedPath(file.path).target, modeLimit: isPrivate ? Permissions.ownerOnly : save.modeLimit)
      outcome = try replace(as: save, through: replacement, history: history)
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

  private func replace(as save: Save, through replacement: FileReplacement, history: History)
    throws(SystemError) -> FileReplacement.Outcome
  {
    guard save.old != nil else {
      return try replacement.create(save.new ?? [], like: history.lastPermissions) { holds(nil) }
    }
    if file.access.isOrdinary { try replacement.requireWritable() }
    if let new = save.new { return try replacement.byRenaming(to: new) { holds(save.old) } }
    guard holds(save.old) else { return .overtaken }
    try replacement.remove()
    return .replaced
  }

  private func overwrite(as save: Save, through replacement: FileReplacement) throws(StoreError) -> SaveOutcome {
    guard holds(save.old) else { return .overtaken }
    do {
      try replacement.inPlace(save.new ?? [], replacing: save.old ?? [])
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
      copy = try keep(old, in: history).number
      try history.beginOverwriting(version: copy, with: save.new ?? [])
    } catch {
      throw file.error(.historyUnwritable(error))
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
      return try file.read() == bytes && !OtherWriters.areAtWork(on: file.realPath)
    } catch {
      return false
    }
  }

  /// The version that has `bytes`. If the latest does not, someone else has changed the file, and that is one too.
  private func keep(_ bytes: [UInt8]?, in history: History) throws(SystemError) -> History.Version {
    let last = history.numbers.last
    let latest = last.flatMap { try? history.read($0) }
    let permissions = Permissions(of: file.path)
    var version: History.Version
    if let latest, latest.version.isAbsent == (bytes == nil), latest.bytes == bytes ?? [] {
      // A text that was private once stays so in the history.
      let limit = latest.version.modeLimit
      guard let permissions, permissions != latest.version.permissions, permissions.modeLimit & ~limit == 0 else {
        return latest.version
      }
      version = latest.version
    } else {
      var status = stat()
      let time = stat(file.path, &status) == 0 ? status.st_mtim.tv_sec : Time.now
      let keys = latest.map { changedKeys(from: $0.bytes, to: bytes ?? []) } ?? []
      let names = Save.Stage(bytes: bytes, changing: keys).keys
      version = History.Version(number: (last ?? 0) + 1, time: time, keys: names, isAbsent: bytes == nil)
    }
    version.permissions = permissions
    try history.write(version, bytes: bytes ?? [])
    return version
  }

  private mutating func record(
    _ stage: Save.Stage, restoring restored: Int?, after previous: History.Version, in history: History
  ) throws(SystemError) -> History.Version {
    let now = Time.now
    var number = (history.numbers.last ?? 0) + 1
    var start = now
    if let burst, burst.version == previous, restored == nil, burst.continues(with: stage.keys, at: now) {
      number = burst.version.number
      start = burst.start
    }
    let version = History.Version(
      number: number, time: now, author: policy?.author, keys: stage.keys, restored: restored,
      isAbsent: stage.bytes == nil, permissions: Permissions(of: file.path))
    try history.write(version, bytes: stage.bytes ?? [])
    // A restoring stands by itself.
    burst = restored == nil ? Burst(version: version, start: start) : nil
    return version
  }
}
