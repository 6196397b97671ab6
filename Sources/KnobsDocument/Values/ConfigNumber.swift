/// A number that keeps its digits, however many there are.
package struct ConfigNumber: Sendable, Equatable {
  /// Decimal digits as JSON spells them, or `inf`, `-inf` or `nan`.
  package let text: String
  package let isInteger: Bool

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
    let bytes = spelling.utf8
    let points = bytes.count { !$0.isDigit }
    if points <= 1, bytes.first?.isDigit == true, bytes.first != "0" || bytes.count == 1, spelling.last != ".",
      points == 0 || bytes.contains(0x2E)
    {
      self.init(text: String(spelling), isInteger: points == 0)
      return
    }
    var rest = Array(spelling.utf8)[...]
    func take(while accepts: (UInt8) -> Bool) -> String {
      let taken = rest.prefix(while: accepts)
      rest = rest.dropFirst(taken.count)
      return String(decoding: taken, as: UTF8.self)
    }
    func take(oneOf characters: ASCII...) -> String {
      guard let first = rest.first, characters.contains(where: { first == $0 }) else { return "" }
      rest = rest.dropFirst()
      return String(UnicodeScalar(first))
    }
    let isNegative = take(oneOf: "+", "-") == "-"
    let whole = take(while: \.isDigit)
    let point = take(oneOf: ".")
    let fraction = take(while: \.isDigit)
    var exponent = take(oneOf: "e", "E")
    if !exponent.isEmpty {
      exponent += take(oneOf: "+", "-")
      guard rest.first?.isDigit == true else { return nil }
      exponent += take(while: \.isDigit)
    }
    guard rest.isEmpty, !whole.isEmpty || !fraction.isEmpty else { return nil }
    let significant = whole.drop { $0 == "0" }
    let isInteger = point.isEmpty && exponent.isEmpty
    let sign = isNegative && !(isInteger && significant.isEmpty) ? "-" : ""
    let digits = (significant.isEmpty ? "0" : significant) + point + (point == "." && fraction.isEmpty ? "0" : fraction)
    self.init(text: sign + digits + exponent, isInteger: isInteger)
  }

  package var double: Double { Double(text) ?? .nan }
  package var isFinite: Bool { text.utf8.last?.isDigit == true }

  /// The same number, spelled as a float.
  package var asFloat: ConfigNumber { isInteger ? ConfigNumber(text: text + ".0", isInteger: false) : self }

  /// The number as an integer of the given type, if it is whole and fits.
  package func exactly<Integer: FixedWidthInteger>(_ type: Integer.Type = Integer.self) -> Integer? {
    isInteger ? Integer(text) : Integer(exactly: double)
  }

  package static func == (left: ConfigNumber, right: ConfigNumber) -> Bool {
    left.isInteger == right.isInteger && (left.text == right.text || !left.isInteger && left.double == right.double)
  }
}
