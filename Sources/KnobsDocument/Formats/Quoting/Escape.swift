/// What a backslash and the characters after it stand for.
struct Escape {
  let meaning: [UInt8]
  let end: Int
}

extension Escape {
  /// Nil if the style refuses it. A character follows the backslash at `start`.
  init?(at start: Int, in text: SourceText, style: QuoteStyle) {
    let letter = text.bytes[start + 1]
    if let numeric = Self.numeric(at: start, in: text, escapes: style.escapes) {
      self = numeric
    } else if style.escapes.contains(letter), !letter.isOne(of: "0xXuU") {
      self.init(meaning: [letter == "s" ? 0x20 : letter.controlCharacter(among: "abefnrtv") ?? letter], end: start + 2)
    } else {
      switch style.otherEscapes {
      case .kept: self.init(meaning: [0x5C, letter], end: start + 2)
      case .literal: self.init(meaning: [letter], end: start + 2)
      case .removed: self.init(meaning: [], end: start + 2)
      case .invalid: return nil
      }
    }
  }

  private static func numeric(at start: Int, in text: SourceText, escapes: ByteSet) -> Escape? {
    if let (unit, end) = codeUnit(at: start, in: text, escapes: escapes) {
      let trail = UTF16.isLeadSurrogate(unit) ? codeUnit(at: end, in: text, escapes: escapes) : nil
      let units = [unit] + (trail.map { [$0.unit] } ?? [])
      return Escape(meaning: Array(String(decoding: units, as: UTF16.self).utf8), end: trail?.end ?? end)
    }
    let letter = text[start + 1]
    if letter == "x", escapes.has("x"), let (code, end) = number(at: start + 2, in: text, radix: 16, digits: 2...2) {
      return Escape(meaning: [UInt8(code)], end: end)
    }
    if letter == "U", escapes.has("U"), let (code, end) = number(at: start + 2, in: text, radix: 16, digits: 8...8) {
      return Escape(meaning: Array(String(Unicode.Scalar(code) ?? "\u{FFFD}").utf8), end: end)
    }
    guard escapes.has("0"), let (code, end) = number(at: start + 1, in: text, radix: 8, digits: 1...3) else {
      return nil
    }
    return Escape(meaning: [UInt8(truncatingIfNeeded: code)], end: end)
  }

  private static func codeUnit(at start: Int, in text: SourceText, escapes: ByteSet) -> (unit: UInt16, end: Int)? {
    let isFixed = escapes.has("u") && text.has("\\u", at: start)
    guard isFixed || (escapes.has("X") && text.has("\\x", at: start)) else { return nil }
    let found = number(at: start + 2, in: text, radix: 16, digits: isFixed ? 4...4 : 1...8)
    return found.map { (UInt16(truncatingIfNeeded: $0.value), $0.end) }
  }

  private static func number(at start: Int, in text: SourceText, radix: Int, digits: ClosedRange<Int>)
    -> (value: UInt32, end: Int)?
  {
    let found = text.bytes[start...].prefix(digits.upperBound).prefix {
      radix == 8 ? $0.isOne(of: "01234567") : $0.isHexDigit
    }
    guard digits.contains(found.count), let value = UInt32(String(utf8: found), radix: radix) else { return nil }
    return (value, found.endIndex)
  }
}
