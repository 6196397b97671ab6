import KnobsText

/// A time on the clock, without a day. A file has it as `"07:30"`.
public struct TimeOfDay: Hashable, Comparable, Sendable, Codable, CustomStringConvertible {
  /// From 0 to 23.
  public let hour: Int
  /// From 0 to 59.
  public let minute: Int

  /// Makes a time. What lies beyond a day wraps around.
  public init(hour: Int, minute: Int = 0) {
    let minutes = (hour % 24 * 60 + minute % 1440 + 2880) % 1440
    (self.hour, self.minute) = (minutes / 60, minutes % 60)
  }

  /// Reads `7:30`, `07:30`, `07:30:00` or `7:30 pm`.
  init(parsing text: String) throws(InvalidValue) {
    var clock = text.lowercased().filter { !$0.isWhitespace }
    let half = ["am", "pm"].firstIndex(where: clock.hasSuffix)
    if half != nil { clock.removeLast(2) }
    let parts = clock.split(separator: ":", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { $0.count <= 2 && $0.allSatisfy(\.isNumber) ? Int($0) : nil }
    let hasMinutes = parts.count > 1 && parts[1].count == 2 && numbers.dropFirst(2).allSatisfy { $0 == 0 }
    guard numbers.count == parts.count, parts.count <= 3, hasMinutes || (half != nil && parts.count == 1),
      (half == nil ? 0...23 : 1...12).contains(numbers[0]), numbers.dropFirst().allSatisfy({ $0 < 60 })
    else { throw InvalidValue(InputError.timeOfDay.text) }
    self.init(hour: half.map { numbers[0] % 12 + $0 * 12 } ?? numbers[0], minute: numbers.dropFirst().first ?? 0)
  }

  /// Reads the time from its text.
  public init(from decoder: any Decoder) throws {
    try self.init(parsing: decoder.singleValueContainer().decode(String.self))
  }

  /// Writes its description.
  public func encode(to encoder: any Encoder) throws {
    try description.encode(to: encoder)
  }

  /// The time on a 24-hour clock, such as `07:30`.
  public var description: String { "\(String(hour).zeroPadded(to: 2)):\(String(minute).zeroPadded(to: 2))" }

  /// Whether one comes earlier in the day than the other.
  public static func < (left: TimeOfDay, right: TimeOfDay) -> Bool {
    (left.hour, left.minute) < (right.hour, right.minute)
  }
}

extension Conversion<TimeOfDay, String> {
  /// A time such as `07:30`, which can also be typed as `7:30 pm`.
  public static var timeOfDay: Conversion { Conversion(format: \.description) { try TimeOfDay(parsing: $0) } }
}
