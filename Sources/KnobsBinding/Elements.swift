// Where a non-optional value is wanted, Swift would reach an element through the dynamic-member key path, which traps
// when the list shrinks. These subscripts and the dynamic ones are both disfavoured, so that Swift takes an optional
// element where it can, these where it cannot, and never the key path.

extension Derived where Value: BidirectionalCollection, Value.Element: Equatable {
  /// One element, where an optional will not do. While the list has no such index, it keeps its last value.
  @_disfavoredOverload
  public subscript(index: Value.Index) -> Derived<Value.Element> {
    let dependencies = DependencyNode(parents: [graphAccessor.dependencies])
    let accessor = graphAccessor.part(dependencies, get: { $0.element(at: index) }, set: { _, _ in })
    return Derived<Value.Element>(accessor, leases: graphLeases)
  }
}

extension Derived where Value: BidirectionalCollection, Value.SubSequence: Equatable {
  /// Those of the elements in `range` that the list has.
  public subscript(range: some RangeExpression<Value.Index>) -> Derived<Value.SubSequence> {
    map { $0[$0.indexes(in: range)] }
  }
}

extension Observable where Value: BidirectionalCollection & MutableCollection, Value.Element: Equatable {
  /// A writable view of one element, where an optional will not do: `entry <-> config.tags[1]`.
  ///
  /// While the list has no such index, it keeps its last value and ignores writes.
  @_disfavoredOverload
  public subscript(position: Value.Index) -> Observable<Value.Element> {
    let dependencies = DependencyNode(parents: [graphAccessor.dependencies])
    let accessor = graphAccessor.part(
      dependencies, get: { $0.element(at: position) },
      set: { list, element in
        dependencies.announceElementEdit(from: list[position], to: element)
        list[position] = element
      })
    return Observable<Value.Element>(accessor, leases: graphLeases)
  }
}

extension Observable where Value: BidirectionalCollection & RangeReplaceableCollection, Value.SubSequence: Equatable {
  /// A writable view of those of the elements in `positions` that the list has.
  public subscript(positions: some RangeExpression<Value.Index>) -> Observable<Value.SubSequence> {
    map(get: { $0[$0.indexes(in: positions)] }, set: { $0.replaceSubrange($0.indexes(in: positions), with: $1) })
  }
}

extension Collection {
  fileprivate func element(at index: Index) -> Element? {
    (startIndex..<endIndex).contains(index) ? self[index] : nil
  }

  /// `relative(to:)` would trap for a range that starts beyond the end.
  fileprivate func indexes(in range: some RangeExpression<Index>) -> Range<Index> {
    let start = indices.first(where: range.contains) ?? endIndex
    return start..<(indices[start...].first { !range.contains($0) } ?? endIndex)
  }
}
