/// Reads statements, of which any may end in a block of further ones.
struct BraceScanner {
  struct Statement {
    var words: [Token]

    /// From its first word to its semicolon or its closing brace.
    var span: Range<Int>
    var braces: Range<Int>?
    var body: [Statement] = []
  }

  private let dialect: BraceDialect
  private let reader: QuotedValueReader
  private var scanner: Scanner
  private(set) var warnings: [Node.Warning] = []

  init(_ text: SourceText, dialect: BraceDialect) {
    self.dialect = dialect
    var quoting = dialect.quoting ?? Quoting()
    quoting.blanks = .end
    quoting.terminators = ByteSet((dialect.terminator + "{").utf8)
    reader = QuotedValueReader(quoting, in: text)
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  /// The next statement at the top of the file, or nil at its end.
  mutating func next() throws(DocumentError) -> Statement? {
    if let statement = try statement(depth: 0) { return statement }
    guard scanner.isAtEnd else { throw scanner.error(.strayBrace) }
    return nil
  }

  /// Nil at a closing brace.
  private mutating func statement(depth: Int) throws(DocumentError) -> Statement? {
    // A block with arguments is two levels of tables, and may be in a list.
    guard depth * 4 < ConfigValue.depthLimit else { throw scanner.error(.tooDeep) }
    while true {
      scanner.offset = scanner.text.skippingSpaceAndComments(from: scanner.offset)
      guard !scanner.isAtEnd, scanner.current != "}" else { return nil }
      try scanner.countValue()
      let start = scanner.offset
      let words = dialect.hasLines ? wordsOfLine() : try wordsToTerminator()
      var statement = Statement(words: words, span: start..<scanner.offset)
      if scanner.current == "{" { try readBlock(of: &statement, depth: depth) }
      if isUnderstood(statement) { return statement }
    }
  }

  private mutating func isUnderstood(_ statement: Statement) -> Bool {
    guard let name = statement.words.first?.text else { return false }
    if name.isAmong(dialect.foreignBlocks) { return false }
    guard dialect.hasLines else { return true }
    // In a block on one line, where a value ends depends on its keyword. To some readers, a last } ends a block.
    let raw = statement.words.map { text.string($0.span) }
    let hasBrace = raw.last == "}" || (raw.prefix(3).contains("{") && !name.isAmong(dialect.takeAnyText))
    guard hasBrace else { return true }
    warnings.append((statement.span.lowerBound, .lineNotUnderstood))
    return false
  }

  private mutating func readBlock(of statement: inout Statement, depth: Int) throws(DocumentError) {
    let open = scanner.offset
    scanner.offset += 1
    if statement.words.first?.text.isAmong(dialect.foreignBlocks) == true {
      skipCode()
    } else {
      while let inner = try self.statement(depth: depth + 1) { statement.body.append(inner) }
    }
    guard scanner.take("}") else { throw scanner.error(.unclosedBlock, at: open) }
    statement.braces = open..<scanner.offset
    statement.span = statement.span.lowerBound..<scanner.offset
  }

  private mutating func skipCode() {
    var open = 0
    while let byte = scanner.current, byte != "}" || open > 0 {
      if byte.isOne(of: "\"'") {
        skipQuoted()
      } else if scanner.take(word: "--") {
        scanner.skip { !$0.isLineEnd }
      } else {
        if byte.isOne(of: "{}") { open += byte == "{" ? 1 : -1 }
        scanner.offset += 1
      }
    }
  }

  /// Where statements are lines, a quote ends with its line, unless a backslash continues that.
  private mutating func skipQuoted() {
    let quote = scanner.current
    scanner.offset += 1
    while let byte = scanner.current, !dialect.hasLines || !byte.isLineEnd {
      scanner.offset += 1
      if byte == quote { return }
      guard byte == "\\", let escaped = scanner.current else { continue }
      scanner.offset = escaped.isLineEnd ? text.nextLine(after: scanner.offset) : scanner.offset + 1
    }
  }

  /// Stops after the terminator, or at an opening brace.
  private mutating func wordsToTerminator() throws(DocumentError) -> [Token] {
    var words: [Token] = []
    while true {
      if scanner.current == "{" || scanner.take(word: dialect.terminator) { return words }
      guard !scanner.isAtEnd, scanner.current != "}" else { throw scanner.expected(.sign(dialect.terminator)) }
      words.append(try word())
      scanner.offset = scanner.text.skippingSpaceAndComments(from: scanner.offset)
    }
  }

  private mutating func word() throws(DocumentError) -> Token {
    let word: Token
    do {
      word = try reader.value(at: scanner.offset)
    } catch {
      // A condition's parenthesis may follow a quote, and is then a word of its own.
      guard error.cause == .textAfterQuote, text[error.offset] == ")" else {
        throw scanner.error(error.cause, at: error.offset)
      }
      word = text.token(scanner.offset..<error.offset)
    }
    scanner.offset = max(word.span.upperBound, scanner.offset + 1)
    return word
  }

  /// Stops after the last word of the line, or at an opening brace that ends it or is alone on the next.
  private mutating func wordsOfLine() -> [Token] {
    var words: [Token] = []
    while let byte = scanner.current, !byte.isLineEnd {
      let start = scanner.offset
      if endsLine(at: start, with: "{") || startsComment(at: start) { return words }
      if endsLine(at: start, with: "\\") {
        scanner.offset = text.skippingBlanks(from: text.nextLine(after: start))
        continue
      }
      let mayBeAssigned = words.isEmpty && !dialect.assignment.isEmpty
      if mayBeAssigned { scanner.skip(while: \.isBareKey) }
      if scanner.offset == start { skipWordOfLine() }
      words.append(wordOfLine(at: start..<scanner.offset))
      scanner.skip(while: \.isBlank)
      if mayBeAssigned, scanner.take(word: "+=") || scanner.take("=") { scanner.skip(while: \.isBlank) }
    }
    let next = text.skippingSpace(from: scanner.offset)
    if endsLine(at: next, with: "{") { scanner.offset = next }
    return words
  }

  private func wordOfLine(at span: Range<Int>) -> Token {
    if dialect.quoting != nil, let word = try? reader.value(at: span.lowerBound), word.span == span { return word }
    return Token(text: String(utf8: text.bytes[span].withoutQuotes("\"'")), span: span)
  }

  private mutating func skipWordOfLine() {
    while let byte = scanner.current, !byte.isSpace {
      if endsLine(at: scanner.offset, with: "\\") { return }
      if byte.isOne(of: "\"'") { skipQuoted() } else { scanner.offset += 1 }
    }
  }

  private func endsLine(at offset: Int, with sign: ASCII) -> Bool {
    guard text[offset] == sign else { return false }
    guard sign == "{" else { return text[offset + 1]?.isLineEnd != false }
    return text.isBlankLine(at: offset + 1) || startsComment(at: text.skippingBlanks(from: offset + 1))
  }

  /// Where statements are lines, only some readers allow one behind them.
  private func startsComment(at offset: Int) -> Bool { dialect.quoting?.comments.contains(text[offset]) == true }
}
