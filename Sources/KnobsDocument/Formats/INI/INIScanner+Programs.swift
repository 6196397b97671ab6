/// Values as single programs read them. Each starts at the scanner's offset.
extension INIScanner {
  /// One quoted string is its content. Anything else is an expression, and stays as it is written.
  func phpValue() throws(DocumentError) -> Value {
    let start = scanner.offset
    var end = start
    var strings: [Range<Int>] = []
    while let byte = text[end], !byte.isLineEnd, byte != ";" {
      guard byte.isOne(of: "\"'") else {
        end += 1
        continue
      }
      guard let close = endOfPHPString(at: end) else {
        throw scanner.error(.unclosedValue, at: end)
      }
      strings.append(end..<close)
      end = close
    }
    let span = text.trimmed(start..<end)
    guard strings == [span] else { return raw(span) }
    let content = text.bytes[span].dropFirst().dropLast()
    guard text[start] == "\"" else {
      return Value(text: String(lenient: content), span: span)
    }
    return Value(text: content.unescaping { $0.isOne(of: "\"\\$") ? $0 : nil }, span: span)
  }

  private func endOfPHPString(at start: Int) -> Int? {
    let quote = text[start]
    var offset = start + 1
    while let byte = text[offset] {
      if byte == quote { return offset + 1 }
      // A backslash before the last quote of a line is the end of a Windows path.
      let endsPath = text[offset + 1] == quote && text[offset + 2]?.isLineEnd != false
      offset += quote == "\"" && byte == "\\" && !endsPath ? 2 : 1
    }
    return nil
  }

  func mysqlValue() -> Value {
    var end = scanner.offset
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
    let span = text.trimmed(scanner.offset..<end)
    let content = text.bytes[span].withoutQuotes("\"'").unescaping { letter in
      if letter == "s" { return 0x20 }
      return letter.isOne(of: "\"'\\") ? letter : letter.controlCharacter(among: "ntrb")
    }
    return Value(text: content, span: span)
  }

  func postgresValue() -> Value? {
    let start = scanner.offset
    guard text[start] == "'" else { return raw(upTo: "#") }
    var cursor = Scanner(text, at: start + 1)
    var bytes: [UInt8] = []
    while let byte = cursor.current, !byte.isLineEnd {
      cursor.offset += 1
      if byte == "'", !cursor.take("'") {
        return endingLine(Value(text: String(lenient: bytes), span: start..<cursor.offset))
      }
      bytes.append(byte == "\\" ? cursor.takeOctalOrLetter(among: "bfnrt") : byte)
    }
    return nil
  }

  /// Besides quotes without escapes, mpv has `%3%a"b`, where the number counts the bytes.
  func mpvValue() -> Value? {
    let start = scanner.offset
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
    return endingLine(Value(text: text.lenientString(content), span: start..<end))
  }

  /// A comment can start only after the last quote of the line.
  func dunstValue() -> Value {
    let line = scanner.offset..<text.lineEnd(at: scanner.offset)
    let lastQuote = line.last { text[$0] == "\"" } ?? line.lowerBound
    let end = text.skipping(from: lastQuote) { !$0.isLineEnd && !$0.isOne(of: "#;") }
    let span = text.trimmed(line.lowerBound..<end)
    return Value(text: String(lenient: text.bytes[span].withoutQuotes("\"")), span: span)
  }

  /// What is in double quotes, or else the first word. The rest of the line is ignored.
  func btopValue() -> Value? {
    let start = scanner.offset
    guard text[start] == "\"" else {
      let word = raw(upTo: " \t")
      return word.span.isEmpty ? nil : word
    }
    let close = text.skipping(from: start + 1) { $0 != "\"" && !$0.isLineEnd }
    guard text[close] == "\"" else { return nil }
    return Value(text: text.lenientString(start + 1..<close), span: start..<close + 1)
  }

  /// A backslash joins the next line, and of several blanks only the first counts.
  func sambaValue() -> Value {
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
    return Value(text: String(lenient: kept), span: span)
  }

  /// The rest of the line, up to the first of `marks`.
  private func raw(upTo marks: StaticString) -> Value {
    let end = text.skipping(from: scanner.offset) { !$0.isLineEnd && !$0.isOne(of: marks) }
    return raw(text.trimmed(scanner.offset..<end))
  }

  /// Nil if anything but a comment follows the value.
  private func endingLine(_ value: Value) -> Value? {
    let next = text.skippingBlanks(from: value.span.upperBound)
    return text.isBlankLine(at: next) || text[next] == "#" ? value : nil
  }
}
