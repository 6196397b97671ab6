import KnobsText

/// A number that keeps its digits, however many there are.
package struct ConfigNumber: Sendable, Hashable {
  /// Decimal digits as JSON spells them, or `inf`, `-inf` or `nan`.
  package let text: String
  package let isInteger: Bool

  /// How many zeros stood before the digits of a whole number. To some readers they mean octal.
  private(set) var leadingZeros: UInt8 = 0

  package init(_ value: some BinaryInteger) {
    text = String(value)
    isInteger = true
  }

  package init(_ value: Double) {
    text = value.isNaN ? "nan" : String(value)
    isInteger = false
  }

  private init(text: String, isInteger: Bool) {
    self.text = text
    self.isInteger = isInteger
  }

  /// Reads decimal digits with an optional sign, fraction and exponent. `+.5`, `1.` and `007` are fine.
  package init?(decimal spelling: some StringProtocol) {
    if Self.isPlain(spelling) {
      self.init(text: String(spelling), isInteger: spelling.utf8.allSatisfy(\.isDigit))
      return
    }
    var scanner = Scanner(SourceText(String(spelling)))
    let isNegative = scanner.take(oneOf: "+-") == "-"
    let whole = scanner.takeText(while: \.isDigit)
    let hasPoint = scanner.take(".")
    let fraction = scanner.takeText(while: \.isDigit)
    var exponent = scanner.take(oneOf: "eE")
    if !exponent.isEmpty {
      exponent += scanner.take(oneOf: "+-")
      guard scanner.current?.isDigit == true else { return nil }
      exponent += scanner.takeText(while: \.isDigit)
    }
    guard scanner.isAtEnd, !(whole + fraction).isEmpty else { return nil }
    var text = String(whole.drop { $0 == "0" }).zeroPadded(to: 1)
    if hasPoint { text += "." + fraction.zeroPadded(to: 1) }
    text += exponent
    if isNegative, text != "0" { text = "-" + text }
    self.init(text: text, isInteger: !hasPoint && exponent.isEmpty)
    if isInteger, !isNegative { leadingZeros = UInt8(clamping: whole.count - text.count) }
  }

  /// Whether it is spelled like `12` or `1.5`, as most numbers are, and so needs no tidying.
  private static func isPlain(_ spelling: some StringProtocol) -> Bool {
    let bytes = spelling.utf8
    guard let first = bytes.first, first.isDigit else { return false }
    var (count, points, last) = (0, 0, first)
    for byte in bytes {
      guard byte.isDigit || byte == "." else { return false }
      (count, last) = (count + 1, byte)
      if byte == "." { points += 1 }
    }
    return points <= 1 && last != "." && (first != "0" || count == 1)
  }

  package var textAsTyped: String { text.zeroPadded(to: text.count + Int(leadingZeros)) }

  package var double: Double { Double(text) ?? .nan }
  package var isFinite: Bool { text.utf8.last?.isDigit == true }

  /// Whether it is small enough for a `Double` to hold each whole number up to it.
  package var isExactAsDouble: Bool { abs(double) < 9e15 }

  /// The same number, spelled as a float.
  package var asFloat: ConfigNumber { isInteger ? ConfigNumber(text: text + ".0", isInteger: false) : self }

  /// The number as an integer of the given type, if it is whole and fits.
  package func exactly<Integer: FixedWidthInteger>(_ type: Integer.Type = Integer.self) -> Integer? {
    isInteger ? Integer(text) : Integer(exactly: double)
  }

  package static func == (left: ConfigNumber, right: ConfigNumber) -> Bool {
    guard left.isInteger == right.isInteger else { return false }
    return left.text == right.text || (!left.isInteger && left.double == right.double)
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(isInteger ? text : "")
  }
}
