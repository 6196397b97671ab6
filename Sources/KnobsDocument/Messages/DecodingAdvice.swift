/// What would be accepted in place of a value that does not decode.
package enum DecodingAdvice: Message {
  case anyValue
  case bool, quotedText, number, wholeNumber, list, table
  case wholeNumberWithin(lowest: String, highest: String)
  case valid(typeName: String)
  case oneOf([ConfigValue])
  case address, time, duration
  case validName
  case oneOfTheNames([ConfigValue])

  package var text: String {
    switch self {
    case .anyValue: "Give this key a value"
    case .bool: "Use true or false"
    case .quotedText: "Enter text, in quotes"
    case .number: "Enter a number"
    case .wholeNumber: "Enter a whole number"
    case .list: "Use a list"
    case .table: "Use a table of settings"
    case .wholeNumberWithin(let lowest, let highest):
      "Enter a whole number from \(lowest) to \(highest)"
    case .valid(let typeName): "Enter a valid \(typeName)"
    case .oneOf(let values):
      "Use one of \(Self.listing(values))"
    case .address: "Enter an address such as https://example.org/"
    case .time: "Enter a time such as 2024-05-27T07:32:00Z"
    case .duration: "Enter a duration such as 45s or 1h30m"
    case .validName: "This key cannot have this name"
    case .oneOfTheNames(let names): "Name this key one of \(Self.listing(names))"
    }
  }

  private static func listing(_ values: [ConfigValue]) -> String {
    values.map(\.description).joined(separator: ", ")
  }
}
