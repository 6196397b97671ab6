extension Sequence {
  /// The first result that is not nil. `lazy.compactMap(_:).first` computes it twice, which recursion makes exponential.
  @inlinable
  package func firstNonNil<Result>(_ transform: (Element) -> Result?) -> Result? {
    for element in self {
      if let result = transform(element) { return result }
    }
    return nil
  }
}

extension Sequence {
  /// The first of each set of elements that have the same identity, in order.
  @inlinable
  package func uniqued<Identity: Hashable>(by identity: (Element) -> Identity) -> [Element] {
    var seen: Set<Identity> = []
    return filter { seen.insert(identity($0)).inserted }
  }

  @inlinable
  package func uniqued() -> [Element] where Element: Hashable {
    uniqued { $0 }
  }
}

extension Array {
  /// The first index from which on all elements are `isLate`, where none before it is.
  func partitionPoint(where isLate: (Element) -> Bool) -> Int {
    var candidates = indices
    while !candidates.isEmpty {
      let middle = candidates.lowerBound + candidates.count / 2
      candidates = isLate(self[middle]) ? candidates.lowerBound..<middle : middle + 1..<candidates.upperBound
    }
    return candidates.lowerBound
  }
}
