import KnobsText

/// A type that a person would write as one word, although its own `Codable` form is another. That form is read too.
///
/// Foundation's types are known by their names, since linking it would add 6 MB to each program and 1.4 MB to its memory.
enum StringCodedType {
  case url, date, duration

  init?(_ type: Any.Type) {
    switch _typeName(type) {
    case "FoundationEssentials.URL", "Foundation.URL": self = .url
    case "FoundationEssentials.Date", "Foundation.Date": self = .date
    case "Swift.Duration": self = .duration
    default: return nil
    }
  }

  var typeError: ValueTypeError {
    switch self {
    case .url: .address
    case .date: .time
    case .duration: .duration
    }
  }

  /// The word for a value whose own form is `coded`. Nil for a URL with a base, or a date beyond the calendar.
  func word(for value: some Encodable, coded: ConfigValue) -> ConfigValue? {
    switch self {
    case .url:
      return coded.table?.count == 1 ? coded[.key("relative")] : nil
    case .date:
      return coded.number.flatMap { TimestampFormat.text(of: $0.double) }.map { .date($0) }
    case .duration:
      return (value as? Duration).map { .string(DurationFormat.text(of: $0)) }
    }
  }

  /// The type's own form of what a file has.
  func coded(_ value: ConfigValue) -> ConfigValue? {
    guard value.type == .text || value.type == .date else { return value }
    let text = value.plainText
    switch self {
    case .url:
      return .table(ConfigTable([("relative", .string(text))]))
    case .date:
      let seconds = TimestampFormat.time(of: text).map { ConfigNumber($0) }
      return (seconds ?? ConfigNumber(decimal: text)).map { .number($0) }
    case .duration:
      guard let total = DurationFormat.duration(of: text)?.attoseconds else { return nil }
      return .list([.integer(total >> 64), .integer(UInt64(truncatingIfNeeded: total))])
    }
  }
}
