import Glibc

/// Points in time as RFC 3339 has them. They are counted in seconds since 2001, as a `Date` counts them.
package enum TimeSpelling {
  private static let epoch: Int = 978_307_200

  /// The years 1 to 9999, since 1970.
  private static let range: ClosedRange<Int> = -62_135_769_600...253_402_300_799

  /// The time in UTC, with as few digits of a second as read back the same. Nil outside the years 1 to 9999.
  package static func text(of time: Double) -> String? {
    guard var seconds = secondsSince1970(time) else { return nil }
    var parts = tm()
    gmtime_r(&seconds, &parts)
    return "\(day(parts))T\(clock(parts))\(fraction(of: time))Z"
  }

  /// The local time to the second, and without seconds or a time of day where those are zero.
  package static func localText(of time: Double) -> String? {
    guard var seconds = secondsSince1970(time) else { return nil }
    var parts = tm()
    localtime_r(&seconds, &parts)
    let clock = clock(parts)
    if clock == "00:00:00" { return day(parts) }
    return "\(day(parts)) \(parts.tm_sec == 0 ? clock.dropLast(3) : clock[...])"
  }

  /// Reads a date, with or without a time of day. Without an offset it is local time.
  package static func time(of text: String) -> Double? {
    var reader = Reader(rest: Substring(text.uppercased()))
    var parts = tm()
    guard reader.readDay(into: &parts) else { return nil }
    if reader.take("T") || reader.take(" ") {
      guard reader.readClock(into: &parts) else { return nil }
    }
    let fraction = reader.readFraction()
    let offset = reader.readOffset()
    guard reader.rest.isEmpty, isInCalendar(parts) else { return nil }
    parts.tm_isdst = -1
    let seconds = offset.map { timegm(&parts) - $0 } ?? mktime(&parts)
    return Double(seconds - epoch) + fraction
  }

  private static func secondsSince1970(_ time: Double) -> Int? {
    guard let whole = Int(exactly: time.rounded(.down)), whole < .max - epoch else {
      return nil
    }
    return range.contains(whole + epoch) ? whole + epoch : nil
  }

  /// The C library would take the 30th of February for a day in March.
  private static func isInCalendar(_ parts: tm) -> Bool {
    var checked = parts
    checked.tm_sec = 0
    timegm(&checked)
    return checked.tm_mday == parts.tm_mday
  }

  private static func fraction(of time: Double) -> String {
    let whole = time.rounded(.down)
    var (text, scale) = ("", 1)
    while whole + (Double("0" + text) ?? 0) != time, scale < 1_000_000_000 {
      scale *= 10
      let digits = min(Int(((time - whole) * Double(scale)).rounded()), scale - 1)
      text = "." + String(scale + digits).dropFirst()
    }
    return text
  }

  private static func day(_ parts: tm) -> String {
    let year = padded(parts.tm_year + 1900, to: 4)
    return "\(year)-\(padded(parts.tm_mon + 1))-\(padded(parts.tm_mday))"
  }

  private static func clock(_ parts: tm) -> String {
    [parts.tm_hour, parts.tm_min, parts.tm_sec].map { padded($0) }.joined(separator: ":")
  }

  private static func padded(_ number: Int32, to width: Int = 2) -> String {
    let digits = String(number)
    return String(repeating: "0", count: max(0, width - digits.count)) + digits
  }
}

private struct Reader {
  var rest: Substring

  mutating func take(_ character: Character) -> Bool {
    guard rest.first == character else { return false }
    rest.removeFirst()
    return true
  }

  mutating func readDay(into parts: inout tm) -> Bool {
    guard let year = number(in: 0...9999, width: 4...4), take("-"),
      let month = number(in: 1...12), take("-"),
      let day = number(in: 1...31)
    else { return false }
    (parts.tm_year, parts.tm_mon, parts.tm_mday) = (year - 1900, month - 1, day)
    return true
  }

  mutating func readClock(into parts: inout tm) -> Bool {
    guard let hour = number(in: 0...23), take(":"),
      let minute = number(in: 0...59, width: 2...2),
      let second = take(":") ? number(in: 0...60, width: 2...2) : 0
    else { return false }
    (parts.tm_hour, parts.tm_min, parts.tm_sec) = (hour, minute, second)
    return true
  }

  mutating func readFraction() -> Double {
    let digits = rest.dropFirst().prefix(while: \.isNumber)
    guard rest.first == ".", let fraction = Double("." + digits) else { return 0 }
    rest = rest[digits.endIndex...]
    return fraction
  }

  /// In seconds east of UTC. What is no offset is left unread.
  mutating func readOffset() -> Int? {
    if take("Z") { return 0 }
    var ahead = self
    let isWest = ahead.take("-")
    guard isWest || ahead.take("+"),
      let hours = ahead.number(in: 0...23), ahead.take(":"),
      let minutes = ahead.number(in: 0...59)
    else { return nil }
    self = ahead
    let seconds = Int(hours * 3600 + minutes * 60)
    return isWest ? -seconds : seconds
  }

  private mutating func number(in range: ClosedRange<Int32>, width: ClosedRange<Int> = 1...2) -> Int32? {
    let digits = rest.prefix(while: \.isNumber)
    rest = rest[digits.endIndex...]
    guard width.contains(digits.count), let number = Int32(digits) else {
      return nil
    }
    return range.contains(number) ? number : nil
  }
}
