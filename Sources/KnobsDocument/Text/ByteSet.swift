/// Some ASCII characters. A dialect gives them as one string.
struct ByteSet: Sendable, Equatable, ExpressibleByStringLiteral {
  private var bits: UInt128 = 0

  init(stringLiteral characters: String) {
    self.init(characters.utf8)
  }

  init(_ bytes: some Sequence<UInt8>) {
    for byte in bytes where byte < 0x80 { bits |= 1 << UInt128(byte) }
  }

  var isEmpty: Bool { bits == 0 }

  /// Each as a text of its own, in the order of their codes.
  var characters: [String] { (0..<0x80).filter(contains).map { String(Unicode.Scalar($0)) } }

  func contains(_ byte: UInt8?) -> Bool {
    guard let byte, byte < 0x80 else { return false }
    return bits &>> UInt128(byte) & 1 == 1
  }

  func has(_ character: ASCII) -> Bool { contains(character.byte) }

  func union(_ other: ByteSet) -> ByteSet {
    var union = self
    union.bits |= other.bits
    return union
  }
}

extension ByteSet: Decodable {
  init(from decoder: any Decoder) throws {
    let characters = try String(from: decoder)
    guard characters.utf8.allSatisfy({ $0 < 0x80 }) else { throw DialectError.needsASCII }
    self.init(characters.utf8)
  }
}
