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
      if !isComment(at: scanner.offset), let line = try line() {
        lines.append(line)
        // Git lets a key follow its header on the same line.
        if case .header = line, dialect.sections == .git { continue }
      }
      scanner.skip { !$0.isLineEnd }
    }
  }

  private mutating func line() throws(DocumentError) -> Line? {
    let start = scanner.offset
    // MySQL's !include is neither a setting nor a mistake.
    if dialect.values == .mysql, scanner.current == "!" { return nil }
    if scanner.current == "[", dialect.hasBrackets, let header = try header() {
      return header
    }
    if let entry = try entry(at: start) {
      return keywordHeader(for: entry) ?? entry
    }
    warnings.append((start, .lineNotUnderstood))
    scanner.offset = start
    return nil
  }

  private func keywordHeader(for line: Line) -> Line? {
    guard dialect.sections == .keywords,
      case .entry(let key, let node) = line
    else { return nil }
    guard let keyword = SSHKeywords.block(named: key) else { return nil }
    return .header([keyword, text.lenientString(node.span)], span: node.entry)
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
      let next = text.skippingBlanks(from: offset + 1)
      return next == end || text[next] == "#" || text[next] == ";"
    }
    guard let close else {
      // Passing over a broken header would put its keys into the section above.
      if text.bytes[start..<end].contains(where: { $0 == "=" }) { return nil }
      throw scanner.error(.unclosedHeader, at: end)
    }
    scanner.offset = close + 1
    let name = text.lenientString(text.trimmed(start + 1..<close))
    return .header([name], span: start..<close + 1)
  }

  private mutating func gitHeader() throws(DocumentError) -> Line {
    let start = scanner.offset
    scanner.offset += 1
    let name = scanner.takeText { $0.isLetter || $0.isDigit || $0.isOne(of: "-.") }
    var parts = name.split(separator: ".", maxSplits: 1).map(String.init)
    guard !parts.isEmpty else { throw scanner.expected(.sectionName) }
    if !scanner.skip(while: \.isBlank).isEmpty, scanner.take("\"") {
      var bytes: [UInt8] = []
      while !scanner.take("\"") {
        _ = scanner.take("\\")
        guard let byte = scanner.current, !byte.isLineEnd else {
          throw scanner.expected(.closingQuote)
        }
        bytes.append(byte)
        scanner.offset += 1
      }
      parts = [name, String(lenient: bytes)]
    }
    guard scanner.take("]") else {
      throw scanner.expected(.bracketAfterSectionName)
    }
    return .header(parts, span: start..<scanner.offset)
  }

  private mutating func entry(at lineStart: Int) throws(DocumentError) -> Line? {
    scanner.offset = lineStart
    if dialect.values == .dotenv, scanner.take(word: "export ") {
      scanner.skip(while: \.isBlank)
    }
    if dialect.values == .mpv { _ = scanner.take(word: "--") }
    let word = scanner.skip { [dialect] in !dialect.endsKey($0) }
    let next = text.skippingBlanks(from: word.upperBound)
    let mayHaveComment = dialect.hasTrailingComments || dialect.endsKeysAtComments
    let isAlone = text.isBlankLine(at: next) || (mayHaveComment && isComment(at: next))
    guard let key = key(startingWith: word, isAlone: isAlone) else {
      return isAlone ? flag(word) : nil
    }
    guard isValidKey(key), let value = try value(ofKey: key) else { return nil }
    return line(key: key, value)
  }

  /// The key of a line that has a separator. The scanner is left right after that.
  private mutating func key(startingWith word: Range<Int>, isAlone: Bool) -> Range<Int>? {
    let next = text.skippingBlanks(from: word.upperBound)
    switch dialect.separator {
    case .blank:
      return isAlone ? nil : word
    case .equalsOrBlank:
      if text[next] == "=" { scanner.offset = next + 1 }
      return isAlone ? nil : word
    case .equalsOrAnyColon:
      return key(from: word.lowerBound, upTo: "=:")
    case .equalsOrColon where word.count > 1 && text[word.upperBound - 1] == ":" && text[next] != "=":
      return word.dropLast()
    case .equals, .equalsOrColon:
      return isAlone ? nil : key(from: word.lowerBound, upTo: "=")
    }
  }

  private mutating func key(from start: Int, upTo separators: StaticString) -> Range<Int>? {
    let end = text.skipping(from: start) { !$0.isLineEnd && !$0.isOne(of: separators) }
    guard text[end]?.isLineEnd == false else { return nil }
    scanner.offset = end + 1
    return text.trimmed(start..<end)
  }

  /// A key that has no separator.
  private func flag(_ key: Range<Int>) -> Line? {
    guard let value = dialect.flagValue, isValidKey(key) else { return nil }
    guard text.bytes[key].contains(where: \.isLetter) else { return nil }
    return line(key: key, Value(text: value, span: key.upperBound..<key.upperBound))
  }

  private func isValidKey(_ key: Range<Int>) -> Bool {
    let bytes = text.bytes[key]
    guard let first = bytes.first else { return false }
    return switch dialect.values {
    case .git: first.isLetter && bytes.allSatisfy { $0.isBareKey && $0 != "_" }
    case .dotenv, .postgres, .mysql: bytes.allSatisfy(\.isDottedKey)
    case .mpv: bytes.allSatisfy(\.isBareKey)
    case .ssh: bytes.allSatisfy { $0.isLetter || $0.isDigit }
    case .php: bytes.allSatisfy { $0.isDottedKey || $0.isOne(of: "[]/") }
    default: true
    }
  }

  private func line(key: Range<Int>, _ value: Value) -> Line {
    let node = Node(.scalar(.string(value.text)), span: value.span)
    node.keySpan = key
    node.isUnbounded = mayGoOn(value.span)
    return .entry(text.lenientString(key), node)
  }
}
