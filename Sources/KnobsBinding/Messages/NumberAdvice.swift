/// What a number field would accept.
extension InvalidValue {
  static var thousandsSeparator: InvalidValue {
    InvalidValue("Enter the number without thousands separators")
  }

  package static func wholeNumber<Number: FixedWidthInteger>(in range: ClosedRange<Number>) -> InvalidValue {
    // The ends of a wide type are no limit that a person has in mind, and would bury the one that is.
    let isWide = Number.bitWidth >= 64
    let hasLowest = !isWide || range.lowerBound > Int64.min
    let hasHighest = !isWide || range.upperBound < Int64.max
    return limits(
      "a whole number", from: hasLowest ? String(range.lowerBound) : nil,
      to: hasHighest ? String(range.upperBound) : nil)
  }

  package static func number(in range: ClosedRange<Double>) -> InvalidValue {
    func text(_ end: Double) -> String? { end.isFinite ? end.shortestText : nil }
    return limits("a number", from: text(range.lowerBound), to: text(range.upperBound))
  }

  private static func limits(_ kind: String, from lowest: String?, to highest: String?) -> InvalidValue {
    let text =
      switch (lowest, highest) {
      case (let lowest?, let highest?): "Enter \(kind) from \(lowest) to \(highest)"
      case (let lowest?, nil): "Enter \(kind) of \(lowest) or more"
      case (nil, let highest?): "Enter \(kind) of \(highest) or less"
      case (nil, nil): "Enter \(kind)"
      }
    return InvalidValue(text)
  }
}
