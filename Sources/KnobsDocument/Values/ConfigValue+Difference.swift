extension ConfigValue {
  /// The edits that turn `old` into `new`, each as deep in the tree as it can be. Nil is an absent key.
  package static func edits(from old: ConfigValue?, to new: ConfigValue?, at path: ConfigPath = .root) -> [ConfigEdit] {
    guard old != new else { return [] }
    switch (old, new) {
    case (_, nil):
      return [.remove(path)]
    case (.table(let old)?, .table(let new)?):
      // Removals come last, so that a table which only its keys imply is never without one.
      return new.flatMap { edits(from: old[$0.key], to: $0.value, at: path.appending(.key($0.key))) }
        + old.keys.filter { new[$0] == nil }.map { .remove(path.appending(.key($0))) }
    case (.list(let old)?, .list(let new)?):
      return edits(from: old, to: new, at: path)
    case (_, let new?):
      return [.set(path, new)]
    }
  }

  private static func edits(from old: [ConfigValue], to new: [ConfigValue], at path: ConfigPath) -> [ConfigEdit] {
    let head = zip(old, new).prefix(while: ==).count
    let tail = zip(old.dropFirst(head).reversed(), new.dropFirst(head).reversed()).prefix(while: ==).count
    let (before, after) = (old[head..<old.count - tail], new[head..<new.count - tail])
    func item(_ index: Int) -> ConfigPath { path.appending(.index(index)) }
    if before.count == after.count, before.count > 1 {
      let last = head + before.count - 1
      if old[head] == new[last], before.dropFirst() == after.dropLast() { return [.move(item(head), to: last)] }
      if old[last] == new[head], before.dropLast() == after.dropFirst() { return [.move(item(last), to: head)] }
    }
    let common = head + min(before.count, after.count)
    return (head..<common).flatMap { edits(from: old[$0], to: new[$0], at: item($0)) }
      + (common..<after.endIndex).map { .insert(item($0), new[$0]) }
      + (common..<before.endIndex).reversed().map { .remove(item($0)) }
  }

  /// The keys whose values differ. A list that gains, loses or moves items counts as one value.
  package static func changedKeys(from old: ConfigValue, to new: ConfigValue) -> [ConfigPath] {
    var seen: Set<ConfigPath> = []
    return edits(from: old, to: new).flatMap { edit -> [ConfigPath] in
      if case .set(let path, let value) = edit { return value.leafPaths(under: path) }
      return edit.path.steps.last?.index == nil
        ? old[edit.path]?.leafPaths(under: edit.path) ?? [edit.path] : [edit.path.parent]
    }.filter { seen.insert($0).inserted }
  }

  /// The paths of all that is neither a table with keys nor inside a list.
  package func leafPaths(under path: ConfigPath = .root) -> [ConfigPath] {
    guard let table, !table.isEmpty else { return [path] }
    return table.flatMap { $0.value.leafPaths(under: path.appending(.key($0.key))) }
  }
}
