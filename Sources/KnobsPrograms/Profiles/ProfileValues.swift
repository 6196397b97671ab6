import KnobsDocument
import KnobsGLib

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

extension Decodable where Self: PCREPattern {
  /// In it, `^` and `$` match at each line, and only a line feed ends one, as for the programs.
  package init(from decoder: any Decoder) throws {
    let text = try String(from: decoder)
    let isMissing = try decoder.singleValueContainer().decodeNil()
    guard !isMissing, let expression = PCREPattern("(*LF)(?m)" + text) as? Self else {
      throw ProfileKeyError.badExpression
    }
    self = expression
  }
}

extension PCREPattern: Decodable {}

extension ConfigFormat: Decodable {
  package init(from decoder: any Decoder) throws {
    guard let format = ConfigFormat(name: try String(from: decoder)) else {
      throw ProfileKeyError.needsOneOf(Self.all.map(\.name))
    }
    self = format
  }
}
