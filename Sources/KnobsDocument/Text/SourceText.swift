/// A document's text in UTF-8, and the questions about lines that every format asks of it.
struct SourceText {
  let bytes: [UInt8]

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  init(_ string: String) {
    bytes = Array(string.utf8)
  }

  var count: Int { bytes.count }
  var wholeString: String { string(0..<count) }

  /// The text cut after each line feed.
  var linesWithEnds: [ArraySlice<UInt8>] {
    let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
    return lines.filter { $0.startIndex < count }.map { line in
      bytes[line.startIndex..<min(line.endIndex + 1, count)]
    }
  }

  subscript(offset: Int) -> UInt8? { offset >= 0 && offset < bytes.count ? bytes[offset] : nil }

  func string(_ range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  /// The range without the blanks at its ends.
  func trimmed(_ range: Range<Int>) -> Range<Int> {
    let start = min(skippingBlanks(from: range.lowerBound), range.upperBound)
    let end = skippingBack(from: range.upperBound, while: \.isBlank)
    return start..<max(start, end)
  }

  /// The first of `marks` that stands at `offset`.
  func mark(among marks: [String], at offset: Int) -> String? {
    marks.first { has($0, at: offset) }
  }

  func find(_ text: String, from start: Int) -> Int? {
    (min(start, count)..<count).first { has(text, at: $0) }
  }

  func has(_ text: String, at offset: Int) -> Bool {
    var position = offset
    for byte in text.utf8 {
      guard self[position] == byte else { return false }
      position += 1
    }
    return true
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

  func skippingBlanks(from offset: Int) -> Int { skipping(from: offset) { $0.isBlank } }
  func skippingSpace(from offset: Int) -> Int { skipping(from: offset) { $0.isSpace } }

  func skippingSpaceAndComments(from offset: Int) -> Int {
    var end = skippingSpace(from: offset)
    while self[end] == "#" { end = skippingSpace(from: lineEnd(at: end)) }
    return end
  }

  /// The end of the comment that starts here, if one does and is closed.
  func endOfComment(at offset: Int, marks: [String]) -> Int? {
    guard let mark = mark(among: marks, at: offset) else { return nil }
    return mark == "/*" ? find("*/", from: offset + 2).map { $0 + 2 } : lineEnd(at: offset)
  }

  func lineStart(at offset: Int) -> Int { skippingBack(from: offset) { !$0.isLineEnd } }

  /// The start of the line above the one that starts at `start`, which is not the first.
  func previousLine(before start: Int) -> Int { lineStart(at: endOfLine(before: start)) }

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
  func startsLine(_ offset: Int) -> Bool {
    let start = skippingBack(from: offset, while: \.isBlank)
    return self[start - 1]?.isLineEnd ?? true
  }

  func isBlankLine(at start: Int) -> Bool {
    self[skippingBlanks(from: start)]?.isLineEnd ?? true
  }

  func spansLines(_ range: Range<Int>) -> Bool { range.contains { bytes[$0].isLineEnd } }

  /// The line end that the file uses at `offset`, or else before it.
  func lineEnding(near offset: Int) -> String {
    var end = lineEnd(at: offset)
    if end == count { end = endOfLine(before: lineStart(at: offset)) }
    return mark(among: ["\r\n", "\r"], at: end) ?? "\n"
  }

  /// How many characters stand before `offset` on its line.
  func column(of offset: Int) -> Int {
    bytes[lineStart(at: offset)..<offset].count { !$0.isContinuation }
  }

  func location(of offset: Int) -> SourceLocation { locations(of: [offset])[0] }

  func line(of node: Node) -> Int { line(at: node.entry.lowerBound) }

  func line(at offset: Int) -> Int { location(of: offset).line }

  func withBlanksBefore(_ span: Range<Int>) -> Range<Int> {
    skippingBack(from: span.lowerBound, while: \.isBlank)..<span.upperBound
  }

  func withRestOfLine(_ span: Range<Int>) -> Range<Int> {
    span.lowerBound..<lineEnd(at: span.upperBound)
  }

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

  func error(_ cause: ParseError, at offset: Int) -> DocumentError {
    let isHidden = cause.quotesValue && isInSecret(offset)
    return DocumentError(isHidden ? .secretIsNoValue : cause, at: location(of: offset))
  }

  /// Judged by the look of what stands just before it.
  private func isInSecret(_ offset: Int) -> Bool {
    let reach = 4000
    let before = max(0, offset - reach)..<min(count, offset + 1)
    let secrets = SecretMasker.byNames.secrets(in: self, within: before, as: .lines(separatedByBlanks: false))
    return secrets.last?.contains(offset) == true
  }
}
