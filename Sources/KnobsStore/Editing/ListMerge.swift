import KnobsDocument

/// Carries my additions, removals and moves in a list over to their version of it.
struct ListMerge {
  private let base: [ListItemMatcher.Item]
  private let mine: [ListItemMatcher.Item]
  private let theirs: [ListItemMatcher.Item]

  /// For each of my items, its index in the base.
  private let origins: [Int?]
  /// For each item of the base, its index in theirs.
  private var places: [Int?]

  init(base: [ConfigValue], mine: [ConfigValue], theirs: [ConfigValue], idKey: String?) {
    func items(_ values: [ConfigValue]) -> [ListItemMatcher.Item] {
      values.map { ListItemMatcher.Item($0, idKey: idKey) }
    }
    let (old, new) = (items(base), items(mine))
    (self.base, self.mine, self.theirs) = (old, new, items(theirs))
    // A step that changes one item does so in its place. Between their steps, another may have come to stand there.
    let isOneChange = old.count == new.count && zip(old, new).count(where: !=) == 1
    origins = ListItemMatcher(from: old, to: new) { isOneChange && base[$1].table != nil }.origins
    places = Array(repeating: nil, count: base.count)
    for case (let place, let origin?) in ListItemMatcher(from: old, to: self.theirs).origins
      .enumerated()
    {
      places[origin] = place
    }
  }

  /// The items that all three have, by their indexes.
  var commonItems: [(base: Int, mine: Int, theirs: Int)] {
    origins.enumerated().compactMap { index, origin in
      origin.flatMap { origin in places[origin].map { (origin, index, $0) } }
    }
  }

  var changesRemovedItem: Bool {
    zip(mine, origins).contains { item, origin in origin.map { places[$0] == nil && base[$0] != item } == true }
  }

  var removesChangedItem: Bool { removed.contains { theirs[$0.theirs] != base[$0.base] } }

  func rearrangement(at path: ConfigPath) -> [ConfigEdit] {
    var order = Array(theirs.indices)
    let kept = origins.compactMap { $0 }
    if kept != kept.sorted() {
      let moved = commonItems.map(\.theirs)
      for (slot, place) in zip(moved.sorted(), moved) { order[slot] = place }
    }
    let (gone, additions) = (Set(removed.map(\.theirs)), additions)
    let entries: [(item: ConfigValue, origin: Int?)] = ([nil] + order.filter { !gone.contains($0) }).flatMap { place in
      (place.map { [(theirs[$0].value, $0)] } ?? []) + additions[place, default: []].map { ($0, nil) }
    }
    return ListRearrangement(of: theirs.map(\.value), at: path, to: entries.map(\.item), origins: entries.map(\.origin))
      .edits
  }

  private var removed: [(base: Int, theirs: Int)] {
    Set(base.indices).subtracting(origins.compactMap { $0 }).compactMap { origin in places[origin].map { (origin, $0) }
    }
  }

  /// My new items, by the item of theirs that they follow. What they have added too is not added twice.
  private var additions: [Int?: [ConfigValue]] {
    let theirOwn = Set(theirs.indices).subtracting(places.compactMap { $0 }).map { theirs[$0] }
    var additions: [Int?: [ConfigValue]] = [:]
    var previous: Int?
    for (item, origin) in zip(mine, origins) {
      if let origin {
        previous = places[origin] ?? previous
      } else if !theirOwn.contains(where: { $0 == item || ($0.id != nil && $0.id == item.id) }) {
        additions[previous, default: []].append(item.value)
      }
    }
    return additions
  }
}
