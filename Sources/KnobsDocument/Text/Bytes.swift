/// Lets scanners compare bytes with ASCII characters, `byte == "#"`, without making every `UInt8` a literal type.
struct ASCII: ExpressibleByUnicodeScalarLiteral, Equatable {
  let byte: UInt8

  init(unicodeScalarLiteral scalar: Unicode.Scalar) {
    byte = UInt8(truncatingIfNeeded: scalar.value)
  }

  static func == (left: UInt8?, right: ASCII) -> Bool { left == right.byte }
  static func != (left: UInt8?, right: ASCII) -> Bool { left != right.byte }
  static func ~= (pattern: ASCII, value: UInt8?) -> Bool { value == pattern.byte }
}

extension UInt8 {
  var isDigit: Bool { self &- 0x30 < 10 }
  var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
  var isHexDigit: Bool { isDigit || (self | 0x20) &- 0x61 < 6 }
  var isBlank: Bool { self == 0x20 || self == 0x09 }
  var isLineEnd: Bool { self == 0x0A || self == 0x0D }
  var isSpace: Bool { isBlank || isLineEnd }
  var isContinuation: Bool { self & 0xC0 == 0x80 }

  func isOne(of characters: StaticString) -> Bool {
    characters.withUTF8Buffer { $0.contains(self) }
  }
}
