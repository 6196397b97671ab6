/// UTF-8, or what a byte-order mark says. A file is written back in the encoding that it came in.
enum TextEncoding: Equatable {
  case utf8(hasMark: Bool)
  case utf16(isBigEndian: Bool)

  private static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]

  init(of bytes: [UInt8]) throws(DocumentError) {
    if bytes.starts(with: [0xFF, 0xFE, 0, 0]) || bytes.starts(with: [0, 0, 0xFE, 0xFF]) {
      throw DocumentError(.isUTF32, at: .start)
    }
    let isUTF16 = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
    self = isUTF16 ? .utf16(isBigEndian: bytes[0] == 0xFE) : .utf8(hasMark: bytes.starts(with: Self.utf8Mark))
  }

  func decode(_ bytes: [UInt8]) throws(DocumentError) -> SourceText {
    switch self {
    case .utf8(let hasMark):
      return SourceText(hasMark ? Array(bytes.dropFirst(3)) : bytes)
    case .utf16(let isBigEndian):
      let (high, low) = isBigEndian ? (0, 1) : (1, 0)
      let units = stride(from: 2, to: bytes.count - 1, by: 2).map {
        UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + low])
      }
      guard bytes.count.isMultiple(of: 2), let text = String(validating: units, as: UTF16.self) else {
        throw DocumentError(.invalidUTF16, at: .start)
      }
      return SourceText(text)
    }
  }

  /// False if an edit has brought bytes that look like another mark to the start of the text.
  func isEvident(in text: SourceText) -> Bool {
    let start = encode(SourceText(Array(text.bytes.prefix(4))))
    return (try? TextEncoding(of: start)) == self
  }

  func encode(_ text: SourceText) -> [UInt8] {
    switch self {
    case .utf8(let hasMark):
      return hasMark ? Self.utf8Mark + text.bytes : text.bytes
    case .utf16(let isBigEndian):
      return ([0xFEFF] + text.wholeString.utf16).flatMap { unit in
        let (high, low) = (UInt8(unit >> 8), UInt8(unit & 0xFF))
        return isBigEndian ? [high, low] : [low, high]
      }
    }
  }
}

extension SourceText {
  init(decoding bytes: [UInt8]) throws(DocumentError) {
    self = try TextEncoding(of: bytes).decode(bytes)
  }

  var isUTF8: Bool { String(validating: bytes, as: UTF8.self) != nil }

  func requireNoNUL() throws(DocumentError) {
    if let offset = bytes.firstIndex(of: 0) { throw error(.nulByte, at: offset) }
  }

  func requireUTF8() throws(DocumentError) {
    guard !isUTF8 else { return }
    var offset = 0
    _ = transcode(bytes.makeIterator(), from: UTF8.self, to: UTF8.self, stoppingOnError: true) { _ in offset += 1 }
    throw error(.notUTF8(byte: self[offset] ?? 0), at: offset)
  }
}

extension ConfigDocument {
  /// The values that have bytes which are not UTF-8. Each such byte reads as U+FFFD.
  package var nonUTF8Paths: [ConfigPath] {
    // The other formats must be UTF-8 as a whole.
    guard format.traits.isTextual else { return [] }
    return value.paths(ofTextsWhere: \.utf8.hasReplacementCharacter).filter { path in
      let source = text.bytes[root.nearest(to: path).span]
      return String(validating: source, as: UTF8.self) == nil || !source.hasReplacementCharacter
    }
  }

  /// Whether the splices would write U+FFFD in place of bytes that are not UTF-8, as a copy of such a value would.
  func losesBytes(by splices: [Splice]) -> Bool {
    splices.contains(where: \.bytes.hasReplacementCharacter) && (!text.isUTF8 || !nonUTF8Paths.isEmpty)
  }
}

extension Collection<UInt8> {
  fileprivate var hasReplacementCharacter: Bool { contains(0xEF) && firstRange(of: [0xEF, 0xBF, 0xBD]) != nil }
}
