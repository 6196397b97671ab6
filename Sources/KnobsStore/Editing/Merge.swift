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
struct Merge {
  private(set) var edits: [ConfigEdit] = []
  private(set) var conflicts: [Conflict] = []

  init(base: ConfigValue, mine: ConfigValue, theirs: ConfigValue) {
    visit(.root, base: base, mine: mine, theirs: theirs)
  }

  private mutating func visit(_ path: ConfigPath, base: ConfigValue?, mine: ConfigValue?, theirs: ConfigValue?) {
    guard mine != base, mine != theirs else { return }
    guard theirs != base else {
      edits += ConfigValue.edits(from: base, to: mine, at: path)
      return
    }
    if let base = base?.list, let mine = mine?.list, let theirs = theirs?.list, base.count == mine.count {
      let changed = base.indices.filter { base[$0] != mine[$0] }
      let places = changed.prefix(50).compactMap {
        Self.onlyIndex(of: base[$0], in: base) == nil ? nil : Self.onlyIndex(of: base[$0], in: theirs)
      }
      guard places.count < changed.count else {
        for (old, new) in zip(changed, places) {
          edits += ConfigValue.edits(from: base[old], to: mine[old], at: path.appending(.index(new)))
        }
        return
      }
    }
    let tables = [base, mine, theirs].compactMap { $0 == nil || $0 == .null ? ConfigTable() : $0?.table }
    guard tables.count == 3 else { return conflicts.append(Conflict(path: path, mine: mine, theirs: theirs)) }
    for key in tables[1].keys + tables[0].keys.filter({ tables[1][$0] == nil }) {
      visit(path.appending(.key(key)), base: tables[0][key], mine: tables[1][key], theirs: tables[2][key])
    }
  }

  private static func onlyIndex(of item: ConfigValue, in list: [ConfigValue]) -> Int? {
    list.firstIndex(of: item).flatMap { $0 == list.lastIndex(of: item) ? $0 : nil }
  }
}
