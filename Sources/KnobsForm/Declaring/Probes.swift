import KnobsDocument

/// They differ in each word, so that a field which is split into several keys reveals them all.
let textProbes: [String] = ["a b c", "d e f"]

/// Values that differ from `value` in one key each, for a field whose row knows no values of it.
func madeUpProbes<Value: Codable>(around value: Value) -> [Value] {
  if let cases = (Value.self as? any CaseIterable.Type)?.everyCase as? [Value] {
    return cases
  }
  let members: [ConfigValue] = [
    .bool(false), .bool(true), .integer(1), .integer(2), .string("a"), .string("b"), .string("1s"), .string("01:01"),
    .string("00000000-0000-4000-8000-000000000001"),
    .list([]), .emptyTable,
  ]
  let candidates = members + members.flatMap { [.list([$0]), .table(ConfigTable([("a", $0)]))] }
  let encoded = ConfigValue(encoding: value) ?? .null
  return encoded.leafPaths().flatMap { path in
    candidates.compactMap { candidate -> Value? in
      guard let changed = try? encoded.applying([.set(path, candidate)]) else { return nil }
      return ConfigDecoder.makeUp(from: changed)
    }
  }
}
