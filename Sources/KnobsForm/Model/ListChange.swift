import KnobsDocument

/// What another program has done to a list. The setting of an item belongs to an index, so it has to end if that index
/// may now mean another item.
struct ListChange {
  private let old: [ConfigValue]
  private let new: [ConfigValue]

  /// With just one item changed, nothing can have moved.
  private let isInPlace: Bool

  init(from old: ConfigValue?, to new: ConfigValue?) {
    self.old = old?.list ?? []
    self.new = new?.list ?? []
    let changed = zip(self.old, self.new).count { $0 != $1 }
    isInPlace = self.old.count == self.new.count && changed <= 1
  }

  func keepsItem(at index: Int) -> Bool {
    if isInPlace { return true }
    return index < min(old.count, new.count) && old[index] == new[index]
  }
}
