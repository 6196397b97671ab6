extension INIScanner {
  typealias Value = (text: String, span: Range<Int>)

  /// Reads a value, from right after its separator.
  mutating func value(ofKeyAt key: Int) throws(DocumentError) -> Value {
    let afterSeparator = scanner.offset
    scanner.skip(while: \.isBlank)
    let start = scanner.offset
    var value: Value
    switch dialect.values {
    case .optionallyQuoted: value = quoted() ?? bare(continuing: key)
    case .git: value = try gitValue()
    case .escaped: value = escaped()
    case .literal: value = bare(continuing: key)
    case .shell: value = try shellValue()
    }
    // An empty value leaves the last blank to the comment behind it.
    if value.span.isEmpty, isComment(at: start), start > afterSeparator { value.span = start - 1..<start - 1 }
    scanner.offset = max(value.span.upperBound, afterSeparator)
    return value
  }

  private func isTrailingComment(at offset: Int) -> Bool {
    dialect.hasTrailingComments && isComment(at: offset) && text[offset - 1]?.isBlank == true
      && text[offset + 1]?.isBlank == true
  }

  /// The text from `start` to the end of its line or to a comment, without blanks at its end.
  private func restOfLine(from start: Int) -> Range<Int> {
    let end = text.lineEnd(at: start)
    return text.trimmed(start..<((start..<end).first(where: isTrailingComment) ?? end))
  }

  private func quoted() -> Value? {
    let start = scanner.offset
    guard let quote = scanner.current, quote == "\"" || quote == "'" else { return nil }
    let close = text.skipping(from: start + 1) { $0 != quote && !$0.isLineEnd }
    let next = text.skipping(from: min(close + 1, text.count), while: \.isBlank)
    guard text[close] == quote, text[next]?.isLineEnd ?? true || isTrailingComment(at: next) else { return nil }
    return (text.lenientString(start + 1..<close), start..<close + 1)
  }

  private func bare(continuing key: Int) -> Value {
    var piece = restOfLine(from: scanner.offset)
    let start = piece.lowerBound
    var result = text.lenientString(piece)
    let (keyIndent, startsEmpty) = (key - text.lineStart(at: key), piece.isEmpty)
    var line = text.nextLine(after: piece.upperBound)
    while dialect.continuation != .none, line < text.count {
      let first = text.skipping(from: line, while: \.isBlank)
      let next = restOfLine(from: first)
      defer { line = text.nextLine(after: line) }
      if dialect.continuation == .backslash {
        guard !result.utf8.reversed().prefix(while: { $0 == "\\" }).count.isMultiple(of: 2) else { break }
        if isComment(at: first) { continue }
        guard !next.isEmpty else { break }
        result.unicodeScalars.removeLast()
        result += " " + text.lenientString(line..<next.upperBound)
      } else {
        // Files that indent their keys are common too, so a line with "=" continues only a value that starts below.
        guard first - line > keyIndent, !text.isBlankLine(at: line), text[first] != "[" else { break }
        if isComment(at: first) { continue }
        guard startsEmpty || !text.bytes[next].contains(where: { $0 == "=" }) else { break }
        result += "\n" + text.lenientString(next)
      }
      piece = next
    }
    return (result, start..<piece.upperBound)
  }

  private func escaped() -> Value {
    // As for GKeyFile, blanks at the end are part of the value.
    let span = scanner.offset..<text.lineEnd(at: scanner.offset)
    let escapes: [(ASCII, ASCII)] = [("s", " "), ("n", "\n"), ("t", "\t"), ("r", "\r"), ("\\", "\\")]
    var (bytes, offset): ([UInt8], Int) = ([], span.lowerBound)
    while offset < span.upperBound {
      let escape = text[offset] == "\\" ? escapes.first { text[offset + 1] == $0.0 } : nil
      bytes.append(escape?.1.byte ?? text.bytes[offset])
      offset += escape == nil ? 1 : 2
    }
    return (String(lenient: bytes), span)
  }

  private mutating func gitValue() throws(DocumentError) -> Value {
    let start = scanner.offset
    var (bytes, blanks, end): ([UInt8], [UInt8], Int) = ([], [], start)
    var openQuote: Int?
    while let byte = scanner.current, !byte.isLineEnd, openQuote != nil || !isComment(at: scanner.offset) {
      scanner.offset += 1
      if byte.isBlank, openQuote == nil {
        if !bytes.isEmpty { blanks.append(byte) }
        continue
      }
      bytes += blanks
      blanks = []
      if byte == "\"" {
        openQuote = openQuote == nil ? scanner.offset - 1 : nil
      } else if byte != "\\" {
        bytes.append(byte)
      } else if scanner.current?.isLineEnd ?? true {
        scanner.offset = text.nextLine(after: scanner.offset)
      } else if scanner.current?.isOne(of: "ntb\"\\") == true, let escape = scanner.takeShortEscape() {
        bytes += escape.utf8
      } else {
        throw scanner.expected("n, t, b, \" or \\ after the backslash")
      }
      end = scanner.offset
    }
    if let openQuote { throw scanner.error("this quote is not closed on its line", at: openQuote) }
    return (String(lenient: bytes), start..<end)
  }

  private mutating func shellValue() throws(DocumentError) -> Value {
    let start = scanner.offset
    guard scanner.current == "\"" || scanner.current == "'" else {
      let end = text.lineEnd(at: start)
      let span = text.trimmed(start..<((start..<end).first { text[$0] == "#" && text[$0 - 1]?.isBlank == true } ?? end))
      return (text.lenientString(span), span)
    }
    // Quoted and bare pieces that touch are one word, as in 'it'\''s'.
    var bytes: [UInt8] = []
    var quote: UInt8?
    while let byte = scanner.current, quote != nil || !byte.isSpace {
      scanner.offset += 1
      if byte == quote || (quote == nil && byte.isOne(of: "\"'")) {
        quote = quote == nil ? byte : nil
      } else if byte == "\\", quote != "'", let next = scanner.current,
        next.isOne(of: "\"\\$`") || (quote == nil && !next.isLineEnd)
      {
        bytes.append(next)
        scanner.offset += 1
      } else if byte != "\r" || scanner.current != "\n" {
        bytes.append(byte)
      }
    }
    guard quote == nil else { throw scanner.error("this value has no closing quote", at: start) }
    return (String(lenient: bytes), start..<scanner.offset)
  }
}
