/// Reads one value, or one word of it, by a ``Quoting``.
struct QuotedValueReader {
  /// Why the reader would not take a value, and where.
  struct Failure: Error {
    let cause: ParseError
    let offset: Int
  }

  /// What one pass over bare and quoted pieces has found.
  private struct Pass {
    var bytes: [UInt8] = []
    var end: Int

    /// Where the first quoted piece ends, and how many of the bytes are no trailing blanks.
    var endOfFirstQuote: Int?
    var significantCount: Int = 0
  }

  let quoting: Quoting
  let text: SourceText

  /// Has `_` stand for all that is escaped or in literal quotes, so that only what is live remains.
  var masksLiterals: Bool = false

  /// The characters at which a run of plain text ends.
  private let signs: ByteSet

  init(_ quoting: Quoting, in text: SourceText) {
    self.quoting = quoting
    self.text = text
    let marks = (quoting.quotes + [quoting.bare]).map { $0.mark.union($0.doubled).union($0.doubledAtStart) }
    let blanks: ByteSet = quoting.blanks == .end || quoting.blanks == .collapsed ? " \t" : ""
    signs = (marks + [quoting.comments, quoting.terminators, quoting.beforeBraces, blanks]).reduce("\\\r\n") {
      $0.union($1)
    }
  }

  func value(at start: Int) throws(Failure) -> Token {
    if let plain = plainValue(at: start) { return plain }
    let token = try decodedValue(at: start)
    guard let verbatim = quoting.verbatim, case let written = text.token(token.span) else { return token }
    return verbatim.isFound(in: written.text) ? written : token
  }

  /// The same, but no quote is special.
  func bareValue(at start: Int) throws(Failure) -> Token {
    token(of: try pieces(from: start, hasQuotes: false), from: start)
  }

  func isQuoted(_ value: Token) -> Bool {
    quoting.quote(startingWith: text[value.span.lowerBound]) != nil && value.text != text.string(value.span)
  }

  /// The text of a range in one style, in which no quote or comment is special.
  func decoding(_ range: Range<Int>, as style: QuoteStyle) throws(Failure) -> String {
    var pass = Pass(end: range.lowerBound)
    while pass.end < range.upperBound { try takeCharacter(in: style, into: &pass, from: range) }
    return String(utf8: pass.bytes)
  }

  /// Most values have nothing to decode.
  private func plainValue(at start: Int) -> Token? {
    let end = text.skipping(from: start) { !signs.contains($0) }
    guard text[end]?.isLineEnd != false else { return nil }
    return text.token(withoutTrailingBlanks(start..<end))
  }

  private func decodedValue(at start: Int) throws(Failure) -> Token {
    switch quoting.placement {
    case .anywhere:
      return token(of: try pieces(from: start, hasQuotes: true), from: start)
    case .start:
      if let value = try quoted(at: start) { return value }
      return try bareValue(at: start)
    case .optional:
      if let value = try? quoted(at: start) { return value }
      return try bareValue(at: start)
    case .line:
      let whole = try unquoting(text.token(withoutTrailingBlanks(start..<text.lineEnd(at: start))))
      return isQuoted(whole) ? whole : try bareValue(at: start)
    case .whole:
      let pass = try pieces(from: start, hasQuotes: true)
      let value = token(of: pass, from: start)
      let isOneString = quoting.quote(startingWith: text[start]) != nil && pass.endOfFirstQuote == value.span.upperBound
      return isOneString || masksLiterals ? value : text.token(value.span)
    case .ends:
      return try unquoting(bareValue(at: start))
    case .outermost:
      let end = (try? pieces(from: start, hasQuotes: true).end) ?? text.lineEnd(at: start)
      let span = withoutTrailingBlanks(start..<end)
      return try unquoting(Token(text: decoding(span, as: quoting.bare), span: span))
    case .last:
      let isQuoted = quoting.blanks != .end || quoting.quote(startingWith: text[start]) != nil
      let rest = start..<(isQuoted ? text.lineEnd(at: start) : start)
      let lastQuote = rest.last { quoting.quote(startingWith: text[$0]) != nil }
      let end = try pieces(from: lastQuote ?? start, hasQuotes: false).end
      return try unquoting(text.token(withoutTrailingBlanks(start..<end)))
    }
  }

  private func token(of pass: Pass, from start: Int) -> Token {
    guard quoting.blanks != .kept else { return Token(text: String(utf8: pass.bytes), span: start..<pass.end) }
    let blanks = pass.bytes.dropFirst(pass.significantCount).reversed().prefix(while: \.isBlank).count
    // An escaped blank at the end belongs to the value.
    let isEscaped = blanks == 0 && pass.bytes.last?.isBlank == true
    let span = isEscaped ? start..<pass.end : withoutTrailingBlanks(start..<pass.end)
    return Token(text: String(utf8: pass.bytes.dropLast(blanks)), span: span)
  }

  private func withoutTrailingBlanks(_ range: Range<Int>) -> Range<Int> {
    guard quoting.blanks != .kept else { return range }
    return range.lowerBound..<max(range.lowerBound, text.skippingBack(from: range.upperBound, while: \.isBlank))
  }

  /// The content of a value that has one quote at both ends. Any other is returned as it is.
  private func unquoting(_ value: Token) throws(Failure) -> Token {
    let (first, last) = (value.span.lowerBound, value.span.upperBound - 1)
    guard first < last, text[first] == text[last], let style = quoting.quote(startingWith: text[first]) else {
      return value
    }
    return Token(text: try decoding(first + 1..<last, as: style), span: value.span)
  }

  /// A string that is all of the value. Nil if no quote stands here.
  private func quoted(at start: Int) throws(Failure) -> Token? {
    guard let style = quoting.quote(startingWith: text[start]) else { return nil }
    var pass = Pass(end: start)
    try takeQuoted(style, into: &pass)
    let next = quoting.blanks == .end ? pass.end : text.skippingBlanks(from: pass.end)
    guard endsValue(at: next) else { throw Failure(cause: .textAfterQuote, offset: next) }
    return Token(text: String(utf8: pass.bytes), span: start..<pass.end)
  }

  private func endsValue(at offset: Int) -> Bool {
    guard let byte = text[offset], !byte.isLineEnd, !quoting.terminators.contains(byte) else { return true }
    return (byte.isBlank && quoting.blanks == .end) || quoting.startsComment(at: offset, in: text)
  }

  private func pieces(from start: Int, hasQuotes: Bool) throws(Failure) -> Pass {
    var pass = Pass(end: start)
    var openBraces = 0
    while let byte = text[pass.end] {
      let opensBraces = byte == "{" && pass.end > start && quoting.beforeBraces.contains(text[pass.end - 1])
      let closesBraces = byte == "}" && openBraces > 0
      guard opensBraces || closesBraces || !endsValue(at: pass.end) else { break }
      openBraces += opensBraces ? 1 : closesBraces ? -1 : 0
      if hasQuotes, let style = quoting.quote(startingWith: byte) {
        try takeQuoted(style, into: &pass)
      } else if byte.isBlank, quoting.blanks == .collapsed, pass.bytes.last?.isBlank != false {
        pass.end += 1
      } else {
        try takeCharacter(in: quoting.bare, into: &pass, from: start..<text.count)
      }
    }
    return pass
  }

  private func takeQuoted(_ style: QuoteStyle, into pass: inout Pass) throws(Failure) {
    let (open, mark) = (pass.end, text[pass.end])
    pass.end += 1
    if style.isCounted { return try takeCounted(into: &pass) }
    while text[pass.end] != mark || (style.doubled.contains(mark) && text[pass.end + 1] == mark) {
      guard let byte = text[pass.end], style.isMultiline || !byte.isLineEnd else {
        throw Failure(cause: style.isMultiline ? .unclosedValue : .unclosedQuote, offset: open)
      }
      try takeCharacter(in: style, into: &pass, from: open + 1..<text.count)
    }
    pass.end += 1
    pass.significantCount = pass.bytes.count
    pass.endOfFirstQuote = pass.endOfFirstQuote ?? pass.end
  }

  private func takeCounted(into pass: inout Pass) throws(Failure) {
    let digits = pass.end..<text.skipping(from: pass.end, while: \.isDigit)
    guard let count = Int(text.string(digits)), text[digits.upperBound] == text[pass.end - 1],
      count < text.lineEnd(at: pass.end) - digits.upperBound
    else { throw Failure(cause: .unclosedQuote, offset: pass.end - 1) }
    pass.end = digits.upperBound + 1 + count
    pass.bytes += text.bytes[digits.upperBound + 1..<pass.end]
  }

  /// Takes one byte of `range`, or an escape, or the joint of two lines.
  private func takeCharacter(in style: QuoteStyle, into pass: inout Pass, from range: Range<Int>) throws(Failure) {
    let (offset, byte) = (pass.end, text.bytes[pass.end])
    let next = offset + 1 < range.upperBound ? text[offset + 1] : nil
    let mayBeDoubled =
      style.doubled.contains(byte) || (offset == range.lowerBound && style.doubledAtStart.contains(byte))
    if mayBeDoubled, next == byte {
      append(Escape(meaning: [byte], end: offset + 2), to: &pass)
    } else if byte == "\\", let line = continuedLine(after: offset, in: style) {
      pass.end = line
    } else if byte == "\\", style.hasEscapes, next?.isLineEnd == false, !isFinalBackslash(at: offset, in: style) {
      guard let escape = Escape(at: offset, in: text, style: style) else {
        throw Failure(cause: .unknownEscape(allowed: style.escapes.characters), offset: offset + 1)
      }
      append(escape, to: &pass)
    } else {
      if byte != "\r" || next != "\n" { pass.bytes.append(masksLiterals && style.isLiteral ? 0x5F : byte) }
      pass.end += 1
    }
  }

  private func append(_ escape: Escape, to pass: inout Pass) {
    pass.bytes += masksLiterals ? [0x5F] : escape.meaning
    pass.end = escape.end
    pass.significantCount = pass.bytes.count
  }

  /// Where the value goes on, if this backslash joins the next line.
  private func continuedLine(after backslash: Int, in style: QuoteStyle) -> Int? {
    guard style.joins != .nothing else { return nil }
    let end = quoting.blanks == .collapsed ? text.skippingBlanks(from: backslash + 1) : backslash + 1
    guard text[end]?.isLineEnd != false else { return nil }
    if style.joins == .lineFeeds, text[end] == "\r" { return end + 1 }
    let line = text.nextLine(after: end)
    return style.joins == .linesWithoutIndent ? text.skippingBlanks(from: line) : line
  }

  private func isFinalBackslash(at offset: Int, in style: QuoteStyle) -> Bool {
    style.keepsFinalBackslash && style.mark.contains(text[offset + 1]) && text[offset + 2]?.isLineEnd != false
  }
}
