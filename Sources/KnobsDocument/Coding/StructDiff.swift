/// The edits to a file that follow from a change to the struct that was decoded from it.
///
/// They touch only what changed: never a default, an unknown key, or an item that could not be read.
package struct StructDiff {
  /// A key that is to be written even if its value did not change.
  package var touched: ConfigPath?

  /// If that key is a list: for each of its items, the index that it had in the file. Equal items cannot tell that.
  package var origins: [Int?]?

  private let new: EncodedValue
  private let decodingReport: DecodingReport
  private let decoding: ConfigDecoder

  package init(to new: EncodedValue, decodingReport: DecodingReport, decoding: ConfigDecoder) {
    self.new = new
    self.decodingReport = decodingReport
    self.decoding = decoding
  }

  package func edits(from old: ConfigValue?, in file: ConfigValue) -> [ConfigEdit] {
    edits(at: .root, from: old, to: new.value, present: file)
  }

  /// `present` is what the file has at `path`.
  private func edits(at path: ConfigPath, from old: ConfigValue?, to new: ConfigValue?, present: ConfigValue?)
    -> [ConfigEdit]
  {
    guard old != new || touched?.starts(with: path) == true else { return [] }
    guard let new else { return [.remove(path)] }
    let respelled = decodingReport.respelled[path]
    let present = respelled ?? present?.nonNull
    guard let edits = editsInside(path, from: old, to: new, present: present) else { return [whole(new, at: path)] }
    guard !edits.isEmpty, respelled != nil || new.isEmptyContainer else { return edits }
    // What has no text of its own would go with its last member, and the default would be back.
    let inner = edits.map { $0.relative(toDepth: path.steps.count) }
    guard let result = try? present?.applying(inner) else { return edits }
    return respelled != nil || result.isEmptyContainer ? [whole(result, at: path)] : edits
  }

  private func whole(_ value: ConfigValue, at path: ConfigPath) -> ConfigEdit {
    if let unread = decodingReport.unreadPairs[path] {
      return .set(path, .list((value.list ?? []) + unread))
    }
    // A repeated key has no way to be an empty list, but need not be one if that is the default.
    let isDefault = decoding.defaults?[path] == value
    return decoding.isTextual && value == .list([]) && isDefault ? .remove(path) : .set(path, value)
  }

  /// Nil if the value has to be written whole.
  private func editsInside(_ path: ConfigPath, from old: ConfigValue?, to new: ConfigValue, present: ConfigValue?)
    -> [ConfigEdit]?
  {
    let isDictionary = self.new.dictionaries.contains(path.shape)
    switch (old, new) {
    case (.table(let old)?, .table(let new)) where isDictionary:
      guard let inFile = present?.table else { return nil }
      if let renaming = renaming(in: path, from: old, to: new, present: inFile) {
        return [renaming]
      }
      return members(of: path, from: old, to: new, present: present)
    case (.table(let old)?, .table(let new)):
      return fields(of: path, from: old, to: new, present: present)
    case (.list(let old)?, .list(let new)) where !isDictionary:
      return items(of: path, from: old, to: new, present: present)
    default:
      return nil
    }
  }

  /// An entry whose value turns up under another name has been renamed, and keeps its place and its comments.
  private func renaming(in path: ConfigPath, from old: ConfigTable, to new: ConfigTable, present: ConfigTable)
    -> ConfigEdit?
  {
    guard let gone = old.keys.first(where: { new[$0] == nil }), present[gone] != nil,
      let added = new.keys.first(where: { present[$0] == nil })
    else { return nil }
    var renamed = old
    (renamed[gone], renamed[added]) = (nil, old[gone])
    return renamed == new ? .rename(path.appending(.key(gone)), to: added) : nil
  }

  private func fields(of path: ConfigPath, from old: ConfigTable, to new: ConfigTable, present: ConfigValue?)
    -> [ConfigEdit]?
  {
    // A table of one key is how an enum is coded, and it has no room for a case that could not be read.
    if decodingReport.fallen.contains(path), new.count == 1, old.count == 1, present?.table != nil { return nil }
    // In an item there is no default to give the other fields.
    if present?.table == nil, path.isInItem { return nil }
    let edits = members(of: path, from: old, to: new, present: present)
    let isBlocked = present != nil && present?.table == nil
    return isBlocked && !edits.isEmpty ? [.set(path, .emptyTable)] + edits : edits
  }

  private func members(of path: ConfigPath, from old: ConfigTable, to new: ConfigTable, present: ConfigValue?)
    -> [ConfigEdit]
  {
    // Removals come last, so that a table which only its keys imply is never without one.
    let keys = new.keys + old.keys.filter { new[$0] == nil }
    return keys.flatMap { key in
      edits(at: path.appending(.key(key)), from: old[key], to: new[key], present: present?[.key(key)])
    }
  }

  private func items(of path: ConfigPath, from old: [ConfigValue], to new: [ConfigValue], present: ConfigValue?)
    -> [ConfigEdit]?
  {
    guard let list = list(at: path, holding: old, present: present) else { return nil }
    var origins = ListItemMatcher(from: list, to: new, written: present?.list ?? []).origins
    if path == touched, let given = self.origins, given.count == new.count {
      origins = given
    }
    var changes: [ConfigEdit] = []
    for case (let item, let origin?) in zip(new, origins) {
      let step = ConfigPath.Step.index(origin)
      changes += edits(at: path.appending(step), from: list.items[origin], to: item, present: present?[step])
    }
    return changes + ListRearrangement(of: list, at: path, to: new, origins: origins).edits
  }

  /// A type that reads its items by itself leaves no record of them.
  private func list(at path: ConfigPath, holding old: [ConfigValue], present: ConfigValue?) -> DecodingReport.List? {
    guard let count = present?.list?.count else { return nil }
    if let list = decodingReport.lists[path] { return list }
    let wasRead = count == old.count && !decodingReport.fallen.contains(path)
    return wasRead ? DecodingReport.List(items: old) : nil
  }
}
