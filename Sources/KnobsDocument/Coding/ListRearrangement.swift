/// The moves, insertions and removals that give a list of the file the items of a changed one.
///
/// An item that could not be read stays where it is. Removals come last, since some lists have no text without an item.
package struct ListRearrangement {
  package private(set) var edits: [ConfigEdit] = []
  private let path: ConfigPath

  /// For each item that the list has by now, its index in the file. Nil for one that has been added.
  private var items: [Int?]

  /// For a list of which every item counts.
  package init(of items: [ConfigValue], at path: ConfigPath, to new: [ConfigValue], origins: [Int?]) {
    self.init(of: DecodingReport.List(items: items), at: path, to: new, origins: origins)
  }

  init(of list: DecodingReport.List, at path: ConfigPath, to new: [ConfigValue], origins: [Int?]) {
    self.path = path
    items = Array(list.items.indices)
    if !list.isSet { reorder(origins.compactMap { $0 }) }
    insert(new, origins: origins, atEnd: list.isSet)
    let kept = Set(origins.compactMap { $0 })
    let members = Set(list.isSet ? new : [])
    for (position, origin) in items.enumerated().reversed() {
      guard let origin, !kept.contains(origin), let item = list.items[origin] else { continue }
      // A set's file may name a member twice.
      if !members.contains(item) { edits.append(.remove(self.item(position))) }
    }
  }

  private func item(_ position: Int) -> ConfigPath {
    path.appending(.index(position))
  }

  /// The items that are kept trade places among themselves.
  private mutating func reorder(_ kept: [Int]) {
    var wanted = items
    for (position, origin) in zip(kept.sorted(), kept) { wanted[position] = origin }
    let changed = Hunk(between: items, and: wanted).old
    if let last = changed.last, items[changed].dropFirst() == wanted[changed].dropLast() {
      return move(from: changed.lowerBound, to: last)
    }
    for position in changed where items[position] != wanted[position] {
      if let source = items.firstIndex(of: wanted[position]) {
        move(from: source, to: position)
      }
    }
  }

  private mutating func move(from source: Int, to destination: Int) {
    items.insert(items.remove(at: source), at: destination)
    edits.append(.move(item(source), to: destination))
  }

  /// A new item goes right behind the one before it, but one that is appended goes behind all that the file has.
  private mutating func insert(_ new: [ConfigValue], origins: [Int?], atEnd: Bool) {
    let lastKept = origins.lastIndex { $0 != nil } ?? -1
    var next = 0
    for (index, origin) in origins.enumerated() {
      if origin != nil {
        next = (items.firstIndex(of: origin) ?? 0) + 1
        continue
      }
      if atEnd || index > lastKept { next = items.count }
      items.insert(nil, at: next)
      edits.append(.insert(item(next), new[index]))
      next += 1
    }
  }
}
