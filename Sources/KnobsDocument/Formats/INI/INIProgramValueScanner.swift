/// Reads the value that begins at `start` as one program does.
struct INIProgramValueScanner {
  let text: SourceText
  let start: Int

  /// As for GKeyFile, blanks at the end are part of the value.
  func keyFileValue() -> Token {
    let span = start..<text.lineEnd(at: start)
    return Token(
      text: text.bytes[span].unescaping { $0 == "s" ? 0x20 : $0 == "\\" ? $0 : $0.controlCharacter(among: "ntr") },
      span: span)
  }

  func gitValue() throws(DocumentError) -> Token {
    var scanner = Scanner(text, at: start)
    var end = start
    var bytes: [UInt8] = []
    var blanks: [UInt8] = []
    var openQuote: Int?
    while let byte = scanner.current, !byte.isLineEnd {
      if openQuote == nil, byte.isOne(of: "#;") { break }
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
        throw scanner.expected(.gitEscape)
      }
      end = scanner.offset
    }
    if let openQuote { throw scanner.error(.unclosedQuote, at: openQuote) }
    return Token(text: String(utf8: bytes), span: start..<end)
  }

  func dotenvValue() throws(DocumentError) -> Token {
    var scanner = Scanner(text, at: start)
    guard scanner.current == "\"" || scanner.current == "'" else {
      let end = text.lineEnd(at: start)
      let comment = (start..<end).first { text[$0] == "#" && text[$0 - 1]?.isBlank == true }
      return text.token(text.trimmed(start..<(comment ?? end)))
    }
    let bytes = scanner.takeQuotedWord(spanningLines: true) { next, quote in
      quote != "'" && (next.isOne(of: "\"\\$`") || (quote == nil && !next.isLineEnd))
    }
    guard let bytes else { throw scanner.error(.unclosedValue, at: start) }
    return Token(text: String(utf8: bytes), span: start..<scanner.offset)
  }

  /// One quoted string is its content. Anything else is an expression, and stays as it is written.
  func phpValue() throws(DocumentError) -> Token {
    var end = start
    var strings: [Range<Int>] = []
    while let byte = text[end], !byte.isLineEnd, byte != ";" {
      guard byte.isOne(of: "\"'") else {
        end += 1
        continue
      }
      guard let close = endOfPHPString(at: end) else { throw text.error(.unclosedValue, at: end) }
      strings.append(end..<close)
      end = close
    }
    let span = text.trimmed(start..<end)
    guard strings == [span] else { return text.token(span) }
    let content = text.bytes[span].dropFirst().dropLast()
    guard text[start] == "\"" else { return Token(text: String(utf8: content), span: span) }
    return Token(text: content.unescaping { $0.isOne(of: "\"\\$") ? $0 : nil }, span: span)
  }

  private func endOfPHPString(at opening: Int) -> Int? {
    let quote = text[opening]
    var offset = opening + 1
    while let byte = text[offset] {
      if byte == quote { return offset + 1 }
      // A backslash before the last quote of a line is the end of a Windows path.
      let endsPath = text[offset + 1] == quote && text[offset + 2]?.isLineEnd != false
      offset += quote == "\"" && byte == "\\" && !endsPath ? 2 : 1
    }
    return nil
  }

  func mysqlValue() -> Token {
    var end = start
    var quote: UInt8?
    while let byte = text[end], !byte.isLineEnd, byte != "#" || quote != nil {
      if byte == quote {
        quote = nil
      } else if quote == nil, byte.isOne(of: "\"'") {
        quote = byte
      } else if quote != nil, byte == "\\", text[end + 1]?.isLineEnd == false {
        end += 1
      }
      end += 1
    }
    let span = text.trimmed(start..<end)
    let content = text.bytes[span].withoutQuotes("\"'").unescaping { letter in
      if letter == "s" { return 0x20 }
      return letter.isOne(of: "\"'\\") ? letter : letter.controlCharacter(among: "ntrb")
    }
    return Token(text: content, span: span)
  }

  func postgresValue() -> Token? {
    guard text[start] == "'" else { return raw(upTo: "#") }
    var cursor = Scanner(text, at: start + 1)
    var bytes: [UInt8] = []
    while let byte = cursor.current, !byte.isLineEnd {
      cursor.offset += 1
      if byte == "'", !cursor.take("'") {
        return endingLine(Token(text: String(utf8: bytes), span: start..<cursor.offset))
      }
      bytes.append(byte == "\\" ? cursor.takeOctalOrLetter(among: "bfnrt") : byte)
    }
    return nil
  }

  /// Besides quotes without escapes, mpv has `%3%a"b`, where the number counts the bytes.
  func mpvValue() -> Token? {
    var content: Range<Int>
    var end: Int
    if let quote = text[start], quote.isOne(of: "\"'") {
      content = start + 1..<text.skipping(from: start + 1) { $0 != quote && !$0.isLineEnd }
      guard text[content.upperBound] == quote else { return nil }
      end = content.upperBound + 1
    } else if text[start] == "%" {
      let digits = start + 1..<text.skipping(from: start + 1, while: \.isDigit)
      guard let count = Int(text.string(digits)), text[digits.upperBound] == "%",
        count < text.lineEnd(at: start) - digits.upperBound
      else { return nil }
      end = digits.upperBound + 1 + count
      content = digits.upperBound + 1..<end
    } else {
      return raw(upTo: "#")
    }
    return endingLine(Token(text: text.string(content), span: start..<end))
  }

  /// A comment can start only after the last quote of the line.
  func dunstValue() -> Token {
    let line = start..<text.lineEnd(at: start)
    let lastQuote = line.last { text[$0] == "\"" } ?? line.lowerBound
    let end = text.skipping(from: lastQuote) { !$0.isLineEnd && !$0.isOne(of: "#;") }
    let span = text.trimmed(line.lowerBound..<end)
    return Token(text: String(utf8: text.bytes[span].withoutQuotes("\"")), span: span)
  }

  /// What is in double quotes, or else the first word. The rest of the line is ignored.
  func btopValue() -> Token? {
    guard text[start] == "\"" else {
      let word = raw(upTo: " \t")
      return word.span.isEmpty ? nil : word
    }
    let close = text.skipping(from: start + 1) { $0 != "\"" && !$0.isLineEnd }
    guard text[close] == "\"" else { return nil }
    return Token(text: text.string(start + 1..<close), span: start..<close + 1)
  }

  /// A backslash joins the next line, and of several blanks only the first counts.
  func sambaValue() -> Token {
    var span = raw(upTo: "").span
    var bytes = Array(text.bytes[span])
    while bytes.last == "\\", text.nextLine(after: span.upperBound) < text.count {
      let next = text.nextLine(after: span.upperBound)
      let end = text.trimmed(next..<text.lineEnd(at: next)).upperBound
      bytes = bytes.dropLast() + text.bytes[next..<end]
      span = span.lowerBound..<end
    }
    var kept: [UInt8] = []
    for byte in bytes where !byte.isBlank || kept.last?.isBlank == false {
      kept.append(byte)
    }
    if kept.last?.isBlank == true { kept.removeLast() }
    return Token(text: String(utf8: kept), span: span)
  }

  /// The rest of the line, up to the first of `marks`.
  private func raw(upTo marks: StaticString) -> Token {
    let end = text.skipping(from: start) { !$0.isLineEnd && !$0.isOne(of: marks) }
    return text.token(text.trimmed(start..<end))
  }

  /// Nil if anything but a comment follows the value.
  private func endingLine(_ value: Token) -> Token? {
    let next = text.skippingBlanks(from: value.span.upperBound)
    return text.isBlankLine(at: next) || text[next] == "#" ? value : nil
  }
}
