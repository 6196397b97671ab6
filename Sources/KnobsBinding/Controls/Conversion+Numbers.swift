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
      format: { String($0.shortestText.map { $0 == "." ? separator : $0 }) },
      parse: { text in
        let plain = plainNumber(text)
        if separator != ",", mayGroupThousands(plain) {
          throw InvalidValue.thousandsSeparator
        }
        let digits = String(plain.map { $0 == "," || $0 == separator ? "." : $0 })
        // Swift also reads hexadecimal, "inf" and "nan", which nobody means in a number field.
        let isDecimal = digits.allSatisfy("0123456789+-.eE".contains)
        guard isDecimal, let number = Double(digits), number.isFinite, range.contains(number)
        else { throw InvalidValue.number(in: range) }
        return number
      })
  }
}

extension Double {
  /// The fewest digits that read back as this number, without a trailing ".0".
  var shortestText: String {
    let text = String(self)
    return text.hasSuffix(".0") ? String(text.dropLast(2)) : text
  }
}

/// Whether three digits follow a comma, and the number before that is not zero.
private func mayGroupThousands(_ text: String) -> Bool {
  let unsigned = text.drop { $0 == "-" }
  let parts = unsigned.split(separator: ",", omittingEmptySubsequences: false)
  guard parts.count > 1, parts[1].count == 3 else { return false }
  return parts[0].contains { $0 != "0" }
}

/// Drops the blanks around pasted text, and reads a typographic minus as a hyphen.
private func plainNumber(_ text: String) -> String {
  var digits = text.drop(while: \.isWhitespace)
  while digits.last?.isWhitespace == true { digits.removeLast() }
  return String(digits.map { $0 == "\u{2212}" ? "-" : $0 })
}
