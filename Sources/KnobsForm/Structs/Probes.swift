import KnobsDocument

/// Values that differ from `value` in one key each, to find the keys of a field that has no row.
func probes<Value: Codable>(around value: Value) -> [Value] {
  if let cases = (Value.self as? any CaseIterable.Type)?.everyCase as? [Value] { return cases }
  let candidates: [ConfigValue] = [
    .bool(false), .bool(true), .integer(1), .integer(2), .string("a"), .string("b"),
    .list([]), .list([.string("a")]), .list([.integer(1)]), .emptyTable,
  ]
  let encoded = ConfigValue(encoding: value) ?? .null
  return encoded.leafPaths().flatMap { path in
    candidates.compactMap { candidate in
      try? encoded.applying([.set(path, candidate)]).decoded(as: Value.self).value
    }
  }
}

extension CaseIterable {
  fileprivate static var everyCase: [Any] { Array(allCases) }
}

/// The keys of a field: the paths at which the encoded config differs when the field holds different probes.
func findKeys<Root: Encodable, Value>(of keyPath: WritableKeyPath<Root, Value>, in defaults: Root, probes: [Value])
  -> [ConfigPath]
{
  let trees = (probes + [defaults[keyPath: keyPath]]).compactMap { probe in
    var root = defaults
    root[keyPath: keyPath] = probe
    return ConfigValue(encoding: root)
  }
  let edits = zip(trees, trees.dropFirst()).flatMap { ConfigValue.edits(from: $0, to: $1) }
  let paths = edits.map { ConfigPath($0.path.steps.prefix { $0.index == nil }) }
  // A probe may also bring an optional struct into being, and then the field's own key is the deeper one.
  let deepest = paths.filter { path in
    !paths.contains { $0 != path && $0.starts(with: path) }
  }
  return deepest.withoutRepeats()
}

/// They differ in each word, so that a field which is split into several keys reveals them all.
let textProbes: [String] = ["a b c", "d e f"]
