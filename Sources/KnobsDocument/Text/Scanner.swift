/// A cursor over bytes, for the scanners of all formats.
struct Scanner {
  let text: SourceText
  var offset: Int

  init(_ text: SourceText, at offset: Int = 0) {
    self.text = text
    self.offset = offset
  }

  init(_ bytes: [UInt8]) {
    self.init(SourceText(bytes))
  }

  var current: UInt8? { text[offset] }
  var isAtEnd: Bool { offset >= text.count }

  func string(_ range: Range<Int>) -> String { text.string(range) }

  mutating func take(_ character: ASCII) -> Bool {
    guard current == character else { return false }
    offset += 1
    return true
  }

  mutating func take(word: String) -> Bool {
    guard text.has(word, at: offset) else { return false }
    offset += word.utf8.count
    return true
  }

  @discardableResult
  mutating func skip(while accepts: (UInt8) -> Bool) -> Range<Int> {
    let start = offset
    offset = text.skipping(from: start, while: accepts)
    return start..<offset
  }

  func error(_ message: String, at place: Int? = nil) -> DocumentError { text.error(message, at: place ?? offset) }

  /// An error that says what should stand here, and what does.
  func expected(_ wanted: String) -> DocumentError {
    guard let current else { return error("expected \(wanted), but the file ends here") }
    guard !current.isLineEnd else { return error("expected \(wanted), but the line ends here") }
    let scalar = string(offset..<text.skipping(from: offset + 1, while: \.isContinuation)).unicodeScalars.first ?? " "
    // A no-break space or a typographic quote looks like the real thing, so its number and name are given.
    let code =
      "U+" + String(0x100_0000 + scalar.value, radix: 16, uppercase: true).suffix(scalar.value > 0xFFFF ? 5 : 4)
    let name = scalar.properties.name.map { " (\($0.lowercased()))" } ?? ""
    return error("expected \(wanted), but found \(scalar.isASCII && !scalar.isControl ? "'\(scalar)'" : code + name)")
  }

  mutating func hexadecimal(digits: Int) throws(DocumentError) -> UInt32 {
    let start = offset
    for _ in 0..<digits {
      guard current?.isHexDigit == true else { throw expected("\(digits) hexadecimal digits") }
      offset += 1
    }
    return UInt32(string(start..<offset), radix: 16) ?? 0
  }

  /// Reads a string in JSON's syntax, from its opening quote.
  mutating func jsonString() throws(DocumentError) -> String {
    let start = offset
    offset += 1
    var result = ""
    while true {
      let run = string(skip { $0 != "\"" && $0 != "\\" && $0 >= 0x20 })
      if result.isEmpty { result = run } else { result += run }
      if take("\"") { return result }
      guard let current, !current.isLineEnd else { throw error("this string has no closing quote", at: start) }
      guard take("\\") else { throw error("a control character in a string must be escaped") }
      if take("u") {
        var units = [UInt16(try hexadecimal(digits: 4))]
        while take(word: "\\u") { units.append(UInt16(try hexadecimal(digits: 4))) }
        result += String(decoding: units, as: UTF16.self)
      } else if let escaped = take("/") ? "/" : takeShortEscape() {
        result += escaped
      } else {
        throw expected("an escape such as \\n, \\\" or \\\\ after the backslash")
      }
    }
  }

  /// Reads the letter of one of the escapes that JSON and TOML share.
  mutating func takeShortEscape() -> String? {
    let escapes: [(ASCII, String)] = [
      ("\"", "\""), ("\\", "\\"), ("n", "\n"), ("t", "\t"), ("r", "\r"), ("b", "\u{8}"), ("f", "\u{C}"),
    ]
    return escapes.first { take($0.0) }?.1
  }
}
