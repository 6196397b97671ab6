/// Tells which item of a changed list is which item of the file, so that each keeps its comments and unknown keys.
package struct ListItemMatcher {
  /// With more changed items than this, only their places count.
  private static let likenessLimit: Int = 100

  /// For each new item, its index in the file. Nil for one that has been added.
  package private(set) var origins: [Int?]

  private let old: [ConfigValue]
  private let new: [ConfigValue]
  private var unmatched: [Int] = []

  /// For each old item, the keys that the file gives it.
  private let writtenKeys: [[String]]

  /// `written` are the items as they stand in the file.
  package init(from list: DecodingReport.List, to new: [ConfigValue], written: [ConfigValue] = []) {
    let indexes = list.items.indices.filter { list.items[$0] != nil }
    old = list.items.compactMap { $0 }
    self.new = new
    writtenKeys = indexes.map { written.dropFirst($0).first?.table?.keys ?? [] }
    origins = Array(repeating: nil, count: new.count)
    matchEqualItems()
    matchLikeItems()
    if !list.isSet { matchByPlace() }
    origins = origins.map { $0.map { indexes[$0] } }
  }

  private var pending: [Int] { new.indices.filter { origins[$0] == nil } }

  private mutating func matchEqualItems() {
    let changed = Hunk(between: old, and: new)
    for index in 0..<changed.new.lowerBound { origins[index] = index }
    for index in changed.new.upperBound..<new.count {
      origins[index] = index + old.count - new.count
    }
    unmatched = Array(changed.old)
    for index in changed.new {
      if let origin = unmatched.first(where: { old[$0] == new[index] }) { match(index, with: origin) }
    }
  }

  /// Tables that agree in at least half of their keys, the most alike first.
  private mutating func matchLikeItems() {
    let pending = pending
    guard max(pending.count, unmatched.count) <= Self.likenessLimit else { return }
    var candidates: [(index: Int, origin: Int, likeness: Int)] = []
    for index in pending {
      for origin in unmatched {
        guard let before = old[origin].table, let after = new[index].table else { continue }
        let equal = after.count { before[$0.key] == $0.value }
        if equal > 0, equal * 2 >= after.count, !isAnother(index, than: origin) {
          candidates.append((index, origin, equal))
        }
      }
    }
    candidates.sort { (-$0.likeness, abs($0.index - $0.origin)) < (-$1.likeness, abs($1.index - $1.origin)) }
    for (index, origin, _) in candidates where origins[index] == nil && unmatched.contains(origin) {
      match(index, with: origin)
    }
  }

  /// An item that follows the same item as one that is gone has taken its place.
  private mutating func matchByPlace() {
    for index in pending {
      let previous = index == 0 ? -1 : origins[index - 1]
      guard let origin = previous.map({ $0 + 1 }), unmatched.contains(origin) else { continue }
      if !isAnother(index, than: origin) { match(index, with: origin) }
    }
  }

  /// An item that differs in all of several fields that the file has must not inherit the unknown ones.
  private func isAnother(_ index: Int, than origin: Int) -> Bool {
    let fields = writtenKeys[origin].map(ConfigPath.Step.key).filter { old[origin][$0] != nil }
    return fields.count > 1 && fields.allSatisfy { old[origin][$0] != new[index][$0] }
  }

  private mutating func match(_ index: Int, with origin: Int) {
    origins[index] = origin
    if let position = unmatched.firstIndex(of: origin) {
      unmatched.remove(at: position)
    }
  }
}
