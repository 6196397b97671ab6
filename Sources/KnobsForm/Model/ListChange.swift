/// What has been done to a list. The setting of an item belongs to an index, so it has to end if that index may now
/// mean another item.
struct ListChange<Item: Equatable> {
  private let old: [Item]
  private let new: [Item]

  /// With just one item changed, nothing can have moved.
  private let isInPlace: Bool

  init(from old: [Item], to new: [Item]) {
    self.old = old
    self.new = new
    let changed = zip(old, new).count { $0 != $1 }
    isInPlace = old.count == new.count && changed <= 1
  }

  func keepsItem(at index: Int) -> Bool {
    if isInPlace { return true }
    return index < min(old.count, new.count) && old[index] == new[index]
  }
}
