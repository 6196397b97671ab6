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
  @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
  @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
  @inlinable package var isUppercase: Bool { self &- 0x41 < 26 }
  @inlinable package var isLowercase: Bool { self &- 0x61 < 26 }
  package var isBareKey: Bool { isLetter || isDigit || self == "_" || self == "-" }
  package var isDottedKey: Bool { isBareKey || self == "." }
  package var isHexDigit: Bool { isDigit || (self | 0x20) &- 0x61 < 6 }
  @inlinable package var isBlank: Bool { self == 0x20 || self == 0x09 }
  @inlinable package var isLineEnd: Bool { self == 0x0A || self == 0x0D }
  @inlinable package var isSpace: Bool { isBlank || isLineEnd }
  package var isContinuation: Bool { self & 0xC0 == 0x80 }

  package func isOne(of characters: StaticString) -> Bool {
    characters.withUTF8Buffer { $0.contains(self) }
  }
}

extension String {
  /// Each byte that is not UTF-8 becomes U+FFFD.
  package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }
}
