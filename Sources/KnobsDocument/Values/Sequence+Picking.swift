extension Sequence {
  /// The first result that is not nil. `lazy.compactMap(_:).first` computes it twice, which recursion makes exponential.
  package func firstResult<Result>(_ transform: (Element) -> Result?) -> Result? {
    for element in self {
      if let result = transform(element) { return result }
    }
    return nil
  }
}

extension Sequence {
  /// The first of each set of elements that have the same identity, in order.
  package func withoutRepeats<Identity: Hashable>(by identity: (Element) -> Identity) -> [Element] {
    var seen: Set<Identity> = []
    return filter { seen.insert(identity($0)).inserted }
  }

  package func withoutRepeats() -> [Element] where Element: Hashable {
    withoutRepeats { $0 }
  }
}
