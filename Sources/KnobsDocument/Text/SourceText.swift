/// A document's text in UTF-8, and the questions about lines that every format asks of it.
struct SourceText {
  let bytes: [UInt8]

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  var count: Int { bytes.count }

  subscript(offset: Int) -> UInt8? { offset >= 0 && offset < bytes.count ? bytes[offset] : nil }

  func string(_ range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  func lenientString(_ range: Range<Int>) -> String { String(lenient: bytes[range]) }

  /// The range without the blanks at its ends.
  func trimmed(_ range: Range<Int>) -> Range<Int> {
    let start = min(skipping(from: range.lowerBound, while: \.isBlank), range.upperBound)
    return start..<max(start, skippingBack(from: range.upperBound, while: \.isBlank))
  }

  func has(_ text: String, at offset: Int) -> Bool {
    offset >= 0 && offset <= count && bytes[offset...].starts(with: text.utf8)
  }

  /// The first offset from `offset` on whose byte is not accepted.
  func skipping(from offset: Int, while accepts: (UInt8) -> Bool) -> Int {
    var end = offset
    while end < bytes.count, accepts(bytes[end]) { end += 1 }
    return end
  }

  /// The start of the run of accepted bytes that ends at `offset`.
  func skippingBack(from offset: Int, while accepts: (UInt8) -> Bool) -> Int {
    var start = offset
    while start > 0, accepts(bytes[start - 1]) { start -= 1 }
    return start
  }

  func lineStart(at offset: Int) -> Int { skippingBack(from: offset) { !$0.isLineEnd } }

  /// Where the text of the line ends, before its line end.
  func lineEnd(at offset: Int) -> Int { skipping(from: offset) { !$0.isLineEnd } }

  func nextLine(after offset: Int) -> Int {
    let end = lineEnd(at: offset)
    return min(count, end + (has("\r\n", at: end) ? 2 : 1))
  }

  /// Where the text of the line above ends. `start` is the start of a line that is not the first.
  func endOfLine(before start: Int) -> Int { max(0, start - (has("\r\n", at: start - 2) ? 2 : 1)) }

  func indent(at offset: Int) -> String {
    let start = lineStart(at: offset)
    return string(start..<skipping(from: start, while: \.isBlank))
  }

  /// Whether only blanks stand before `offset` on its line.
  func startsLine(_ offset: Int) -> Bool { self[skippingBack(from: offset, while: \.isBlank) - 1]?.isLineEnd ?? true }

  func isBlankLine(at start: Int) -> Bool { self[skipping(from: start, while: \.isBlank)]?.isLineEnd ?? true }

  func spansLines(_ range: Range<Int>) -> Bool { bytes[range].contains(where: \.isLineEnd) }

  /// The line end that the file uses at `offset`, or else before it.
  func lineEnding(near offset: Int) -> String {
    var end = lineEnd(at: offset)
    if end == count { end = endOfLine(before: lineStart(at: offset)) }
    return has("\r\n", at: end) ? "\r\n" : self[end] == "\r" ? "\r" : "\n"
  }

  /// How many characters stand before `offset` on its line.
  func column(of offset: Int) -> Int { bytes[lineStart(at: offset)..<offset].count { !$0.isContinuation } }

  func location(of offset: Int) -> SourceLocation { locations(of: [offset])[0] }

  /// The places of offsets that are in ascending order, found in one pass.
  func locations(of offsets: [Int]) -> [SourceLocation] {
    var (position, line, column) = (0, 1, 1)
    return offsets.map { offset in
      while position < min(offset, count) {
        let byte = bytes[position]
        position += 1
        if byte == "\n" || (byte == "\r" && self[position] != "\n") {
          (line, column) = (line + 1, 1)
        } else if !byte.isContinuation {
          column += 1
        }
      }
      return SourceLocation(line: line, column: column)
    }
  }

  func error(_ message: String, at offset: Int) -> DocumentError { DocumentError(message, at: location(of: offset)) }
}
