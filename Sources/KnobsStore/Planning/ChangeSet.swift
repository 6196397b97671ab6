import KnobsDocument

/// What is not saved yet, as changes that can each be saved, held back and taken back by itself.
struct ChangeSet: Sendable {
  /// The steps that touch the same keys.
  struct Change: Equatable, Sendable {
    var keys: [ConfigPath]
    fileprivate var steps: [UnsavedSteps.ID]

    func touches(_ others: [ConfigPath]) -> Bool {
      keys.contains { key in others.contains(where: key.overlaps) }
    }
  }

  /// Each step costs a scan of the file. Past these, a save is one version.
  private static let stepLimit: Int = 1000
  private static let byteLimit: Int = 32 << 20

  let format: ConfigFormat
  let base: DocumentSnapshot
  let steps: [UnsavedSteps.Entry]
  let result: DocumentSnapshot

  var isEmpty: Bool { result.bytes == base.bytes }

  /// In the order in which they were last touched.
  var changes: [Change] {
    var changes: [Change] = []
    for (id, step) in steps {
      let changed = ConfigValue.changedKeys(from: step.before.values, to: step.after.values)
      // A new section must not tie together all the keys that it is given later.
      let keys = changed.filter { step.after.values[$0] != .emptyTable || step.before.values[$0] != nil }
      var change = Change(keys: keys, steps: [id])
      for related in changes where related.touches(keys) {
        change.keys += related.keys
        change.steps += related.steps
      }
      changes.removeAll { $0.touches(keys) }
      change.keys = change.keys.uniqued()
      changes.append(change)
    }
    return changes.isEmpty ? [Change(keys: [], steps: [])] : changes
  }

  /// The same with only some of its changes.
  func keeping(_ changes: [Change]) -> ChangeSet {
    let kept = steps(of: changes)
    guard changes.isEmpty || kept.count < steps.count else { return self }
    let reached = kept.isEmpty ? nil : start.map { Self.replay(kept, on: $0).snapshot }
    return ChangeSet(format: format, base: base, steps: kept, result: reached ?? base)
  }

  /// The part that `isAcceptable` takes, which is as large as can be found.
  ///
  /// A change is tried again once others are in, since it may need them.
  func largestPart(where isAcceptable: (ChangeSet) -> Bool) -> (kept: [Change], rejected: [Change]) {
    var (kept, rest) = ([Change](), changes)
    func keep(_ candidates: [Change]) -> Bool {
      guard isAcceptable(keeping(kept + candidates)) else { return false }
      kept += candidates
      rest.removeAll(where: candidates.contains)
      return true
    }
    while !rest.isEmpty, !keep(rest) {
      let tried = rest
      let keptAlone = tried.filter { keep([$0]) }
      // Those that need each other pass only together, without the one that is wrong.
      guard
        !keptAlone.isEmpty || tried.contains(where: { wrong in tried.count > 2 && keep(tried.filter { $0 != wrong }) })
      else { break }
    }
    return (kept, rest)
  }

  /// The last is the result, and no other holds a value that the result or the base does not.
  func stages(isSplit: Bool) -> [WriteRequest.Stage] {
    var stages: [WriteRequest.Stage] = []
    var reached = base
    for snapshot in (isSplit ? snapshotsOnTheWay() : []) + [result] {
      let keys = ConfigValue.changedKeys(from: reached.values, to: snapshot.values)
      stages.append(WriteRequest.Stage(bytes: snapshot.bytes, changing: keys))
      reached = snapshot
    }
    return stages
  }

  private var start: EditedDocument? {
    (try? ConfigDocument(bytes: base.bytes, format: format)).map { EditedDocument($0) }
  }

  private func steps(of changes: [Change]) -> [UnsavedSteps.Entry] {
    let ids = Set(changes.flatMap(\.steps))
    return steps.filter { ids.contains($0.id) }
  }

  private static func replay(_ steps: [UnsavedSteps.Entry], on edited: EditedDocument) -> EditedDocument {
    steps.reduce(edited) { $0.replaying(from: $1.step.before, to: $1.step.after, tie: .giveUp).edited }
  }

  private func snapshotsOnTheWay() -> [DocumentSnapshot] {
    let cost = steps.count * max(base.bytes.count, result.bytes.count)
    guard (2...Self.stepLimit).contains(steps.count), cost <= Self.byteLimit else { return [] }
    let changes = changes
    guard changes.count > 1, var edited = start else { return [] }
    var snapshots: [DocumentSnapshot] = []
    for change in changes.dropLast() {
      let next = Self.replay(steps(of: [change]), on: edited)
      guard isOnTheWay(next.values, from: edited.values) else { continue }
      edited = next
      snapshots.append(next.snapshot)
    }
    return snapshots
  }

  private func isOnTheWay(_ values: ConfigValue, from earlier: ConfigValue) -> Bool {
    guard values != earlier, values != result.values else { return false }
    let changed = ConfigValue.changedKeys(from: earlier, to: values)
    return changed.allSatisfy { values[$0] == result.values[$0] }
  }
}
