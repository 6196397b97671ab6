import KnobsDocument

/// The kinds of value that a schema tells apart. A TOML date counts as a string.
package enum JSONType: String {
  case null, boolean, integer, number, string, array, object

  package init(of value: ConfigValue) {
    switch value {
    case .null: self = .null
    case .bool: self = .boolean
    case .number(let number): self = number.isInteger ? .integer : .number
    case .string, .date: self = .string
    case .list: self = .array
    case .table: self = .object
    }
  }

  package func includes(_ value: ConfigValue) -> Bool {
    guard let number = value.number else { return self == JSONType(of: value) }
    let isWhole = number.isInteger || (number.double.isFinite && number.double.rounded() == number.double)
    return self == .number || (self == .integer && isWhole)
  }

  /// What a message calls it.
  var phrase: String {
    switch self {
    case .null: "null"
    case .boolean: "true or false"
    case .integer: "a whole number"
    case .number: "a number"
    case .string: "text"
    case .array: "a list"
    case .object: "a table"
    }
  }
}

extension ConfigValue {
  /// A text that is the same for two values if JSON Schema calls them equal, as it does 1 and 1.0.
  var identity: String {
    switch self {
    case .number(let number):
      number.isInteger ? number.text : number.exactly(Int128.self)?.description ?? "\(number.double)"
    case .string(let text), .date(let text): text.quoted()
    case .list(let items): "[" + items.map(\.identity).joined(separator: ",") + "]"
    case .table(let table):
      "{" + table.map { $0.key.quoted() + $0.value.identity }.sorted().joined(separator: ",") + "}"
    default: description
    }
  }

  package func isSameInJSON(as other: ConfigValue) -> Bool {
    if let text = string, let otherText = other.string { return text.hasSameBytes(as: otherText) }
    return isScalar == other.isScalar && identity.hasSameBytes(as: other.identity)
  }
}
