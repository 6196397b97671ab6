import Glibc

/// Points in time as RFC 3339 has them. They are counted in seconds since 2001, as a `Date` counts them.
package enum TimestampFormat {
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
    guard let fields = DateTimeFields(text), fields.hasDate else { return nil }
    var parts = fields.parts
    parts.tm_isdst = -1
    let seconds = fields.offset.map { timegm(&parts) - $0 } ?? mktime(&parts)
    return Double(seconds - epoch) + fields.fraction
  }

  /// The same in whole seconds since 1970.
  package static func secondsSince1970(of text: String) -> Int? { time(of: text).flatMap(secondsSince1970) }

  private static func secondsSince1970(_ time: Double) -> Int? {
    guard let whole = Int(exactly: time.rounded(.down)), whole < .max - epoch else { return nil }
    return range.contains(whole + epoch) ? whole + epoch : nil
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
    String(number).zeroPadded(to: width)
  }
}
