extension Conversion where Model: FixedWidthInteger & Sendable, Shown == String {
  /// Decimal digits for a whole number in `range`.
  public static func integer(in range: ClosedRange<Model> = .min ... .max) -> Conversion {
    Conversion(
      format: { String($0) },
      parse: { text in
        guard let number = Model(plainNumber(text)), range.contains(number) else {
          throw InvalidValue.wholeNumber(in: range)
        }
        return number
      })
  }
}

extension Conversion where Model == Double, Shown == String {
  /// A finite number in `range`, shown with `separator` before its fraction and read with a point or a comma.
  ///
  /// Where the separator is a point, `1,000` is refused, because its comma may group thousands.
  public static func decimal(in range: ClosedRange<Double> = -.infinity ... .infinity, separator: Character = ".")
    -> Conversion
  {
    Conversion(
      format: { String(shortestText(of: $0).map { $0 == "." ? separator : $0 }) },
      parse: { text in
        let plain = plainNumber(text)
        let parts = plain.drop { $0 == "-" }.split(separator: ",", omittingEmptySubsequences: false)
        if separator != ",", parts.count > 1, parts[1].count == 3, !parts[0].allSatisfy({ $0 == "0" }) {
          throw InvalidValue("Enter the number without thousands separators")
        }
        let digits = String(plain.map { $0 == "," || $0 == separator ? "." : $0 })
        // Swift also reads hexadecimal, "inf" and "nan", which nobody means in a number field.
        guard digits.allSatisfy("0123456789+-.eE".contains), let number = Double(digits), number.isFinite,
          range.contains(number)
        else { throw InvalidValue.number(in: range) }
        return number
      })
  }
}

extension InvalidValue {
  package static func wholeNumber<Number: FixedWidthInteger>(in range: ClosedRange<Number>) -> InvalidValue {
    // The ends of a wide type are no limit that a person has in mind, and would bury the one that is.
    let isWide = Number.bitWidth >= 64
    return limits(
      "a whole number", from: isWide && range.lowerBound <= Int64.min ? nil : String(range.lowerBound),
      to: isWide && range.upperBound >= Int64.max ? nil : String(range.upperBound))
  }

  package static func number(in range: ClosedRange<Double>) -> InvalidValue {
    limits(
      "a number", from: range.lowerBound.isFinite ? shortestText(of: range.lowerBound) : nil,
      to: range.upperBound.isFinite ? shortestText(of: range.upperBound) : nil)
  }

  private static func limits(_ kind: String, from lowest: String?, to highest: String?) -> InvalidValue {
    switch (lowest, highest) {
    case (let lowest?, let highest?): InvalidValue("Enter \(kind) from \(lowest) to \(highest)")
    case (let lowest?, nil): InvalidValue("Enter \(kind) of \(lowest) or more")
    case (nil, let highest?): InvalidValue("Enter \(kind) of \(highest) or less")
    case (nil, nil): InvalidValue("Enter \(kind)")
    }
  }
}

/// The fewest digits that read back as `number`, without a trailing ".0".
private func shortestText(of number: Double) -> String {
  let text = String(number)
  return text.hasSuffix(".0") ? String(text.dropLast(2)) : text
}

/// Drops the blanks around pasted text, and reads a typographic minus as a hyphen.
private func plainNumber(_ text: String) -> String {
  var digits = text.drop(while: \.isWhitespace)
  while digits.last?.isWhitespace == true { digits.removeLast() }
  return String(digits.map { $0 == "\u{2212}" ? "-" : $0 })
}
