import KnobsDocument

/// A program and its arguments.
struct ExternalCommand: Decodable, Sendable {
  let words: [String]

  init(from decoder: any Decoder) throws {
    // A single text would look as if a shell were to split it.
    guard (try? decoder.unkeyedContainer()) != nil else { throw ProfileKeyError.needsCommand }
    words = try decoder.singleValueContainer().decode([String].self)
    guard words.first?.isEmpty == false else { throw ProfileKeyError.needsCommand }
  }
}

/// A table whose keys the author names, in the order of the file.
struct OrderedTable<Value: Decodable & Sendable>: Decodable, Sendable {
  let entries: [(key: String, value: Value)]

  init(from decoder: any Decoder) throws {
    let table = try decoder.container(keyedBy: PathCodingKey.self)
    entries = try table.allKeys.map { ($0.stringValue, try table.decode(Value.self, forKey: $0)) }
  }
}
