import Glibc

/// The fields of a date, a time of day or both, as RFC 3339 and TOML write them. The seconds may be left out.
package struct DateTimeFields {
  private(set) var parts: tm = tm()
  private(set) var hasDate: Bool = false
  private(set) var fraction: Double = 0
  /// In seconds east of UTC.
  private(set) var offset: Int?
  /// False for what only a person would type: a field of one digit, or an offset without a time of day.
  private var isStandard: Bool = true
  private var rest: Substring.UTF8View

  package static func isValid(_ text: String) -> Bool { DateTimeFields(text)?.isStandard == true }

  init?(_ text: String) {
    rest = text[...].utf8
    hasDate = rest.dropFirst(4).first == UInt8(ascii: "-")
    guard hasDate ? readDateAndTime() : readTime(), rest.isEmpty else { return nil }
  }

  private mutating func readDateAndTime() -> Bool {
    guard let year = number(in: 0...9999, width: 4), take("-"), let month = number(in: 1...12), take("-"),
      let day = number(in: 1...31)
    else { return false }
    (parts.tm_year, parts.tm_mon, parts.tm_mday) = (year - 1900, month - 1, day)
    // The C library turns the 30th of February into a day in March.
    var normalized = parts
    timegm(&normalized)
    guard normalized.tm_mday == day else { return false }
    if take("Tt ") { return readTime() && readOffset() }
    if !rest.isEmpty { isStandard = false }
    return readOffset()
  }

  private mutating func readTime() -> Bool {
    guard let hour = number(in: 0...23), take(":"), let minute = number(in: 0...59, isPadded: true) else {
      return false
    }
    (parts.tm_hour, parts.tm_min) = (hour, minute)
    guard take(":") else { return true }
    guard let second = number(in: 0...60, isPadded: true) else { return false }
    parts.tm_sec = second
    guard take(".") else { return true }
    guard let digits = Double("." + takeDigits()) else { return false }
    fraction = digits
    return true
  }

  private mutating func readOffset() -> Bool {
    if take("Zz") { offset = 0 }
    let sign = rest.first == UInt8(ascii: "-") ? -1 : 1
    guard offset == nil, take("+-") else { return true }
    guard let hours = number(in: 0...23), take(":"), let minutes = number(in: 0...59) else { return false }
    offset = sign * Int(hours * 3600 + minutes * 60)
    return true
  }

  /// Takes the next character if it is one of these.
  private mutating func take(_ characters: String) -> Bool {
    guard let next = rest.first, characters.utf8.contains(next) else { return false }
    rest.removeFirst()
    return true
  }

  private mutating func takeDigits() -> String {
    let digits = rest.prefix { isdigit(Int32($0)) != 0 }
    rest = rest[digits.endIndex...]
    return String(decoding: digits, as: UTF8.self)
  }

  private mutating func number(in range: ClosedRange<Int32>, width: Int = 2, isPadded: Bool = false) -> Int32? {
    let digits = takeDigits()
    if digits.count < width { isStandard = false }
    guard digits.count == width || (digits.count == 1 && !isPadded), let number = Int32(digits) else { return nil }
    return range.contains(number) ? number : nil
  }
}
