extension Sequence {
  /// The first result that is not nil. `lazy.compactMap(_:).first` computes it twice, which recursion makes exponential.
  package func firstResult<Result>(_ transform: (Element) -> Result?) -> Result? {
    for element in self {
      if let result = transform(element) { return result }
    }
    return nil
  }
}
