/// Reads the lines of any INI dialect. A line that it does not understand is passed over with a warning, and so kept.
struct INIScanner {
  enum Line {
    case header([String], span: Range<Int>)
    case entry(String, Entry)
  }

  struct Entry {
    let key: Range<Int>
    let value: Token
  }

  private let dialect: INIDialect
  private let values: INIValueScanner
  private let valueEnd: INIValueEndCheck
  private var scanner: Scanner
  private(set) var warnings: [Node.Warning] = []

  init(_ text: SourceText, dialect: INIDialect) {
    self.dialect = dialect
    values = INIValueScanner(text, dialect: dialect)
    valueEnd = INIValueEndCheck(text: text, dialect: dialect)
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  /// Nil at the end of the text.
  mutating func next() throws(DocumentError) -> Line? {
    while true {
      scanner.skip(while: \.isSpace)
      guard !scanner.isAtEnd else { return nil }
      guard !isComment(at: scanner.offset) else {
        scanner.skip { !$0.isLineEnd }
        continue
      }
      try scanner.countValue()
      let line = try line()
      // Git lets a key follow its header on the same line.
      if case .header? = line, dialect.sections == .git { return line }
      scanner.skip { !$0.isLineEnd }
      if let line { return line }
    }
  }

  mutating func lines() throws(DocumentError) -> [Line] {
    var lines: [Line] = []
    while let line = try next() { lines.append(line) }
    return lines
  }

  private mutating func line() throws(DocumentError) -> Line? {
    let start = scanner.offset
    // MySQL's !include is neither a setting nor a mistake.
    if dialect.values == .mysql, scanner.current == "!" { return nil }
    if scanner.current == "[", dialect.hasBrackets, let header = try header() {
      return header
    }
    if let entry = try entry(at: start) { return line(of: entry) }
    warnings.append((start, .lineNotUnderstood))
    scanner.offset = start
    return nil
  }

  /// Where sections begin with a keyword, an entry may be the header of one.
  private func line(of entry: Entry) -> Line {
    let key = text.string(entry.key)
    guard dialect.sections == .keywords, let keyword = SSHKeywords.block(named: key) else { return .entry(key, entry) }
    return .header([keyword, text.string(entry.value.span)], span: member(for: entry).node.entry)
  }

  private func isComment(at offset: Int) -> Bool { dialect.startsComment(text[offset]) }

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
    let name = text.string(text.trimmed(start + 1..<close))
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
        guard let byte = scanner.current, !byte.isLineEnd else { throw scanner.expected(.closingQuote) }
        bytes.append(byte)
        scanner.offset += 1
      }
      parts = [name, String(utf8: bytes)]
    }
    guard scanner.take("]") else { throw scanner.expected(.bracketAfterSectionName) }
    return .header(parts, span: start..<scanner.offset)
  }

  private mutating func entry(at lineStart: Int) throws(DocumentError) -> Entry? {
    scanner.offset = lineStart
    if dialect.values == .dotenv, scanner.take(word: "export ") {
      scanner.skip(while: \.isBlank)
    }
    if dialect.values == .mpv { _ = scanner.take(word: "--") }
    let word = scanner.offset..<text.skipping(from: scanner.offset) { !dialect.endsKey($0) }
    scanner.offset = word.upperBound
    let next = text.skippingBlanks(from: word.upperBound)
    let mayHaveComment = dialect.hasTrailingComments || dialect.endsKeysAtComments
    let isAlone = text.isBlankLine(at: next) || (mayHaveComment && isComment(at: next))
    guard let key = key(startingWith: word, isAlone: isAlone) else { return isAlone ? flag(word) : nil }
    guard isValidKey(key), let value = try values.value(ofKey: key, from: scanner.offset) else { return nil }
    scanner.offset = max(value.span.upperBound, scanner.offset)
    return Entry(key: key, value: value)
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
  private func flag(_ key: Range<Int>) -> Entry? {
    guard let value = dialect.flagValue, isValidKey(key) else { return nil }
    guard text.bytes[key].contains(where: \.isLetter) else { return nil }
    return Entry(key: key, value: Token(text: value, span: key.upperBound..<key.upperBound))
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

  func member(for entry: Entry) -> ParsedMember {
    let leaf = ParsedMember.leaf(ScalarNode(.string(entry.value.text), span: entry.value.span, keySpan: entry.key))
    guard valueEnd.isAmbiguous(after: entry.value.span) else { return leaf }
    let node = leaf.node
    node.ownRareData.hasAmbiguousEnd = true
    return .node(node)
  }
}
