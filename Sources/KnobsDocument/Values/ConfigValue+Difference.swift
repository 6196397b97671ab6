extension ConfigValue {
  /// The edits that turn `old` into `new`, each as deep in the tree as it can be. Nil is an absent key.
  package static func edits(from old: ConfigValue?, to new: ConfigValue?, at path: ConfigPath = .root) -> [ConfigEdit] {
    guard old != new else { return [] }
    return switch (old, new) {
    case (_, nil): [.remove(path)]
    case (.table(let old)?, .table(let new)?): edits(from: old, to: new, at: path)
    case (.list(let old)?, .list(let new)?): edits(from: old, to: new, at: path)
    case (_, let new?): [.set(path, new)]
    }
  }

  private static func edits(from old: ConfigTable, to new: ConfigTable, at path: ConfigPath) -> [ConfigEdit] {
    // Removals come last, so that a table which only its keys imply is never without one.
    let keys = new.keys + old.keys.filter { new[$0] == nil }
    let changes = keys.flatMap { key in
      edits(from: old[key], to: new[key], at: path.appending(.key(key)))
    }
    guard old.isOrdered, old.keys.filter({ new[$0] != nil }) != new.keys else { return changes }
    return changes + new.keys.enumerated().map { .move(path.appending(.key($1)), to: $0) }
  }

  private static func edits(from old: [ConfigValue], to new: [ConfigValue], at path: ConfigPath) -> [ConfigEdit] {
    func item(_ index: Int) -> ConfigPath { path.appending(.index(index)) }
    let middle = Hunk(between: old, and: new)
    let (before, after) = (old[middle.old], new[middle.new])
    let first = before.startIndex
    if before.count == after.count, before.count > 1 {
      let last = before.endIndex - 1
      if old[first] == new[last], before.dropFirst() == after.dropLast() {
        return [.move(item(first), to: last)]
      }
      if old[last] == new[first], before.dropLast() == after.dropFirst() {
        return [.move(item(last), to: first)]
      }
    }
    let common = min(before.endIndex, after.endIndex)
    return (first..<common).flatMap { edits(from: old[$0], to: new[$0], at: item($0)) }
      + (common..<after.endIndex).map { .insert(item($0), new[$0]) }
      + (common..<before.endIndex).reversed().map { .remove(item($0)) }
  }

  /// The keys whose values differ. A list that gains, loses or moves items counts as one value.
  package static func changedKeys(from old: ConfigValue, to new: ConfigValue) -> [ConfigPath] {
    let keys = edits(from: old, to: new).flatMap { edit -> [ConfigPath] in
      if case .set(let path, let value) = edit { return value.leafPaths(under: path) }
      if case .move = edit { return [edit.path.parent] }
      if edit.path.lastIndex != nil { return [edit.path.parent] }
      return (old[edit.path] ?? .null).leafPaths(under: edit.path)
    }
    return keys.uniqued()
  }

  package func paths(ofTextsWhere isWanted: (String) -> Bool) -> [ConfigPath] {
    scalarPaths(where: { $0.string.map(isWanted) == true })
  }

  func scalarPaths(where isWanted: (ConfigValue) -> Bool) -> [ConfigPath] {
    if isScalar { return isWanted(self) ? [.root] : [] }
    let members = table?.values ?? list ?? []
    return members.indices.flatMap { position in
      members[position].scalarPaths(where: isWanted).map { ConfigPath([step(at: position)] + $0.steps) }
    }
  }

  private func step(at position: Int) -> ConfigPath.Step { table.map { .key($0.keys[position]) } ?? .index(position) }

  /// The paths of all that is neither a table with keys nor inside a list.
  package func leafPaths(under path: ConfigPath = .root) -> [ConfigPath] {
    guard let table, !table.isEmpty else { return [path] }
    return table.flatMap { $0.value.leafPaths(under: path.appending(.key($0.key))) }
  }

  /// Those of the leaves' paths that end in one of these keys.
  package func leafPaths(endingIn keys: Set<String>, under path: ConfigPath = .root) -> [ConfigPath] {
    (table ?? ConfigTable()).flatMap { key, value in
      guard value.isLeaf else { return value.leafPaths(endingIn: keys, under: path.appending(.key(key))) }
      return keys.contains(key) ? [path.appending(.key(key))] : []
    }
  }

  /// The keys that the leaves' paths end in. In a large file they are far fewer than the paths.
  package var leafKeys: Set<String> {
    (table ?? ConfigTable()).reduce(into: []) { keys, entry in
      if entry.value.isLeaf { keys.insert(entry.key) } else { keys.formUnion(entry.value.leafKeys) }
    }
  }

  private var isLeaf: Bool { table?.isEmpty != false }
}
