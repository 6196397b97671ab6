extension Array {
  /// An item that is to join these, with an id that none of them has, if it is `Identifiable`.
  ///
  /// That is its own, or that of a `new` item, or else one that counts on from its own: 4 after 3, "Work 2" after "Work".
  package func withOwnID(_ item: Element, new: () -> Element) -> Element {
    let taken = Set(compactMap(Self.id))
    guard let id = Self.id(of: item), taken.contains(id) else { return item }
    let holders = StoredProperty<Element>.all.filter { $0.value(in: item) as? AnyHashable == id }
    guard let property = holders.first(where: { $0.name == "id" }) ?? holders.first else { return item }
    var candidates: [Any] = property.name == "id" ? [property.value(in: new())] : []
    if let text = id.base as? String {
      candidates += (2...count + 2).map { "\(text) \($0)" }
    } else if let number = id.base as? any FixedWidthInteger {
      candidates += number.successors(of: taken.map(\.base))
    }
    let copies = candidates.lazy.map { property.replaced(by: $0, in: item) }
    return copies.first { Self.id(of: $0).map(taken.contains) == false } ?? item
  }

  private static func id(of item: Element) -> AnyHashable? {
    func id(of item: some Identifiable) -> AnyHashable { item.id }
    guard let item = item as? any Identifiable else { return nil }
    return id(of: item)
  }
}

extension FixedWidthInteger {
  /// The number after the highest of `others`, if there is one.
  fileprivate func successors(of others: [Any]) -> [Any] {
    let highest = others.compactMap { $0 as? Self }.max() ?? self
    return highest == .max ? [] : [highest + 1]
  }
}
