/// How a file's bytes stand for its text. A file is written back in the encoding that it came in.
enum TextEncoding: Equatable {
  case utf8(hasMark: Bool)
  /// With its mark behind so many bytes of comments, as a header that was put before a file leaves it.
  case utf8AfterComments(Int)
  case utf16(isBigEndian: Bool, hasMark: Bool)

  private static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]

  init(of bytes: [UInt8]) throws(DocumentError) {
    if bytes.starts(with: [0xFF, 0xFE, 0, 0]) || bytes.starts(with: [0, 0, 0xFE, 0xFF]) {
      throw DocumentError(.isUTF32, at: .start)
    }
    let zeros = bytes.prefix(4).map { $0 == 0 }
    if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) {
      self = .utf16(isBigEndian: bytes[0] == 0xFE, hasMark: true)
    } else if zeros == [true, false, true, false] || zeros == [false, true, false, true] {
      self = .utf16(isBigEndian: bytes[0] == 0, hasMark: false)
    } else {
      self = .utf8(hasMark: bytes.starts(with: Self.utf8Mark))
    }
  }

  init?(markAfterCommentsOf bytes: [UInt8]) {
    let start = Self.endOfComments(in: SourceText(bytes))
    guard start > 0, bytes[start...].starts(with: Self.utf8Mark) else { return nil }
    self = .utf8AfterComments(start)
  }

  private static func endOfComments(in text: SourceText) -> Int {
    var start = text.skippingSpace(from: 0)
    while text[start] == "#" { start = text.skippingSpace(from: text.lineEnd(at: start)) }
    return start
  }

  func decode(_ bytes: [UInt8]) throws(DocumentError) -> SourceText {
    switch self {
    case .utf8AfterComments(let count):
      return SourceText(Array(bytes[..<count] + bytes[(count + 3)...]))
    case .utf8(let hasMark):
      return SourceText(hasMark ? Array(bytes.dropFirst(3)) : bytes)
    case .utf16(let isBigEndian, let hasMark):
      let (high, low) = isBigEndian ? (0, 1) : (1, 0)
      let offsets = stride(from: hasMark ? 2 : 0, to: bytes.count - 1, by: 2)
      let units = offsets.lazy.map { UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + low]) }
      var text: [UInt8] = []
      let failed = transcode(units.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: true) {
        text.append($0)
      }
      guard !failed, bytes.count.isMultiple(of: 2) else {
        throw SourceText(text).error(.invalidUTF16, at: text.count)
      }
      return SourceText(text)
    }
  }

  /// Whether a file with this text would be taken for this encoding again, which its first characters decide.
  func isEvident(in text: SourceText) -> Bool {
    if case .utf8AfterComments(let count) = self {
      return Self.endOfComments(in: text) >= count
    }
    let start = encode(SourceText(Array(text.bytes.prefix(16))))
    return (try? TextEncoding(of: start)) == self
  }

  func encode(_ text: SourceText) -> [UInt8] {
    switch self {
    case .utf8AfterComments(let count):
      return text.bytes.prefix(count) + Self.utf8Mark + text.bytes.dropFirst(count)
    case .utf8(let hasMark):
      return hasMark ? Self.utf8Mark + text.bytes : text.bytes
    case .utf16(let isBigEndian, let hasMark):
      let units = (hasMark ? [0xFEFF] : []) + text.wholeString.utf16
      return units.flatMap { unit in
        let (high, low) = (UInt8(unit >> 8), UInt8(unit & 0xFF))
        return isBigEndian ? [high, low] : [low, high]
      }
    }
  }
}

extension SourceText {
  /// The text of a file, in whichever encoding it is.
  init(decoding bytes: [UInt8]) throws(DocumentError) {
    self = try TextEncoding(of: bytes).decode(bytes)
  }

  func requireNoNUL() throws(DocumentError) {
    if let offset = bytes.firstIndex(of: 0) { throw error(.nulByte, at: offset) }
  }

  /// Whether `splices` would put UTF-8 beyond ASCII into a text that has none, and is in Latin-1 or the like.
  func wouldMixEncodings(with splices: [Splice]) -> Bool {
    func isWideUTF8(_ bytes: some Collection<UInt8>) -> Bool {
      bytes.contains { $0 >= 0x80 } && String(validating: bytes, as: UTF8.self) != nil
    }
    guard splices.contains(where: { isWideUTF8($0.bytes) }) else { return false }
    guard String(validating: bytes, as: UTF8.self) == nil else { return false }
    return !linesWithEnds.contains(where: isWideUTF8)
  }

  func requireUTF8() throws(DocumentError) {
    guard String(validating: bytes, as: UTF8.self) == nil else { return }
    var offset = 0
    _ = transcode(bytes.makeIterator(), from: UTF8.self, to: UTF8.self, stoppingOnError: true) { _ in offset += 1 }
    throw error(.notUTF8(byte: self[offset] ?? 0), at: offset)
  }
}

extension String {
  /// Reads UTF-8, or Latin-1 if the bytes are not UTF-8. INI files declare no encoding, and old ones use that.
  init(lenient bytes: some Collection<UInt8>) {
    self.init(decoding: bytes, as: UTF8.self)
    if bytes.allSatisfy({ $0 < 0x80 }) { return }
    guard String(validating: bytes, as: UTF8.self) == nil else { return }
    self = String(UnicodeScalarView(bytes.map { Unicode.Scalar($0) }))
  }
}
