import KnobsDocument

/// A three-way merge of the files of a struct, by item and by field.
struct StructMerge {
  private(set) var edits: [ConfigEdit] = []
  private(set) var conflicts: [Conflict] = []

  private let layout: StructLayout

  /// Whether my side takes a step back. It then removes what the step has added, even if they have changed that since.
  private let isUndo: Bool

  init(base: ConfigValue, mine: ConfigValue, theirs: ConfigValue, layout: StructLayout, isUndo: Bool) {
    self.layout = layout
    self.isUndo = isUndo
    visit(.root, base: base, mine: mine, theirs: theirs)
  }

  /// `path` is the place in theirs.
  private mutating func visit(_ path: ConfigPath, base: ConfigValue?, mine: ConfigValue?, theirs: ConfigValue?) {
    guard mine != base, mine != theirs else { return }
    guard theirs != base else {
      edits += ConfigValue.edits(from: base, to: mine, at: path)
      return
    }
    let absent = layout.valueIfAbsent(at: path) ?? (path.isInItem && theirs?.list != nil ? .list([]) : nil)
    let (editCount, conflictCount) = (edits.count, conflicts.count)
    switch (base ?? absent, mine ?? absent, theirs ?? absent) {
    case (.list(let old)?, .list(let new)?, .list(let others)?):
      mergeItems(at: path, base: old, mine: new, theirs: others)
    case (.table(let old)?, .table(let new)?, .table(let others)?) where !Self.areOtherCases(old, new, others):
      for key in new.keys + old.keys.filter({ new[$0] == nil }) {
        visit(path.appending(.key(key)), base: old[key], mine: new[key], theirs: others[key])
      }
    case (let old?, _, let others?)
    where isUndo && !old.isScalar && old.type == others.type && Self.isSameCase(old, others):
      return edits.append(mine.map { .set(path, $0) } ?? .remove(path))
    default:
      return conflicts.append(Conflict(path: path, mine: mine, theirs: theirs))
    }
    if theirs == nil, let absent, absent != .emptyTable, edits.count > editCount {
      edits.insert(.set(path, absent), at: editCount)
    }
    // An index would not go on meaning the same item while a conflict waits.
    guard !isUndo, conflicts.count > conflictCount, (theirs ?? absent)?.list != nil else { return }
    edits.removeSubrange(editCount...)
    conflicts.replaceSubrange(conflictCount..., with: [Conflict(path: path, mine: mine, theirs: theirs)])
  }

  private mutating func mergeItems(at path: ConfigPath, base: [ConfigValue], mine: [ConfigValue], theirs: [ConfigValue])
  {
    let list = ListMerge(base: base, mine: mine, theirs: theirs, idKey: layout.idKeys[path.shape])
    if list.changesRemovedItem || (list.removesChangedItem && !isUndo) {
      conflicts.append(Conflict(path: path, mine: .list(mine), theirs: .list(theirs)))
    }
    for item in list.commonItems {
      visit(
        path.appending(.index(item.theirs)), base: base[item.base], mine: mine[item.mine], theirs: theirs[item.theirs])
    }
    edits += list.rearrangement(at: path)
  }

  /// A table of one table is how an enum is coded, and it has no room for a second case.
  private static func areOtherCases(_ tables: ConfigTable...) -> Bool {
    tables.allSatisfy { $0.count == 1 && $0.values[0].table != nil } && Set(tables.map(\.keys)).count > 1
  }

  private static func isSameCase(_ one: ConfigValue, _ other: ConfigValue) -> Bool {
    guard let one = one.table, let other = other.table else { return true }
    return !areOtherCases(one, other)
  }
}
