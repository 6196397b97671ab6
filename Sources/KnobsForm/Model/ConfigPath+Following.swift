import KnobsDocument

extension ConfigPath {
  /// Where this place is after its item, or one around it, has moved in its list. Nil if the item is gone.
  package func following(from old: ConfigValue, to new: ConfigValue) -> ConfigPath? {
    var followed = ConfigPath.root
    var before: ConfigValue? = old
    for var step in steps {
      if let index = step.index, let items = before?.list, items.indices.contains(index),
        let newItems = new[followed]?.list, !ListChange(from: items, to: newItems).keepsItem(at: index)
      {
        let places = newItems.indices.filter { newItems[$0] == items[index] }
        guard let nearest = places.min(by: { abs($0 - index) < abs($1 - index) }) else { return nil }
        before = items[index]
        step = .index(nearest)
      } else {
        before = before?[step]
      }
      followed = followed.appending(step)
    }
    return followed
  }
}
