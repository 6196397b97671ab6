import KnobsDocument

/// The kinds of value that a schema tells apart. A TOML date counts as a string.
package enum JSONType: String, Sendable {
  case null, boolean, integer, number, string, array, object

  func includes(_ value: ConfigValue) -> Bool {
    switch (self, value) {
    case (.number, .number), (.string, .date):
      true
    case (.integer, .number(let number)) where !number.isInteger:
      number.double.isFinite && number.double.rounded() == number.double
    default:
      valueType == value.type
    }
  }

  var valueType: ValueType {
    switch self {
    case .null: .null
    case .boolean: .bool
    case .integer: .wholeNumber
    case .number: .number
    case .string: .text
    case .array: .list
    case .object: .table
    }
  }
}
