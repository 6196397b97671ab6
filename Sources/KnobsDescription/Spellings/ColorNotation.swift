import KnobsDocument
import KnobsGLib
import KnobsText

/// How a file writes a colour. A picker deals in `#rrggbb` and `#rrggbbaa`, and this goes between the two.
package enum ColorNotation: Equatable, Sendable {
  /// After `#`, `0x` or nothing, or inside `rgb()` or `rgba()`.
  case hex(prefix: String, digits: Int, isUppercase: Bool)
  /// `rgb(1, 2, 3)`, `rgba(1, 2, 3, 0.5)`, or the bare `1,2,3`.
  case decimal(function: String, separator: String)

  // With eight digits after `0x`, some programs put the opacity first and others last.
  private static let hexForm: PCREPattern =
    #"^(?|(#)([[:xdigit:]]{3})|(#|0x|)([[:xdigit:]]{6})|(#|)([[:xdigit:]]{8})|(rgb\()([[:xdigit:]]{6})\)|(rgba\()([[:xdigit:]]{8})\))$"#
  private static let decimalForm: PCREPattern =
    #"^(?:(rgba?)\()?(\d{1,3})(, ?)(\d{1,3}), ?(\d{1,3})(?(1)(?:, ?([01](?:\.\d+)?|\.\d+))?\))$"#

  /// Nil for a text that is no colour in any of these spellings.
  package init?(of text: String) {
    guard text.utf8.count < 40, let first = text.utf8.first else { return nil }
    guard first == UInt8(ascii: "#") || first == UInt8(ascii: "r") || text.first?.isHexDigit == true else { return nil }
    if let match = Self.hexForm.first(in: text) {
      let isUppercase = match[2].contains(where: \.isUppercase)
      self = .hex(prefix: match[1], digits: match[2].count, isUppercase: isUppercase)
    } else if let match = Self.decimalForm.first(in: text), Self.channels(of: match) != nil {
      self = .decimal(function: match[1], separator: match[3])
    } else {
      return nil
    }
  }

  /// Whether little but a colour is written so. Bare digits may as well be a number or a hash.
  var isTelling: Bool {
    switch self {
    case .hex(let prefix, _, _): !prefix.isEmpty
    case .decimal(let function, _): !function.isEmpty
    }
  }

  /// Whether it has room for an opacity.
  package var hasAlpha: Bool {
    switch self {
    case .hex(_, let digits, _): digits == 8
    case .decimal(let function, _): function == "rgba"
    }
  }

  /// A text in any of the spellings, for a picker.
  package static func forPicker(_ text: String) -> String? {
    if let match = hexForm.first(in: text) { return "#" + match[2] }
    guard let channels = decimalForm.first(in: text).flatMap(channels) else { return nil }
    return "#" + channels.map { String($0, radix: 16).zeroPadded(to: 2) }.joined()
  }

  /// What a picker gives, in this spelling.
  package func text(ofPicked picked: String) -> String {
    let digits = Array(picked.dropFirst())
    var pairs = stride(from: 0, to: digits.count - 1, by: 2).map { String(digits[$0...$0 + 1]) }
    pairs = Array((pairs + ["ff"]).prefix(hasAlpha ? 4 : 3))
    switch self {
    case .hex(let prefix, let count, let isUppercase):
      let isShort = count == 3 && pairs.allSatisfy { $0.first == $0.last }
      let hex = isShort ? String(pairs.compactMap(\.first)) : pairs.joined()
      return prefix + (isUppercase ? hex.uppercased() : hex) + (prefix.hasSuffix("(") ? ")" : "")
    case .decimal(let function, let separator):
      let channels = pairs.compactMap { Int($0, radix: 16) }
      let alpha = channels.dropFirst(3).map { String((Double($0) / 2.55).rounded() / 100) }
      let numbers = (channels.prefix(3).map(String.init) + alpha).joined(separator: separator)
      return function.isEmpty ? numbers : "\(function)(\(numbers))"
    }
  }

  private static func channels(of match: PCREPattern.Match) -> [UInt8]? {
    let channels = [2, 4, 5].compactMap { UInt8(match[$0]) }
    guard channels.count == 3 else { return nil }
    guard let alpha = Double(match[6]) else { return channels }
    return channels + [UInt8((min(alpha, 1) * 255).rounded())]
  }
}
