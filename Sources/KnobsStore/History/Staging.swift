import KnobsDocument

/// Splits what is saved at once into a stage for each setting, so that each can be taken back by itself.
struct Staging: Sendable {
  /// The steps that touch the same keys, by their places among all steps.
  private struct Group {
    var keys: [ConfigPath]
    var places: [Int]

    func touches(_ others: [ConfigPath]) -> Bool {
      keys.contains { key in others.contains(where: key.overlaps) }
    }
  }

  /// Each step costs a scan of the file. Past these, a save is one version.
  private static let stepLimit: Int = 1000
  private static let byteLimit: Int = 32 << 20

  let format: ConfigFormat
  let base: Snapshot
  let steps: [EditStep]
  let result: Snapshot

  /// The last is the result, and no other holds a value that the result or the base does not.
  func stages(isSplit: Bool) -> [Save.Stage] {
    var stages: [Save.Stage] = []
    var reached = base
    for snapshot in (isSplit ? snapshotsOnTheWay() : []) + [result] {
      let keys = ConfigValue.changedKeys(from: reached.values, to: snapshot.values)
      stages.append(Save.Stage(bytes: snapshot.bytes, changing: keys))
      reached = snapshot
    }
    return stages
  }

  private func snapshotsOnTheWay() -> [Snapshot] {
    let cost = steps.count * max(base.bytes.count, result.bytes.count)
    guard (2...Self.stepLimit).contains(steps.count), cost <= Self.byteLimit else { return [] }
    let groups = groups
    guard groups.count > 1, let start = try? ConfigDocument(bytes: base.bytes, format: format) else {
      return []
    }
    var draft = Draft(start)
    var snapshots: [Snapshot] = []
    for group in groups.dropLast() {
      let next = group.places.sorted().reduce(draft) { draft, place in
        draft.replaying(from: steps[place].before, to: steps[place].after, tie: .giveUp).draft
      }
      guard isOnTheWay(next.values, from: draft.values) else { continue }
      draft = next
      snapshots.append(next.snapshot)
    }
    return snapshots
  }

  private func isOnTheWay(_ values: ConfigValue, from earlier: ConfigValue) -> Bool {
    guard values != earlier, values != result.values else { return false }
    let changed = ConfigValue.changedKeys(from: earlier, to: values)
    return changed.allSatisfy { values[$0] == result.values[$0] }
  }

  /// In the order in which they were last touched.
  private var groups: [Group] {
    var groups: [Group] = []
    for (place, step) in steps.enumerated() {
      let changed = ConfigValue.changedKeys(from: step.before.values, to: step.after.values)
      // A new section must not tie together all the keys that it is given later.
      let keys = changed.filter { step.after.values[$0] != .emptyTable || step.before.values[$0] != nil }
      var group = Group(keys: keys, places: [place])
      for related in groups where related.touches(keys) {
        group.keys += related.keys
        group.places += related.places
      }
      groups.removeAll { $0.touches(keys) }
      group.keys = group.keys.withoutRepeats()
      groups.append(group)
    }
    return groups
  }
}
