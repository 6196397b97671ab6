import KnobsText

/// What a number field would accept.
extension InvalidValue {
  static var thousandsSeparator: InvalidValue {
    InvalidValue(tr("Enter the number without thousands separators"))
  }

  package static func wholeNumber<Number: FixedWidthInteger>(in range: ClosedRange<Number>) -> InvalidValue {
    // The ends of a wide type are no limit that a person has in mind, and would bury the one that is.
    let isWide = Number.bitWidth >= 64
    let hasLowest = !isWide || range.lowerBound > Int64.min
    let hasHighest = !isWide || range.upperBound < Int64.max
    let (lowest, highest) = (range.lowerBound, range.upperBound)
    let text =
      switch (hasLowest, hasHighest) {
      case (true, true): tr("Enter a whole number from \(lowest) to \(highest)")
      case (true, false): tr("Enter a whole number of \(lowest) or more")
      case (false, true): tr("Enter a whole number of \(highest) or less")
      case (false, false): tr("Enter a whole number")
      }
    return InvalidValue(text)
  }

  package static func number(in range: ClosedRange<Double>) -> InvalidValue {
    let (lowest, highest) = (range.lowerBound, range.upperBound)
    let text =
      switch (lowest.isFinite, highest.isFinite) {
      case (true, true): tr("Enter a number from \(lowest.shortestText) to \(highest.shortestText)")
      case (true, false): tr("Enter a number of \(lowest.shortestText) or more")
      case (false, true): tr("Enter a number of \(highest.shortestText) or less")
      case (false, false): tr("Enter a number")
      }
    return InvalidValue(text)
  }

}
