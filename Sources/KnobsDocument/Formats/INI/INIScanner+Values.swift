extension INIScanner {
  struct Value {
    var text: String
    var span: Range<Int>
  }

  /// Reads a value, from right after its separator. Nil if the dialect's reader would not take it.
  mutating func value(ofKey key: Range<Int>) throws(DocumentError) -> Value? {
    let afterSeparator = scanner.offset
    scanner.skip(while: \.isBlank)
    let start = scanner.offset
    let read: Value? =
      switch dialect.values {
      case .optionallyQuoted: quoted() ?? bare(continuing: key.lowerBound)
      case .git: try gitValue()
      case .escaped: escaped()
      case .literal: bare(continuing: key.lowerBound)
      case .dotenv: try dotenvValue()
      case .php: try phpValue()
      case .mysql: mysqlValue()
      case .postgres: postgresValue()
      case .mpv: mpvValue()
      case .dunst: dunstValue()
      case .samba: sambaValue()
      case .btop: btopValue()
      case .ssh: sshValue(of: text.string(key))
      }
    guard var value = read else { return nil }
    // An empty value leaves the last blank to the comment behind it.
    if value.span.isEmpty, isComment(at: start), start > afterSeparator {
      value.span = start - 1..<start - 1
    }
    scanner.offset = max(value.span.upperBound, afterSeparator)
    return value
  }

  private func isTrailingComment(at offset: Int) -> Bool {
    guard dialect.hasTrailingComments, isComment(at: offset) else { return false }
    return text[offset - 1]?.isBlank == true && text[offset + 1]?.isBlank == true
  }

  /// The text from `start` to the end of its line or to a comment, without blanks at its end.
  private func restOfLine(from start: Int) -> Range<Int> {
    var end = text.endOfLineOrMark(from: start)
    while text[end]?.isLineEnd == false, !isTrailingComment(at: end) {
      end = text.endOfLineOrMark(from: end + 1)
    }
    return text.trimmed(start..<end)
  }

  private func quoted() -> Value? {
    let start = scanner.offset
    guard let quote = scanner.current, quote == "\"" || quote == "'" else {
      return nil
    }
    let close = text.skipping(from: start + 1) { $0 != quote && !$0.isLineEnd }
    guard text[close] == quote else { return nil }
    let next = text.skippingBlanks(from: close + 1)
    guard text.isBlankLine(at: next) || isTrailingComment(at: next) else {
      return nil
    }
    return Value(text: text.lenientString(start + 1..<close), span: start..<close + 1)
  }

  private func bare(continuing key: Int) -> Value {
    let span = restOfLine(from: scanner.offset)
    let firstLine = raw(span)
    let indent = key - text.lineStart(at: key)
    return switch dialect.continuation {
    case .none: firstLine
    case .backslash: continuedByBackslashes(firstLine)
    case .indented: continuedByIndent(firstLine, beyond: indent)
    case .python: continuedAsInPython(firstLine, beyond: indent)
    }
  }

  func raw(_ span: Range<Int>) -> Value {
    Value(text: text.lenientString(span), span: span)
  }

  /// The starts of the lines under the one that `offset` is in.
  private func lines(below offset: Int) -> some Sequence<Int> {
    let text = text
    let starts = sequence(first: text.nextLine(after: offset), next: text.nextLine)
    return starts.lazy.prefix { $0 < text.count }
  }

  private func continuedByBackslashes(_ firstLine: Value) -> Value {
    var value = firstLine
    for line in lines(below: firstLine.span.upperBound) {
      let backslashes = value.text.utf8.reversed().prefix { $0 == "\\" }
      guard !backslashes.count.isMultiple(of: 2) else { break }
      let first = text.skippingBlanks(from: line)
      if isComment(at: first) { continue }
      let next = restOfLine(from: first)
      guard !next.isEmpty else { break }
      value.text.unicodeScalars.removeLast()
      value.text += " " + text.lenientString(line..<next.upperBound)
      value.span = value.span.lowerBound..<next.upperBound
    }
    return value
  }

  private func continuedByIndent(_ firstLine: Value, beyond keyIndent: Int) -> Value {
    var value = firstLine
    for line in lines(below: firstLine.span.upperBound) {
      let first = text.skippingBlanks(from: line)
      guard first - line > keyIndent,
        !text.isBlankLine(at: line),
        text[first] != "["
      else { break }
      if isComment(at: first) { continue }
      let next = restOfLine(from: first)
      // Files that indent their keys are common too, so a line with "=" continues only a value that starts below.
      if !firstLine.span.isEmpty, text.bytes[next].contains(where: { $0 == "=" }) { break }
      value.text += "\n" + text.lenientString(next)
      value.span = value.span.lowerBound..<next.upperBound
    }
    return value
  }

  private func continuedAsInPython(_ firstLine: Value, beyond keyIndent: Int) -> Value {
    var value = firstLine
    var gap = "\n"
    for line in lines(below: firstLine.span.upperBound) {
      let first = text.skippingBlanks(from: line)
      if text.isBlankLine(at: line) {
        gap += "\n"
      } else if !isComment(at: first) {
        guard first - line > keyIndent else { break }
        let next = restOfLine(from: first)
        value.text += gap + text.lenientString(next)
        value.span = value.span.lowerBound..<next.upperBound
        gap = "\n"
      }
    }
    return value
  }

  private func escaped() -> Value {
    // As for GKeyFile, blanks at the end are part of the value.
    let span = scanner.offset..<text.lineEnd(at: scanner.offset)
    var bytes: [UInt8] = []
    var offset = span.lowerBound
    while offset < span.upperBound {
      if text[offset] == "\\", let escape = Self.keyFileEscape(text[offset + 1]) {
        bytes.append(escape.byte)
        offset += 2
      } else {
        bytes.append(text.bytes[offset])
        offset += 1
      }
    }
    return Value(text: String(lenient: bytes), span: span)
  }

  private static func keyFileEscape(_ letter: UInt8?) -> ASCII? {
    switch letter {
    case "s": " "
    case "n": "\n"
    case "t": "\t"
    case "r": "\r"
    case "\\": "\\"
    default: nil
    }
  }

  private mutating func gitValue() throws(DocumentError) -> Value {
    let start = scanner.offset
    var end = start
    var bytes: [UInt8] = []
    var blanks: [UInt8] = []
    var openQuote: Int?
    while let byte = scanner.current, !byte.isLineEnd {
      if openQuote == nil, isComment(at: scanner.offset) { break }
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
    return Value(text: String(lenient: bytes), span: start..<end)
  }

  private mutating func dotenvValue() throws(DocumentError) -> Value {
    let start = scanner.offset
    guard scanner.current == "\"" || scanner.current == "'" else {
      let end = text.lineEnd(at: start)
      let comment = (start..<end).first { text[$0] == "#" && text[$0 - 1]?.isBlank == true }
      return raw(text.trimmed(start..<(comment ?? end)))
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
    guard quote == nil else { throw scanner.error(.unclosedValue, at: start) }
    return Value(text: String(lenient: bytes), span: start..<scanner.offset)
  }
}

extension SourceText {
  fileprivate func endOfLineOrMark(from start: Int) -> Int {
    skipping(from: start) { !$0.isLineEnd && $0 != "#" && $0 != ";" }
  }
}
