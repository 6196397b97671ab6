/// Reads the lines of any INI dialect. A line that it does not understand is passed over with a warning, and so kept.
struct INIScanner {
  enum Line {
    case header([String], span: Range<Int>)
    case entry(String, Node)
  }

  let dialect: INIDialect
  var scanner: Scanner
  private(set) var warnings: [Node.Warning] = []

  init(_ text: SourceText, dialect: INIDialect) {
    self.dialect = dialect
    scanner = Scanner(text)
  }

  var text: SourceText { scanner.text }

  mutating func lines() throws(DocumentError) -> [Line] {
    var lines: [Line] = []
    while true {
      scanner.skip(while: \.isSpace)
      guard !scanner.isAtEnd else { return lines }
      let start = scanner.offset
      if !isComment(at: start) {
        let isHeader = scanner.current == "[" && dialect.sections != .none
        var line = isHeader ? try header() : nil
        if line == nil { line = try entry(at: start) }
        if let line {
          lines.append(line)
          // Git lets a key follow its header on the same line.
          if isHeader, dialect.sections == .git { continue }
        } else {
          warnings.append((start, "this line is not understood; it is kept as it is"))
          scanner.offset = start
        }
      }
      scanner.skip { !$0.isLineEnd }
    }
  }

  func isComment(at offset: Int) -> Bool {
    text[offset] == "#" || (text[offset] == ";" && dialect.commentMarks.contains(";"))
  }

  /// Nil for a line that starts with a bracket and is an assignment all the same, as key maps have them.
  private mutating func header() throws(DocumentError) -> Line? {
    let start = scanner.offset
    guard dialect.sections == .flat else { return try gitHeader() }
    let end = text.lineEnd(at: start)
    // A name may have brackets in it, as in [*.[ch]].
    let close = (start..<end).first { offset in
      guard text[offset] == "]" else { return false }
      let next = text.skipping(from: offset + 1, while: \.isBlank)
      return next == end || text[next] == "#" || text[next] == ";"
    }
    guard let close else {
      // Passing over a broken header would put its keys into the section above.
      if text.bytes[start..<end].contains(where: { $0 == "=" }) { return nil }
      throw scanner.error("this section header must end in ']'", at: end)
    }
    scanner.offset = close + 1
    return .header([text.lenientString(text.trimmed(start + 1..<close))], span: start..<close + 1)
  }

  private mutating func gitHeader() throws(DocumentError) -> Line {
    let start = scanner.offset
    scanner.offset += 1
    let name = scanner.string(scanner.skip { $0.isLetter || $0.isDigit || $0 == "-" || $0 == "." })
    var parts = name.split(separator: ".", maxSplits: 1).map(String.init)
    guard !parts.isEmpty else { throw scanner.expected("a section name") }
    if !scanner.skip(while: \.isBlank).isEmpty, scanner.take("\"") {
      var bytes: [UInt8] = []
      while !scanner.take("\"") {
        _ = scanner.take("\\")
        guard let byte = scanner.current, !byte.isLineEnd else { throw scanner.expected("a closing quote") }
        bytes.append(byte)
        scanner.offset += 1
      }
      parts = [name, String(lenient: bytes)]
    }
    guard scanner.take("]") else { throw scanner.expected("']' after the section name") }
    return .header(parts, span: start..<scanner.offset)
  }

  private mutating func entry(at lineStart: Int) throws(DocumentError) -> Line? {
    scanner.offset = lineStart
    if dialect.values == .shell, scanner.take(word: "export ") { scanner.skip(while: \.isBlank) }
    let start = scanner.offset
    let word = scanner.skip {
      !$0.isSpace && ($0 != "=" || dialect.separator == .blank) && !(dialect.values == .git && $0.isOne(of: "#;"))
    }
    let next = text.skipping(from: word.upperBound, while: \.isBlank)
    let lineEnd = text.lineEnd(at: next)
    var key = word
    if dialect.separator == .blank, next < lineEnd {
      scanner.offset = word.upperBound
    } else if dialect.separator == .equalsOrColon, word.count > 1, text[word.upperBound - 1] == ":", text[next] != "=" {
      key = start..<word.upperBound - 1
    } else if next == lineEnd || (isComment(at: next) && (dialect.hasTrailingComments || dialect.values == .git)) {
      guard let value = dialect.flagValue, isValidKey(word), text.bytes[word].contains(where: \.isLetter) else {
        return nil
      }
      return line(key: word, value: value, span: word.upperBound..<word.upperBound)
    } else if let equals = (next..<lineEnd).first(where: { text[$0] == "=" }) {
      key = text.trimmed(start..<equals)
      scanner.offset = equals + 1
    } else {
      return nil
    }
    guard isValidKey(key) else { return nil }
    let (value, span) = try value(ofKeyAt: start)
    return line(key: key, value: value, span: span)
  }

  private func isValidKey(_ key: Range<Int>) -> Bool {
    let bytes = text.bytes[key]
    switch dialect.values {
    case .git: return bytes.first?.isLetter == true && bytes.allSatisfy { $0.isLetter || $0.isDigit || $0 == "-" }
    case .shell: return !bytes.isEmpty && bytes.allSatisfy { $0.isBareKey || $0 == "." }
    default: return !bytes.isEmpty
    }
  }

  private func line(key: Range<Int>, value: String, span: Range<Int>) -> Line {
    let node = Node(.scalar(.string(value)), span: span)
    node.keySpan = key
    return .entry(text.lenientString(key), node)
  }
}
