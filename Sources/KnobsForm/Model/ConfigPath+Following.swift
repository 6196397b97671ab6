import KnobsDocument

extension ConfigPath {
  /// Where this place is after its item, or one around it, has moved in its list. Nil if the item is gone.
  package func following(from old: ConfigValue, to new: ConfigValue) -> ConfigPath? {
    var followed = ConfigPath.root
    var before: ConfigValue? = old
    for var step in steps {
      let (items, own) = (before?.list, step)
      before = before?[own]
      if let index = own.index, let items, items.indices.contains(index), let newItems = new[followed]?.list {
        guard let moved = ListChange(from: items, to: newItems).newIndex(ofItemAt: index) else { return nil }
        step = .index(moved)
      }
      followed = followed.appending(step)
    }
    return followed
  }
}
