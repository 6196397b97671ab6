/// Reads the lines of any INI dialect. A line that it does not understand is passed over with a warning, and so kept.
struct INIScanner {
  enum Line {
    case header(Header)
    case entry(String, Entry)
  }

  struct Header {
    /// Empty for one that only locks the whole file.
    var parts: [String]
    let span: Range<Int>
    var isLocked: Bool = false
  }

  struct Entry {
    let key: Range<Int>
    let value: Token
    var isLocked: Bool = false
  }

  private let dialect: INIDialect
  private let values: INIValueScanner
  /// The characters at which the first word of a key ends.
  private let keyEnds: ByteSet
  private var scanner: Scanner
  private(set) var warnings: [Node.Warning] = []

  init(_ source: SourceText, dialect: INIDialect) {
    let text = dialect.isPreprocessed ? Preprocessor(source).unconditional : source
    self.dialect = dialect
    values = INIValueScanner(text, dialect: dialect)
    keyEnds = dialect.separators.union(" \t\r\n").union(dialect.endsKeysAtComments ? dialect.quoting.comments : "")
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  /// Nil at the end of the text.
  mutating func next() throws(DocumentError) -> Line? {
    while true {
      scanner.skip(while: \.isSpace)
      guard !scanner.isAtEnd else { return nil }
      guard !skipOtherText() else { continue }
      try scanner.countValue()
      let line = try line()
      if !goesOn(after: line) { scanner.skip { !$0.isLineEnd } }
      if let line { return line }
    }
  }

  mutating func lines() throws(DocumentError) -> [Line] {
    var lines: [Line] = []
    while let line = try next() { lines.append(line) }
    return lines
  }

  func member(for entry: Entry) -> ParsedMember {
    let leaf = ParsedMember.leaf(ScalarNode(.string(entry.value.text), span: entry.value.span, keySpan: entry.key))
    let hasAmbiguousEnd = values.hasAmbiguousEnd(entry.value.span)
    guard hasAmbiguousEnd || entry.isLocked else { return leaf }
    let node = leaf.node
    (node.ownRareData.hasAmbiguousEnd, node.ownRareData.isLocked) = (hasAmbiguousEnd, entry.isLocked)
    return .node(node)
  }

  /// Whether a key may follow on the same line.
  private func goesOn(after line: Line?) -> Bool {
    switch line {
    case .header?: dialect.sections == .subsections
    case .entry?: dialect.sharesLines || dialect.skipsBraces
    case nil: false
    }
  }

  /// Skips a comment, a directive or a block in braces, if one starts here.
  private mutating func skipOtherText() -> Bool {
    let start = scanner.offset
    if dialect.skipsBraces, let end = text.endOfComment(at: start, marks: ["/*"]) {
      scanner.offset = end
    } else if dialect.comments.contains(scanner.current) {
      scanner.skip { !$0.isLineEnd }
    } else if text.mark(among: dialect.directives, at: start) != nil || (dialect.skipsBraces && scanner.current == "{")
    {
      scanner.offset = dialect.skipsBraces ? text.endOfLineOutsideBraces(from: start) : text.lineEnd(at: start)
    }
    return scanner.offset > start
  }

  private mutating func line() throws(DocumentError) -> Line? {
    let start = scanner.offset
    if scanner.current == "[", dialect.hasBrackets {
      var headers = INIHeaderScanner(scanner: scanner, dialect: dialect)
      if let header = try headers.header() {
        scanner.offset = header.span.upperBound
        return .header(header)
      }
    }
    if let entry = try entry() { return line(of: entry) }
    warnings.append((start, .lineNotUnderstood))
    scanner.offset = start
    return nil
  }

  /// Where sections begin with a keyword, an entry may be the header of one.
  private func line(of entry: Entry) -> Line {
    var (entry, name) = (entry, entry.key)
    if let lockOption = dialect.names.lockOption, let options = text.options(endingName: name) {
      entry.isLocked = text.string(options).contains(lockOption)
      name = name.lowerBound..<options.lowerBound
    }
    let key = dialect.names.hasEscapes ? values.unescaped(name: name) : text.string(name)
    guard dialect.sections == .keywords, let keyword = dialect.blocks.keyword(named: key) else {
      return .entry(key, entry)
    }
    let span = entry.key.lowerBound..<entry.value.span.upperBound
    return .header(Header(parts: [keyword, text.string(entry.value.span)], span: span))
  }

  private mutating func entry() throws(DocumentError) -> Entry? {
    if dialect.names.prefixes.contains(where: { scanner.take(word: $0) }) { scanner.skip(while: \.isBlank) }
    let word = scanner.offset..<endOfKey(from: scanner.offset, at: keyEnds)
    scanner.offset = word.upperBound
    guard !standsAlone(word) || endsInColon(word) else { return flag(word) }
    guard let key = key(startingWith: word), dialect.names.isValid(key: text.bytes[key]),
      let value = try values.value(ofKey: key, from: scanner.offset)
    else { return nil }
    scanner.offset = max(value.span.upperBound, scanner.offset)
    return Entry(key: key, value: value)
  }

  private func endOfKey(from start: Int, at ends: ByteSet) -> Int {
    var end = text.skipping(from: start) { !ends.contains($0) && $0 != "\\" }
    while text[end] == "\\" {
      let escapesNext = dialect.names.hasEscapes && text[end + 1]?.isLineEnd == false
      end = text.skipping(from: end + (escapesNext ? 2 : 1)) { !ends.contains($0) && $0 != "\\" }
    }
    return end
  }

  private func standsAlone(_ word: Range<Int>) -> Bool {
    let next = text.skippingBlanks(from: word.upperBound)
    let mayBeValue = dialect.separatesByBlanks && !text.has(dialect.names.start, at: next)
    if dialect.sharesLines, next > word.upperBound, !mayBeValue { return true }
    return text.isBlankLine(at: next) || dialect.quoting.comments.contains(text[next])
  }

  private func endsInColon(_ word: Range<Int>) -> Bool {
    guard dialect.takesColonAndBlank, word.count > 1, text[word.upperBound - 1] == ":" else { return false }
    return text[text.skippingBlanks(from: word.upperBound)] != "="
  }

  /// The key of a line that has a separator. The scanner is left right after that.
  private mutating func key(startingWith word: Range<Int>) -> Range<Int>? {
    if endsInColon(word) { return word.dropLast() }
    let next = text.skippingBlanks(from: word.upperBound)
    if dialect.takesColonAndBlank, text[next] == ":", text[next + 1]?.isBlank == true || text.isBlankLine(at: next + 1)
    {
      scanner.offset = next + 1
      return word
    }
    if dialect.separatesByBlanks {
      if dialect.separators.contains(text[next]) { scanner.offset = next + 1 }
      return word
    }
    let end = endOfKey(from: word.upperBound, at: dialect.separators.union("\r\n"))
    guard text[end]?.isLineEnd == false, !dialect.isTight || end == word.upperBound else { return nil }
    scanner.offset = end + 1
    return text.trimmed(word.lowerBound..<end)
  }

  /// A key that has no separator.
  private mutating func flag(_ key: Range<Int>) -> Entry? {
    guard let value = dialect.flagValue, dialect.names.isValid(key: text.bytes[key]) else { return nil }
    guard text.bytes[key].contains(where: \.isLetter) else { return nil }
    let below = values.valueBelow(key: key)
    scanner.offset = below?.span.upperBound ?? key.upperBound
    return Entry(key: key, value: below ?? Token(text: value, span: key.upperBound..<key.upperBound))
  }
}

extension SourceText {
  /// The `[$…]` at the end of a name, if it has one.
  func options(endingName name: Range<Int>) -> Range<Int>? {
    guard name.count > 3, self[name.upperBound - 1] == "]" else { return nil }
    let sign = skippingBack(from: name.upperBound - 1, while: \.isLetter) - 1
    return sign > name.lowerBound && has("[$", at: sign - 1) ? sign - 1..<name.upperBound : nil
  }

  /// The end of the first line from `start` on at which no brace is open.
  fileprivate func endOfLineOutsideBraces(from start: Int) -> Int {
    var (offset, depth) = (start, 0)
    while let byte = self[offset], !byte.isLineEnd || depth > 0 {
      if byte == "\"" {
        offset = min(count, skipping(from: offset + 1) { $0 != "\"" && !$0.isLineEnd } + 1)
      } else if let end = endOfComment(at: offset, marks: ["#", "/*"]) {
        offset = end
      } else {
        depth += byte == "{" ? 1 : byte == "}" ? -1 : 0
        offset += 1
      }
    }
    return offset
  }
}
