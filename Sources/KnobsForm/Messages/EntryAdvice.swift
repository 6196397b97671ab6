import KnobsDocument

/// What would be accepted in place of what the user entered.
package indirect enum EntryAdvice: Message, Error {
  case bool, wholeNumber, number, date
  case wholeNumberWithin(ClosedRange<Int128>)
  case numberWithin(ClosedRange<Double>)
  case listAsJSON, tableAsJSON
  case json(DocumentError.Reason)
  case argumentIsNotJSON(DocumentError.Reason)
  /// The type is only that of the present value, and may be changed.
  case orChangeType(EntryAdvice)
  case name, unusedName
  case impossible(DocumentError.Reason)
  case notEncodable(String)
  case notDecodable

  package var text: String {
    switch self {
    case .bool: "Use true or false"
    case .wholeNumber: "Enter a whole number"
    case .number: "Enter a number"
    case .date: "Enter a date or a time such as 2024-05-27T07:32:00Z"
    case .wholeNumberWithin(let range): InvalidValue.wholeNumber(in: range).description
    case .numberWithin(let range): InvalidValue.number(in: range).description
    case .listAsJSON:
      #"This is a list: give it as JSON, like ["a", "b"], or set one item with KEY[0]"#
    case .tableAsJSON:
      #"This is a table: give it as JSON, like {"a": 1}, or set one of its keys"#
    case .json(let reason): "Enter JSON: \(reason.text)"
    case .argumentIsNotJSON(let reason): "VALUE is not JSON: \(reason.text)"
    case .orChangeType(let advice): "\(advice.text). To change its type, use --json"
    case .name: "Enter a name"
    case .unusedName: "There is a key of this name already"
    case .impossible(let reason): reason.text.withCapital
    case .notEncodable(let reason): "cannot encode: \(reason)"
    case .notDecodable: "The settings cannot be read"
    }
  }
}
