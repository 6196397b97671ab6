/// Durations as people write them: `45s`, `1h30m`, `1.5s`, `250ms`.
package enum DurationFormat {
  private static let second: Int128 = 1_000_000_000_000_000_000

  /// In attoseconds.
  private static let units: [Substring: Int128] = [
    "d": second * 86_400, "h": second * 3600, "m": second * 60, "min": second * 60,
    "s": second, "sec": second, "ms": second / 1000, "us": second / 1_000_000,
    "µs": second / 1_000_000, "μs": second / 1_000_000, "ns": second / 1_000_000_000,
  ]

  /// A regular expression for what ``duration(of:)`` reads. A schema's has no flag to ignore case.
  package static var pattern: String {
    let names = units.keys.sorted().map { $0.map { $0.isASCII ? "[\($0)\($0.uppercased())]" : "\($0)" }.joined() }
    return #"^\s*-?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)\s*(\#(names.joined(separator: "|")))\s*)+)$"#
  }

  package static func text(of duration: Duration) -> String {
    let sign = duration < .zero ? "-" : ""
    let total = duration.attoseconds.magnitude
    let second = UInt128(second)
    if total > 0, total < second {
      return sign + decimal(total, per: second / 1000) + "ms"
    }
    let days = total >= second * 86_400 * 2 ? total / (second * 86_400) : 0
    let (hours, withinHour) = (total - days * second * 86_400).quotientAndRemainder(dividingBy: second * 3600)
    let (minutes, rest) = withinHour.quotientAndRemainder(dividingBy: second * 60)
    var text = sign
    if days > 0 { text += "\(days)d" }
    if hours > 0 { text += "\(hours)h" }
    if minutes > 0 { text += "\(minutes)m" }
    if rest > 0 || total == 0 { text += decimal(rest, per: second) + "s" }
    return text
  }

  /// Nil unless each number has its unit. Blanks and case do not matter, and only 0 needs no unit.
  package static func duration(of text: String) -> Duration? {
    var rest = Substring(text.lowercased()).drop(while: \.isWhitespace)
    let isNegative = rest.hasPrefix("-")
    if isNegative { rest.removeFirst() }
    if rest == "0" { return .zero }
    var total: Int128 = 0
    repeat {
      let number = take(from: &rest) { $0.isNumber || $0 == "." }
      let unit = take(from: &rest, while: \.isLetter)
      guard let part = units[unit].flatMap({ amount(number, of: $0) }) else { return nil }
      let sum = total.addingReportingOverflow(part)
      guard !sum.overflow else { return nil }
      total = sum.partialValue
    } while !rest.isEmpty
    // A `Duration` traps when it is asked for more seconds than 64 bits hold.
    guard total / second < Int64.max else { return nil }
    return Duration(attoseconds: isNegative ? -total : total)
  }

  private static func take(from text: inout Substring, while accepts: (Character) -> Bool) -> Substring {
    let taken = text.prefix(while: accepts)
    text = text[taken.endIndex...].drop(while: \.isWhitespace)
    return taken
  }

  private static func amount(_ number: Substring, of unit: Int128) -> Int128? {
    let parts = number.split(separator: ".", omittingEmptySubsequences: false)
    guard parts.count <= 2, number != ".", !number.isEmpty else { return nil }
    guard let whole = Int64("0" + parts[0]) else { return nil }
    let product = unit.multipliedReportingOverflow(by: Int128(whole))
    guard !product.overflow, product.partialValue < .max - unit else { return nil }
    var (amount, place) = (product.partialValue, unit)
    for character in parts.dropFirst().joined() {
      guard let digit = Int128(String(character)) else { return nil }
      place /= 10
      amount += digit * place
    }
    return amount
  }

  private static func decimal(_ amount: UInt128, per unit: UInt128) -> String {
    let (whole, rest) = amount.quotientAndRemainder(dividingBy: unit)
    guard rest > 0 else { return String(whole) }
    var fraction = String(unit + rest).dropFirst()
    while fraction.last == "0" { fraction.removeLast() }
    return "\(whole).\(fraction)"
  }
}
