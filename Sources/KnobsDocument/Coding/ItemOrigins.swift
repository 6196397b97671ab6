/// What is known of a change to a struct besides its result.
package struct ChangeIntent {
  /// The key that it is aimed at, which is written even if its value stays the same.
  package var key: ConfigPath?

  /// If that is a list: for each of its items, the index that it had in the file. Equal items cannot tell that.
  package var origins: [Int?]?

  /// The writes that were made through a view of one item, in their order.
  package var itemEdits: [(old: ConfigValue, new: ConfigValue)] = []

  /// Whether a user made it in a control, where an item is changed in its place and never replaced.
  package var isByUser: Bool = false

  package init(key: ConfigPath? = nil, origins: [Int?]? = nil) {
    self.key = key
    self.origins = origins
  }
}

/// Tells which item of a changed list is which item of the file, so that each keeps its own comments and unknown keys.
struct ItemOrigins {
  private let list: DecodingReport.List
  private let path: ConfigPath
  private let inFile: [ConfigValue]
  private let intent: ChangeIntent

  /// The indexes in the file of the items that were read.
  private let places: [Int]

  init(of list: DecodingReport.List, at path: ConfigPath, inFile: [ConfigValue], intent: ChangeIntent) {
    self.list = list
    self.path = path
    self.inFile = inFile
    self.intent = intent
    places = list.items.indices.filter { list.items[$0] != nil }
  }

  /// For each new item, its index in the file. Nil for one that has been added.
  func origins(from old: [ListItemMatcher.Item], to new: [ListItemMatcher.Item]) -> [Int?] {
    if path == intent.key, let given = intent.origins, given.count == new.count { return given }
    let matcher = ListItemMatcher(from: old, to: new, known: editsInPlace(from: old, to: new)) { index, origin in
      guard !list.isSet else { return false }
      let unknown = inFile[places[origin]].paths(missingFrom: old[origin].value)
      guard !unknown.isEmpty else { return true }
      // An inner list, or an item that differs only in its name, is taken to be the same, unless that could hand on a secret.
      let isSame =
        new[index].value.list != nil || ConfigValue.edits(from: old[origin].value, to: new[index].value).count == 1
      return isSame && old.count == new.count && index == origin && !unknown.contains(where: SecretNames.isSecret)
    }
    return matcher.origins.map { $0.map { places[$0] } }
  }

  /// For the new items that are known to be old ones after an edit, the indexes of those.
  private func editsInPlace(from old: [ListItemMatcher.Item], to new: [ListItemMatcher.Item]) -> [Int: Int] {
    guard !list.isSet else { return [:] }
    let changed = old.count == new.count ? old.indices.filter { old[$0] != new[$0] } : []
    let isAimedInside = intent.key.map { $0 != path && $0.starts(with: path) } == true
    if changed.count == 1, intent.isByUser || isAimedInside { return [changed[0]: changed[0]] }
    guard !intent.itemEdits.isEmpty else { return [:] }
    var known: [Int: Int] = [:]
    for (index, item) in new.enumerated() where !old.indices.contains(index) || old[index] != item {
      let first = intent.itemEdits.reversed().reduce(item.value) { $1.new == $0 ? $1.old : $0 }
      guard first != item.value else { continue }
      let origin = ([index] + old.indices).first { $0 < old.count && old[$0].value == first }
      // An id that is computed, as from the name, changes with its item.
      known[index] = origin.flatMap { list.idKey == nil || old[$0].id == item.id ? $0 : nil }
    }
    return known
  }
}

extension ConfigValue {
  /// The values in this that what it was read as lacks.
  fileprivate func paths(missingFrom read: ConfigValue) -> [ConfigPath] {
    scalarPaths { $0 != .null && $0 != ConfigDecoder.nilWord }.filter { read[$0] == nil }
  }
}
