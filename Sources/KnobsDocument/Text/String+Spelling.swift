import CLibc
import KnobsText

extension String {
  /// The text split at each line feed, also at one that follows a carriage return.
  package var lines: [String] {
    let parts = utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
    return parts.map { String(decoding: $0, as: UTF8.self) }
  }

  /// The text, ending in an ellipsis if it had to be cut to fit `limit` characters.
  package func shortened(to limit: Int) -> String {
    dropFirst(limit).isEmpty ? self : prefix(limit - 1) + "…"
  }

  package var trimmed: String {
    let start = unicodeScalars.drop(while: \.properties.isWhitespace)
    guard let last = start.lastIndex(where: { !$0.properties.isWhitespace }) else { return "" }
    return String(start[...last])
  }

  package var capitalizingFirst: String {
    guard let first = utf8.first, first.isLowercase else { return prefix(1).uppercased() + dropFirst() }
    // Most are ASCII, for which Unicode's tables are slow.
    return String(Unicode.Scalar(first - 0x20)) + String(unicodeScalars.dropFirst())
  }

  /// The same as `lowercased()`, which is slow, and needless for most keys.
  package var inLowerCase: String {
    utf8.contains { $0.isUppercase || $0 >= 0x80 } ? lowercased() : self
  }

  /// This lower-case word, capitalised or in upper case if `model` is.
  func cased(like model: String) -> String {
    guard model.first?.isUppercase == true else { return self }
    return model.last?.isUppercase == true ? uppercased() : capitalizingFirst
  }

  /// The text in double quotes, with the escapes that JSON, TOML and YAML have in common.
  package func quoted() -> String {
    "\"" + escaping { $0.isControl || $0 == "\"" || $0 == "\\" } + "\""
  }

  /// The text with the chosen characters, which must lie in the basic plane, as backslash escapes.
  package func escaping(where needsEscape: (Unicode.Scalar) -> Bool) -> String {
    var result = ""
    for scalar in unicodeScalars {
      guard needsEscape(scalar) else {
        result.unicodeScalars.append(scalar)
        continue
      }
      switch scalar {
      case "\n": result += "\\n"
      case "\r": result += "\\r"
      case "\t": result += "\\t"
      case "\"", "\\": result += "\\\(scalar)"
      default: result += "\\u" + String(scalar.value, radix: 16).zeroPadded(to: 4)
      }
    }
    return result
  }

  /// The text with control characters as escapes, but for those that are `kept`.
  package func escapingControls(except kept: String = "") -> String {
    escaping { $0.isControl && !kept.unicodeScalars.contains($0) }
  }

  func hasControls(except kept: String = "") -> Bool {
    unicodeScalars.contains { $0.isControl && !kept.unicodeScalars.contains($0) }
  }

  /// Whether `part` stands in the text. `contains` takes many times as long, and glibc's `strstr` takes quadratic time
  /// on processors with AVX-512.
  package func holds(bytesOf part: String) -> Bool {
    memmem(self, utf8.count, part, part.utf8.count) != nil
  }

  package func hasSameBytes(as other: String) -> Bool {
    let count = utf8.count
    guard count == other.utf8.count, self == other else { return false }
    // Equal texts of one length are the same bytes, unless they have combining marks in another order.
    return utf16.count == count || utf8.elementsEqual(other.utf8)
  }
}

extension Unicode.Scalar {
  /// Whether a terminal or some parser would act on this character rather than show it.
  package var isControl: Bool {
    switch value {
    case ..<0x20, 0x7F...0x9F, 0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF: true
    default: false
    }
  }
}
