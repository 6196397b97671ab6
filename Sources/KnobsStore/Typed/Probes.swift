import KnobsDocument

/// Values that differ from `value` in one key each, to find the keys of a field that has no row.
package func probes<Value: Codable>(around value: Value) -> [Value] {
  if let cases = (Value.self as? any CaseIterable.Type)?.everyCase as? [Value] { return cases }
  let candidates: [ConfigValue] = [
    .bool(false), .bool(true), .integer(1), .integer(2), .string("a"), .string("b"), .list([]), .list([.string("a")]),
    .list([.integer(1)]), .emptyTable,
  ]
  let encoded = ConfigValue(encoding: value) ?? .null
  return encoded.leafPaths().flatMap { path in
    candidates.compactMap { candidate in
      var changed = encoded
      try? changed.apply(.set(path, candidate))
      return try? changed.decoded(as: Value.self).value
    }
  }
}

extension CaseIterable {
  fileprivate static var everyCase: [Any] { Array(allCases) }
}
