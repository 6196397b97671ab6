import KnobsText

/// The type of a value.
package enum ValueType: Message {
  case null, bool, wholeNumber, number, text, date, list, table

  package var text: String {
    switch self {
    case .null: "null"
    case .bool: tr("true or false")
    case .wholeNumber: tr("a whole number")
    case .number: tr("a number")
    case .text: tr("text")
    case .date: tr("a date")
    case .list: tr("a list")
    case .table: tr("a table")
    }
  }
}
