import KnobsText

/// What would be accepted in place of a value that does not decode.
package enum ValueTypeError: Message {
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
    case .anyValue: tr("Give this key a value")
    case .bool: tr("Use true or false")
    case .quotedText: tr("Enter text, in quotes")
    case .number: tr("Enter a number")
    case .wholeNumber: tr("Enter a whole number")
    case .list: tr("Use a list")
    case .table: tr("Use a table of settings")
    case .wholeNumberWithin(let lowest, let highest):
      tr("Enter a whole number from \(lowest) to \(highest)")
    case .valid(let typeName): tr("Enter a valid \(typeName)")
    case .oneOf(let values):
      tr("Use one of \(Self.listing(values))")
    case .address: tr("Enter a URL such as https://example.org/")
    case .time: tr("Enter a time such as 2024-05-27T07:32:00Z")
    case .duration: tr("Enter a duration such as 45s or 1h30m")
    case .validName: tr("This key cannot have this name")
    case .oneOfTheNames(let names): tr("The key must be one of \(Self.listing(names))")
    }
  }

  private static func listing(_ values: [ConfigValue]) -> String {
    values.map(\.description).joined(separator: ", ")
  }
}
