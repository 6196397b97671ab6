extension ConfigValue: CustomStringConvertible {
  /// The value as JSON on one line. Dates are strings, and so are infinity and NaN.
  package var description: String { json(indent: nil) }

  /// A string or a date as it is, and anything else as JSON.
  package var plainText: String {
    switch self {
    case .string(let text), .date(let text): text
    case .number(let number): number.text
    default: description
    }
  }

  /// The start of the value, short enough to quote in a message.
  package var excerpt: String { description.shortened(to: 60) }

  /// The value as JSON, with each item on a line of its own unless `indent` is nil.
  package func json(indent: String?, margin: String = "", lineEnd: String = "\n") -> String {
    let inner = margin + (indent ?? "")
    func nested(_ value: ConfigValue) -> String {
      value.json(indent: indent, margin: inner, lineEnd: lineEnd)
    }
    func joined(_ items: [String]) -> String {
      guard indent != nil, !items.isEmpty else { return items.joined(separator: ", ") }
      let newLine = lineEnd + inner
      return newLine + items.joined(separator: "," + newLine) + lineEnd + margin
    }
    return switch self {
    case .null: "null"
    case .bool(let flag): String(flag)
    case .number(let number): number.isFinite ? number.text : number.text.quoted()
    case .string(let text), .date(let text): text.quoted()
    case .list(let items): "[\(joined(items.map(nested)))]"
    case .table(let table):
      "{\(joined(table.map { $0.key.quoted() + ": " + nested($0.value) }))}"
    }
  }
}
