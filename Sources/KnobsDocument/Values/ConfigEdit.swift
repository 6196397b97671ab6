/// One change to a tree of values.
package enum ConfigEdit: Equatable, Sendable {
  /// Replaces a value, or adds it with the tables above it that are missing.
  case set(ConfigPath, ConfigValue)
  case remove(ConfigPath)
  /// Puts a value into a list, before the item that is now at the path's last index.
  case insert(ConfigPath, ConfigValue)
  /// Moves an item of a list so that it ends up at the given index.
  case move(ConfigPath, to: Int)
  /// Gives a key a name that its table does not have yet.
  case rename(ConfigPath, to: String)

  package var path: ConfigPath {
    switch self {
    case .set(let path, _), .remove(let path), .insert(let path, _), .move(let path, _), .rename(let path, _): path
    }
  }

  /// The same edit for the value that lies `depth` steps along the path.
  package func relative(toDepth depth: Int) -> ConfigEdit {
    let rest = ConfigPath(path.steps.dropFirst(depth))
    return switch self {
    case .set(_, let value): .set(rest, value)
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

  package mutating func apply(_ edit: ConfigEdit) throws(DocumentError) {
    guard edit.path.steps.count <= Self.depthLimit else { throw .tooDeep }
    guard !edit.path.isRoot else {
      guard case .set(_, let value) = edit else { throw DocumentError("the whole file cannot be removed or moved") }
      self = value
      return
    }
    if case .remove = edit, self[edit.path] == nil { return }
    self = try applying(edit, depth: 0)
  }

  private func applying(_ edit: ConfigEdit, depth: Int) throws(DocumentError) -> ConfigValue {
    let step = edit.path.steps[depth]
    var place: String { depth == 0 ? "the file" : ConfigPath(edit.path.steps.prefix(depth)).description }
    let isLast = depth == edit.path.steps.count - 1
    var child: ConfigValue?
    if !isLast {
      child = try (self[step] ?? .null).applying(edit, depth: depth + 1)
    } else if case .set(_, let value) = edit {
      child = value
    }
    switch step {
    case .key(let key):
      guard var table = self == .null ? ConfigTable() : table else {
        throw DocumentError("\(place) is \(kindName), not a table, so it cannot hold \(key.quoted())")
      }
      if isLast, case .rename(_, let name) = edit {
        guard table[key] != nil else { throw DocumentError("\(place) has no key \(key.quoted())") }
        guard table[name] == nil else { throw DocumentError("\(place) already has a key \(name.quoted())") }
        return .table(ConfigTable(table.map { ($0.key.hasSameBytes(as: key) ? name : $0.key, $0.value) }))
      }
      if isLast, child == nil, edit != .remove(edit.path) { throw DocumentError("\(place) is a table, not a list") }
      table[key] = child
      return .table(table)
    case .index(let index):
      guard var items = self == .null ? [] : list else { throw DocumentError("\(place) is \(kindName), not a list") }
      func check(_ index: Int, mayAppend: Bool) throws(DocumentError) {
        guard index < 0 || index >= items.count + (mayAppend ? 1 : 0) else { return }
        throw DocumentError("\(place) has \(items.count) item\(items.count == 1 ? "" : "s"), so there is no [\(index)]")
      }
      try check(index, mayAppend: true)
      if isLast, case .rename = edit { throw DocumentError("\(place) is a list, whose items have no names") }
      if let child {
        items.replaceSubrange(index..<min(index + 1, items.count), with: [child])
      } else if case .insert(_, let value) = edit {
        items.insert(value, at: index)
      } else {
        try check(index, mayAppend: false)
        if case .move(_, let destination) = edit { try check(destination, mayAppend: false) }
        let item = items.remove(at: index)
        if case .move(_, let destination) = edit { items.insert(item, at: destination) }
      }
      return .list(items)
    }
  }
}
