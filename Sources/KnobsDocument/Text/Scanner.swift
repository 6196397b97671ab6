/// A cursor over bytes, for the scanners of all formats.
struct Scanner {
  let text: SourceText
  var offset: Int
  private var valueCount: Int = 0

  init(_ text: SourceText, at offset: Int = 0) {
    self.text = text
    self.offset = offset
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

  /// The text of the bytes that are accepted from here on.
  mutating func takeText(while accepts: (UInt8) -> Bool) -> String {
    string(skip(while: accepts))
  }

  /// The next character if it is one of these, and else no text.
  mutating func take(oneOf characters: StaticString) -> String {
    guard let current, current.isOne(of: characters) else { return "" }
    offset += 1
    return String(Unicode.Scalar(current))
  }

  /// Called for each value that is read, so that no file takes more than its share of time and memory.
  mutating func countValue() throws(DocumentError) {
    valueCount += 1
    if valueCount > ConfigValue.countLimit { throw error(.tooManyValues) }
  }

  func error(_ cause: ParseError, at place: Int? = nil) -> DocumentError {
    text.error(cause, at: place ?? offset)
  }

  /// An error that says what should stand here, and what does.
  func expected(_ wanted: ParseError.Expectation) -> DocumentError {
    error(.expected(wanted, found: foundToken))
  }

  private var foundToken: ParseError.FoundToken {
    guard let current else { return .endOfFile }
    guard !current.isLineEnd else { return .endOfLine }
    let end = text.skipping(from: offset + 1, while: \.isContinuation)
    return .character(string(offset..<end).unicodeScalars.first ?? " ")
  }

  mutating func hexadecimal(digits: Int) throws(DocumentError) -> UInt32 {
    let start = offset
    for _ in 0..<digits {
      guard current?.isHexDigit == true else { throw expected(.hexadecimalDigits(digits)) }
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
      let run = takeText { $0 != "\"" && $0 != "\\" && $0 >= 0x20 }
      if result.isEmpty { result = run } else { result += run }
      if take("\"") { return result }
      guard let current, !current.isLineEnd else { throw error(.unclosedString, at: start) }
      guard take("\\") else { throw error(.controlInString) }
      if take("u") {
        var units = [UInt16(try hexadecimal(digits: 4))]
        while take(word: "\\u") { units.append(UInt16(try hexadecimal(digits: 4))) }
        result += String(decoding: units, as: UTF16.self)
      } else if let escaped = take("/") ? "/" : takeShortEscape() {
        result += escaped
      } else {
        throw expected(.escape)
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
