/// The edits to a file that follow from a change to the struct that was decoded from it.
///
/// They touch only what changed: never a default, an unknown key, or an item that could not be read.
package struct StructDiff {
  /// One value, by its path in the file and in each of the two structs, whose lists may have other indexes.
  private struct Place {
    var file: ConfigPath = .root
    var old: ConfigPath = .root
    var new: ConfigPath = .root

    func appending(_ key: String) -> Place {
      Place(file: file.appending(.key(key)), old: old.appending(.key(key)), new: new.appending(.key(key)))
    }
  }

  private let old: EncodedValue
  private let new: EncodedValue
  private let intent: ChangeIntent
  private let decodingReport: DecodingReport
  private let decoding: ConfigDecoder

  package init(
    from old: EncodedValue, to new: EncodedValue, intent: ChangeIntent, decodingReport: DecodingReport,
    decoding: ConfigDecoder
  ) {
    self.old = old
    self.new = new
    self.intent = intent
    self.decodingReport = decodingReport
    self.decoding = decoding
  }

  package func edits(in file: ConfigValue) -> [ConfigEdit] {
    edits(at: Place(), from: old.value, to: new.value, present: file)
  }

  /// `present` is what the file has at the place.
  private func edits(at place: Place, from old: ConfigValue?, to new: ConfigValue?, present: ConfigValue?)
    -> [ConfigEdit]
  {
    let path = place.file
    guard old != new || intent.key?.starts(with: path) == true else { return [] }
    guard let new else {
      return [self.new.nils.contains(place.new) && hasDefault(at: path) ? .set(path, decoding.nilValue) : .remove(path)]
    }
    let respelled = decodingReport.respelled[path]
    let present = respelled ?? present?.nonNull
    guard let edits = editsInside(place, from: old, to: new, present: present) else { return [whole(new, at: place)] }
    guard !edits.isEmpty, respelled != nil || new.isEmptyContainer else { return edits }
    // What has no text of its own would go with its last member, and the default would be back.
    let inner = edits.map { $0.relative(toDepth: path.steps.count) }
    guard let result = try? present?.applying(inner) else { return edits }
    return respelled != nil || result.isEmptyContainer ? [whole(result, at: place)] : edits
  }

  /// Whether a field would have a value without its key, so that nil has to be written out.
  private func hasDefault(at path: ConfigPath) -> Bool {
    (decodingReport.defaults[path.parent] ?? decoding.defaults?[path.parent])?[path.relative(to: path.parent)]
      != nil
  }

  private func whole(_ value: ConfigValue, at place: Place) -> ConfigEdit {
    let path = place.file
    if let unread = decodingReport.unreadPairs[path] {
      return .set(path, .list((value.list ?? []) + unread))
    }
    // A repeated key has no way to be an empty list, but need not be one if that is the default.
    let isDefault = decoding.defaults?[path] == value
    return decoding.isTextual && value == .list([]) && isDefault
      ? .remove(path) : .set(path, spelled(value, at: place.new))
  }

  /// A value of the new struct with nil as the format has it, also in the fields to which a row's `new` gives a value.
  private func spelled(_ value: ConfigValue, at path: ConfigPath) -> ConfigValue {
    guard value != .null else { return decoding.nilValue }
    let result = value.mappingMembers { spelled($1, at: path.appending($0)) }
    guard var table = result.table, let template = decoding.templates[path.shape]?.table else { return result }
    for key in template.keys where new.nils.contains(path.appending(.key(key))) { table[key] = decoding.nilValue }
    return .table(table)
  }

  /// Nil if the value has to be written whole.
  private func editsInside(_ place: Place, from old: ConfigValue?, to new: ConfigValue, present: ConfigValue?)
    -> [ConfigEdit]?
  {
    let isDictionary = self.new.dictionaries.contains(place.file.shape)
    switch (old, new) {
    case (.table(let old)?, .table(let new)) where isDictionary:
      guard let inFile = present?.table else { return nil }
      if let renaming = renaming(in: place.file, from: old, to: new, present: inFile) {
        return [renaming]
      }
      return members(of: place, from: old, to: new, present: present)
    case (.table(let old)?, .table(let new)):
      return fields(of: place, from: old, to: new, present: present)
    case (.list(let old)?, .list(let new)) where !isDictionary:
      return items(of: place, from: old, to: new, present: present)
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

  private func fields(of place: Place, from old: ConfigTable, to new: ConfigTable, present: ConfigValue?)
    -> [ConfigEdit]?
  {
    let path = place.file
    // A table of one key is how an enum is coded. It has no room for another case, be that one which could not be read.
    let isUnread = decodingReport.fallen.contains(path) && present?.table != nil
    let isOtherCase = old.keys != new.keys && present?.table?.keys ?? old.keys == old.keys && !path.isRoot
    if new.count == 1, old.count == 1, isUnread || isOtherCase { return nil }
    // The other fields must not depend on a default that only a system file gives, nor on none.
    if present?.table == nil, path.isInItem || (decoding.appDefaults ?? decoding.defaults)?[path] == nil { return nil }
    let edits = members(of: place, from: old, to: new, present: present)
    let isBlocked = present != nil && present?.table == nil
    return isBlocked && !edits.isEmpty ? [.set(path, .emptyTable)] + edits : edits
  }

  private func members(of place: Place, from old: ConfigTable, to new: ConfigTable, present: ConfigValue?)
    -> [ConfigEdit]
  {
    // Removals come last, so that a table which only its keys imply is never without one.
    let keys = new.keys + old.keys.filter { new[$0] == nil }
    return keys.flatMap { key in
      edits(at: place.appending(key), from: old[key], to: new[key], present: present?[.key(key)])
    }
  }

  private func items(of place: Place, from old: [ConfigValue], to new: [ConfigValue], present: ConfigValue?)
    -> [ConfigEdit]?
  {
    let path = place.file
    guard let list = list(at: path, holding: old, present: present) else { return nil }
    let read = list.items.compactMap { $0 }
    // An initializer may have sorted or filtered the items.
    let hasIDs = !list.isSet && read == old
    let origins = ItemOrigins(of: list, at: path, inFile: present?.list ?? [], intent: intent).origins(
      from: read.enumerated().map { .init($1, id: hasIDs ? self.old.ids[place.old.appending(.index($0))] : nil) },
      to: new.enumerated().map { .init($1, id: hasIDs ? self.new.ids[place.new.appending(.index($0))] : nil) })
    let oldIndexes = Dictionary(uniqueKeysWithValues: zip(list.items.indices.filter { list.items[$0] != nil }, 0...))
    var changes: [ConfigEdit] = []
    for case (let index, let origin?) in origins.enumerated() {
      let item = Place(
        file: path.appending(.index(origin)), old: place.old.appending(.index(oldIndexes[origin] ?? origin)),
        new: place.new.appending(.index(index)))
      changes += edits(at: item, from: list.items[origin], to: new[index], present: present?[.index(origin)])
    }
    let written = new.enumerated().map { origins[$0] == nil ? spelled($1, at: place.new.appending(.index($0))) : $1 }
    return changes + ListRearrangement(of: list, at: path, to: written, origins: origins).edits
  }

  /// A type that reads its items by itself leaves no record of them.
  private func list(at path: ConfigPath, holding old: [ConfigValue], present: ConfigValue?) -> DecodingReport.List? {
    guard let count = present?.list?.count else { return nil }
    if let list = decodingReport.lists[path], list.items.count == count { return list }
    let wasRead = count == old.count && !decodingReport.fallen.contains(path)
    return wasRead ? DecodingReport.List(items: old) : nil
  }
}
