import KnobsText

/// What a field for a duration, a date or an address would accept.
extension InvalidValue {
  package static var date: InvalidValue {
    InvalidValue(tr("Enter a date such as 2024-05-27 or 2024-05-27 07:32"))
  }

  package static var shortcut: InvalidValue {
    InvalidValue(tr("A shortcut is written as <Control>t"))
  }

  static var address: InvalidValue {
    InvalidValue(tr("Enter a URL such as https://example.org/"))
  }

  static func duration(in range: ClosedRange<Duration>?) -> InvalidValue {
    guard let range else { return InvalidValue(tr("Enter a duration such as 45s or 1h30m")) }
    let shortest = DurationFormat.text(of: range.lowerBound)
    let longest = DurationFormat.text(of: range.upperBound)
    return InvalidValue(tr("Enter a duration from \(shortest) to \(longest)"))
  }
}
