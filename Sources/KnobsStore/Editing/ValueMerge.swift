import KnobsDocument

/// A key that the user and another program changed differently. Nil is an absent key.
package struct Conflict: Equatable {
  package let path: ConfigPath
  package let mine: ConfigValue?
  package let theirs: ConfigValue?

  var myEdit: ConfigEdit { mine.map { .set(path, $0) } ?? .remove(path) }
}

/// A three-way merge of trees: the edits that carry my changes over to their version.
///
/// A change to an item follows that item, if it can be told from the others and is still as it was. Otherwise a list
/// counts as one value, so that an edit is never replayed at an index that has come to mean another item.
struct ValueMerge {
  private static let followedItemLimit: Int = 50

  private(set) var edits: [ConfigEdit] = []
  private(set) var conflicts: [Conflict] = []

  /// With the `layout` of a struct, more can be told apart.
  init(base: ConfigValue, mine: ConfigValue, theirs: ConfigValue, layout: StructLayout? = nil, isUndo: Bool = false) {
    if let layout {
      let merge = StructMerge(base: base, mine: mine, theirs: theirs, layout: layout, isUndo: isUndo)
      (edits, conflicts) = (merge.edits, merge.conflicts)
    } else {
      visit(.root, base: base, mine: mine, theirs: theirs)
    }
  }

  private mutating func visit(_ path: ConfigPath, base: ConfigValue?, mine: ConfigValue?, theirs: ConfigValue?) {
    guard mine != base, mine != theirs else { return }
    if theirs == base {
      edits += ConfigValue.edits(from: base, to: mine, at: path)
    } else if let followed = Self.editsFollowingItems(at: path, base: base, mine: mine, theirs: theirs) {
      edits += followed
    } else if let base = Self.table(base), let mine = Self.table(mine), let theirs = Self.table(theirs) {
      for key in mine.keys + base.keys.filter({ mine[$0] == nil }) {
        visit(path.appending(.key(key)), base: base[key], mine: mine[key], theirs: theirs[key])
      }
    } else {
      conflicts.append(Conflict(path: path, mine: mine, theirs: theirs))
    }
  }

  /// What is absent or null counts as a table without keys.
  private static func table(_ value: ConfigValue?) -> ConfigTable? {
    (value?.nonNull ?? .emptyTable).table
  }

  /// My changes to the items of a list, at the indexes that those items have in theirs.
  private static func editsFollowingItems(
    at path: ConfigPath, base: ConfigValue?, mine: ConfigValue?, theirs: ConfigValue?
  ) -> [ConfigEdit]? {
    guard let base = base?.list, let mine = mine?.list, let theirs = theirs?.list else { return nil }
    guard base.count == mine.count else { return nil }
    let changed = zip(base, mine).filter { $0 != $1 }
    guard changed.count <= followedItemLimit else { return nil }
    var edits: [ConfigEdit] = []
    for (old, new) in changed {
      guard onlyIndex(of: old, in: base) != nil, let index = onlyIndex(of: old, in: theirs) else { return nil }
      edits += ConfigValue.edits(from: old, to: new, at: path.appending(.index(index)))
    }
    return edits
  }

  private static func onlyIndex(of item: ConfigValue, in list: [ConfigValue]) -> Int? {
    list.firstIndex(of: item).flatMap { $0 == list.lastIndex(of: item) ? $0 : nil }
  }
}
