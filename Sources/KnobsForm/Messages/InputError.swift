import KnobsDocument
import KnobsText

/// What would be accepted in place of what the user entered.
package indirect enum InputError: Message, Error {
  case bool, wholeNumber, number, date
  case wholeNumberWithin(ClosedRange<Int128>)
  case numberWithin(ClosedRange<Double>)
  case listAsJSON, tableAsJSON
  case json(DocumentError.Reason)
  case argumentIsNotJSON(DocumentError.Reason)
  /// The type is only that of the present value, and may be changed.
  case orChangeType(InputError)
  case name, unusedName
  case fullPath, timeOfDay
  case impossible(DocumentError.Reason)
  case notEncodable(String)
  case notDecodable
  case resetFirst
  case readsBackDifferently
  case migrated(to: String)

  package var text: String {
    switch self {
    case .bool: tr("Use true or false")
    case .wholeNumber: tr("Enter a whole number")
    case .number: tr("Enter a number")
    case .date: tr("Enter a date or a time such as 2024-05-27T07:32:00Z")
    case .wholeNumberWithin(let range): InvalidValue.wholeNumber(in: range).description
    case .numberWithin(let range): InvalidValue.number(in: range).description
    case .listAsJSON:
      tr(#"This is a list: give it as JSON, like ["a", "b"], or set one item with KEY[0]"#)
    case .tableAsJSON:
      tr(#"This is a table: give it as JSON, like {"a": 1}, or set one of its keys"#)
    case .json(let reason): tr("Enter JSON: \(reason.text)")
    case .argumentIsNotJSON(let reason): tr("VALUE is not JSON: \(reason.text)")
    case .orChangeType(let inputError): tr("\(inputError.text). To change its type, use --json")
    case .fullPath: tr("Enter a path that starts with / or ~/")
    case .timeOfDay: tr("Enter a time of day such as 07:30 or 22:00")
    case .name: tr("Enter a name")
    case .unusedName: tr("There is a key of this name already")
    case .impossible(let reason): reason.text.capitalizingFirst
    case .notEncodable(let reason): tr("cannot encode: \(reason)")
    case .resetFirst: tr("This would erase what the file has here. Fix it in the file, or reset it first")
    case .readsBackDifferently: tr("This value cannot be saved, because it would be read back as another")
    case .migrated(let value):
      tr(
        "The app reads this as \(value), because the file is of an earlier version. Change a setting in the app to update it"
      )
    case .notDecodable: tr("The settings cannot be read")
    }
  }
}
