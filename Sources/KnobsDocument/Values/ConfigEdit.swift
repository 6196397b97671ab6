/// One change to a tree of values.
package enum ConfigEdit: Equatable, Sendable {
  /// Replaces a value, or adds it with the tables above it that are missing.
  case set(ConfigPath, ConfigValue)
  /// The same to the values, but the text is written as the options say.
  case write(ConfigPath, ConfigValue, WriteOptions)
  case remove(ConfigPath)
  /// Puts a value into a list, before the item that is now at the path's last index.
  case insert(ConfigPath, ConfigValue)
  /// Moves an item of a list, or a key of an ordered table, so that it ends up at the given index.
  case move(ConfigPath, to: Int)
  /// Gives a key a name that its table does not have yet.
  case rename(ConfigPath, to: String)

  package var path: ConfigPath {
    switch self {
    case .set(let path, _), .write(let path, _, _), .remove(let path), .insert(let path, _), .move(let path, _),
      .rename(let path, _):
      path
    }
  }

  /// Nil for an edit that leaves its spelling and its place to the format.
  package var options: WriteOptions? { if case .write(_, _, let options) = self { options } else { nil } }

  /// Whether it may change what a reader has, and leave the values as they are.
  package var isDirected: Bool { options.map { $0 != WriteOptions() } ?? false }

  /// What it does to the values.
  package var withoutOptions: ConfigEdit {
    if case .write(let path, let value, _) = self { .set(path, value) } else { self }
  }

  /// The same edit for the value that lies `depth` steps along the path.
  package func relative(toDepth depth: Int) -> ConfigEdit {
    let rest = ConfigPath(path.steps.dropFirst(depth))
    return switch self {
    case .set(_, let value): .set(rest, value)
    case .write(_, let value, let options): .write(rest, value, options)
    case .remove: .remove(rest)
    case .insert(_, let value): .insert(rest, value)
    case .move(_, let destination): .move(rest, to: destination)
    case .rename(_, let name): .rename(rest, to: name)
    }
  }
}

extension ConfigValue {
  /// How deep values may nest. Every walk over a tree recurses, and this keeps it within the stack.
  package static let depthLimit: Int = 256

  /// How many values a file may have, tables and lists included.
  package static let countLimit: Int = 2_000_000

  package mutating func apply(_ edit: ConfigEdit) throws(DocumentError) {
    guard edit.path.steps.count <= Self.depthLimit else { throw DocumentError(.tooDeep) }
    guard !edit.path.isRoot else {
      guard case .set(_, let value) = edit.withoutOptions else { throw DocumentError(.cannotRemoveRoot) }
      self = value
      return
    }
    if case .remove = edit, self[edit.path] == nil { return }
    try apply(edit, depth: 0)
  }

  package func applying(_ edits: [ConfigEdit]) throws(DocumentError) -> ConfigValue {
    var result = self
    for edit in edits { try result.apply(edit) }
    return result
  }

  /// A member is taken out while it is changed, so that a run of edits copies each table once, not once for each edit.
  private mutating func apply(_ edit: ConfigEdit, depth: Int) throws(DocumentError) {
    guard depth < edit.path.steps.count - 1 else { return try applyToMember(edit) }
    let path = ConfigPath(edit.path.steps.prefix(depth + 1))
    guard var member = self[edit.path.steps[depth]] else {
      var new = ConfigValue.null
      try new.apply(edit, depth: depth + 1)
      return try applyToMember(.set(path, new))
    }
    try applyToMember(.set(path, .null))
    defer { try? applyToMember(.set(path, member)) }
    try member.apply(edit, depth: depth + 1)
  }

  /// Applies an edit whose path ends at a member of this table or list. Null counts as an empty one.
  private mutating func applyToMember(_ edit: ConfigEdit) throws(DocumentError) {
    let (place, isNull) = (edit.path.parent, self == .null)
    switch edit.path.steps.last {
    case .key(let key)?:
      guard var table = isNull ? ConfigTable() : table else { throw DocumentError(.notATable(place, type, key: key)) }
      self = .null
      defer { if !isNull { self = .table(table) } }
      try table.apply(edit, toKey: key, in: place)
      self = .table(table)
    case .index(let index)?:
      guard var items = isNull ? [] : list else { throw DocumentError(.notAList(place, type)) }
      self = .null
      defer { if !isNull { self = .list(items) } }
      try items.apply(edit, toIndex: index, in: place)
      self = .list(items)
    case nil:
      break
    }
  }
}

extension ConfigTable {
  fileprivate mutating func apply(_ edit: ConfigEdit, toKey key: String, in place: ConfigPath) throws(DocumentError) {
    switch edit {
    case .set(_, let value), .write(_, let value, _):
      self[key] = value
    case .remove:
      self[key] = nil
    case .rename(_, let name):
      guard self[key] != nil else { throw DocumentError(.noSuchKey(in: place, key)) }
      guard self[name] == nil else { throw DocumentError(.keyExists(in: place, name)) }
      let renamed = keys.map { $0.hasSameBytes(as: key) ? name : $0 }
      replaceEntries(by: zip(renamed, values))
    case .move(_, let destination) where isOrdered:
      var entries = map { ($0.key, $0.value) }
      guard let source = keys.firstIndex(of: key), indices.contains(destination) else {
        throw DocumentError(.noSuchKey(in: place, key))
      }
      entries.insert(entries.remove(at: source), at: destination)
      replaceEntries(by: entries)
    case .insert, .move:
      throw DocumentError(.notAList(place, .table))
    }
  }

  private mutating func replaceEntries(by entries: some Sequence<(String, ConfigValue)>) {
    let wasOrdered = isOrdered
    self = ConfigTable(entries)
    isOrdered = wasOrdered
  }
}

extension [ConfigValue] {
  fileprivate mutating func apply(_ edit: ConfigEdit, toIndex index: Int, in place: ConfigPath) throws(DocumentError) {
    func require(_ index: Int, below limit: Int) throws(DocumentError) {
      if (0..<limit).contains(index) { return }
      throw DocumentError(.noSuchItem(in: place, index: index, count: count))
    }
    try require(index, below: count + 1)
    switch edit {
    case .set(_, let value), .write(_, let value, _):
      if index < count { self[index] = value } else { append(value) }
    case .insert(_, let value):
      insert(value, at: index)
    case .remove:
      try require(index, below: count)
      remove(at: index)
    case .move(_, let destination):
      try require(index, below: count)
      try require(destination, below: count)
      insert(remove(at: index), at: destination)
    case .rename:
      throw DocumentError(.itemsHaveNoNames(place))
    }
  }
}
