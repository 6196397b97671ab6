import FoundationEssentials
import KnobsText

extension Conversion<Duration, String> {
  /// A duration such as `45s` or `1h30m`, in `range` or else not negative. A bare number means seconds.
  public static func duration(in range: ClosedRange<Duration>? = nil) -> Conversion {
    Conversion(format: DurationFormat.text) { text in
      let duration = DurationFormat.duration(of: text) ?? DurationFormat.duration(of: text + "s")
      guard let duration, range?.contains(duration) ?? (duration >= .zero) else {
        throw InvalidValue.duration(in: range)
      }
      return duration
    }
  }
}

// What names a type of Foundation is compiled into the app that uses it, so that no other program has to link that.

extension Conversion<Date, String> {
  /// A date in local time, such as `2024-05-27` or `2024-05-27 07:32`.
  @_alwaysEmitIntoClient
  public static var date: Conversion {
    Conversion(
      format: { localText(ofTime: $0.timeIntervalSinceReferenceDate) },
      parse: { Date(timeIntervalSinceReferenceDate: try time(ofText: $0)) })
  }
}

extension Conversion<URL, String> {
  /// An address with a scheme, such as `https://example.org/`.
  @_alwaysEmitIntoClient
  public static var url: Conversion {
    Conversion(format: \.absoluteString) { text in
      let url = URL(string: try address(in: text))
      guard let url, url.scheme != nil, url.host() != nil || !url.path().isEmpty else { throw notAnAddress() }
      return url
    }
  }
}

@usableFromInline
func localText(ofTime seconds: Double) -> String {
  TimestampFormat.localText(of: seconds) ?? ""
}

@usableFromInline
func time(ofText text: String) throws -> Double {
  let words = text.split(whereSeparator: \.isWhitespace)
  guard let seconds = TimestampFormat.time(of: words.joined(separator: " ")) else { throw InvalidValue.date }
  return seconds
}

/// The text without the blanks around it.
@usableFromInline
func address(in text: String) throws -> String {
  let words = text.split(whereSeparator: \.isWhitespace)
  guard words.count == 1 else { throw InvalidValue.address }
  return String(words[0])
}

@usableFromInline
func notAnAddress() -> InvalidValue { .address }
