/// The type of a value.
package enum ValueType: Message {
  case null, bool, wholeNumber, number, text, date, list, table

  package var text: String {
    switch self {
    case .null: "null"
    case .bool: "true or false"
    case .wholeNumber: "a whole number"
    case .number: "a number"
    case .text: "text"
    case .date: "a date"
    case .list: "a list"
    case .table: "a table"
    }
  }
}
