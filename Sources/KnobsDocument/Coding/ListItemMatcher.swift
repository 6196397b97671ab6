/// Tells which item of a changed list is which item of the old one.
///
/// Ids decide. Items without one are matched if they are equal, else if they are alike, else by their places.
package struct ListItemMatcher {
  package struct Item: Equatable {
    package let value: ConfigValue
    package let id: AnyHashable?

    package init(_ value: ConfigValue, id: AnyHashable?) {
      self.value = value
      self.id = id
    }

    /// An item of a file, which may have its id under `idKey`.
    package init(_ value: ConfigValue, idKey: String?) {
      self.init(value, id: idKey.flatMap { value[.key($0)] }.map(AnyHashable.init))
    }

    /// An item of an app's list, which has an id if it is `Identifiable`.
    package init(encoding item: Any) {
      self.init(ConfigValue(encodingIfPossible: item) ?? .null, id: (item as? any Identifiable)?.erasedID)
    }
  }

  /// With more changed items than this, only their places count.
  private static let likenessLimit: Int = 100

  /// For each new item, the index of the old one. Nil for one that has been added.
  package private(set) var origins: [Int?]

  private let old: [Item]
  private let new: [Item]
  private var isTaken: [Bool]

  /// `known` has the origins of some new items. `mayReplace` says whether a new item that is like no old one is the
  /// successor of the one in whose place it stands.
  package init(
    from old: [Item], to new: [Item], known: [Int: Int] = [:],
    mayReplace: (_ index: Int, _ origin: Int) -> Bool = { _, _ in false }
  ) {
    self.old = old
    self.new = new
    origins = Array(repeating: nil, count: new.count)
    isTaken = Array(repeating: false, count: old.count)
    for (index, origin) in known.sorted(by: <) { match(index, with: origin) }
    matchEqualEnds()
    matchIDs()
    matchEqualItems()
    matchLikeItems()
    matchByPlace(where: mayReplace)
  }

  private var pending: [Int] { new.indices.filter { origins[$0] == nil } }
  private var unmatched: [Int] { old.indices.filter { !isTaken[$0] } }

  private mutating func matchEqualEnds() {
    let changed = Hunk(between: old, and: new)
    for index in 0..<changed.new.lowerBound { match(index, with: index) }
    for index in changed.new.upperBound..<new.count { match(index, with: index + old.count - new.count) }
  }

  private mutating func matchIDs() {
    let places = Dictionary(grouping: unmatched.filter { old[$0].id != nil }) { old[$0].id }
    for index in pending {
      let candidates = places[new[index].id]?.filter { !isTaken[$0] } ?? []
      if let origin = candidates.first(where: { old[$0] == new[index] }) ?? candidates.first {
        match(index, with: origin)
      }
    }
  }

  private mutating func matchEqualItems() {
    let unmatched = unmatched.filter { old[$0].id == nil }
    for index in pending {
      if let origin = unmatched.first(where: { !isTaken[$0] && old[$0] == new[index] }) { match(index, with: origin) }
    }
  }

  /// The most alike come first.
  private mutating func matchLikeItems() {
    let (pending, unmatched) = (pending, unmatched)
    guard max(pending.count, unmatched.count) <= Self.likenessLimit else { return }
    var candidates: [(index: Int, origin: Int, likeness: Int)] = []
    for index in pending {
      for origin in unmatched where !haveIDs(index, origin) {
        if let likeness = likeness(of: new[index], to: old[origin]) { candidates.append((index, origin, likeness)) }
      }
    }
    candidates.sort { (-$0.likeness, abs($0.index - $0.origin)) < (-$1.likeness, abs($1.index - $1.origin)) }
    for (index, origin, _) in candidates { match(index, with: origin) }
  }

  private mutating func matchByPlace(where mayReplace: (Int, Int) -> Bool) {
    for index in pending {
      let previous = index == 0 ? -1 : origins[index - 1]
      guard let origin = previous.map({ $0 + 1 }), origin < old.count, !haveIDs(index, origin) else { continue }
      if mayReplace(index, origin) || likeness(of: new[index], to: old[origin]) != nil { match(index, with: origin) }
    }
  }

  private func haveIDs(_ index: Int, _ origin: Int) -> Bool { new[index].id != nil && old[origin].id != nil }

  /// In how many keys two tables agree. Nil if they go by other names; or, having none, if most of their keys differ.
  private func likeness(of item: Item, to earlier: Item) -> Int? {
    guard let before = earlier.value.table, let after = item.value.table else { return nil }
    let names = before.namingKeys
    guard names.allSatisfy({ before[$0] == after[$0] }) else { return nil }
    let equal = after.count { before[$0.key] == $0.value }
    return !names.isEmpty || equal * 2 >= after.count ? equal : nil
  }

  private mutating func match(_ index: Int, with origin: Int) {
    guard origins[index] == nil, !isTaken[origin] else { return }
    origins[index] = origin
    isTaken[origin] = true
  }
}

extension ConfigTable {
  private static let nameEndings: [String] = [
    "name", "title", "label", "user", "login", "email", "address", "host", "url",
  ]

  /// The keys by which people would tell this item from another: those that sound so, or else its first text.
  var namingKeys: [String] {
    let texts = filter { $0.value.string != nil }.map(\.key)
    let named = texts.filter { key in Self.nameEndings.contains(where: key.lowercased().hasSuffix) }
    return named.isEmpty ? Array(texts.prefix(1)) : named
  }
}
