import KnobsDocument

/// What has been done to a list. The setting of an item belongs to an index, so it has to end if that index may now
/// mean another item.
struct ListChange {
  /// For each new item, its old index.
  private let origins: [Int?]

  init<Item: Equatable>(from old: [Item], to new: [Item], as item: (Item) -> ListItemMatcher.Item) {
    // With just one item changed, nothing can have moved.
    let isInPlace = old.count == new.count && zip(old, new).count(where: !=) <= 1
    origins = isInPlace ? Array(new.indices) : ListItemMatcher(from: old.map(item), to: new.map(item)).origins
  }

  init(from old: [ConfigValue], to new: [ConfigValue]) {
    self.init(from: old, to: new) { ListItemMatcher.Item($0, idKey: "id") }
  }

  func keepsItem(at index: Int) -> Bool { origins.indices.contains(index) && origins[index] == index }

  /// Nil for an item that is gone.
  func newIndex(ofItemAt index: Int) -> Int? { origins.firstIndex(of: index) }
}
