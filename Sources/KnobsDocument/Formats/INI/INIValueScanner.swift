/// Reads the value of a line in any INI dialect: its quotes, its comment and the lines that continue it.
struct INIValueScanner {
  private let dialect: INIDialect
  private let text: SourceText

  init(_ text: SourceText, dialect: INIDialect) {
    self.text = text
    self.dialect = dialect
  }

  /// Nil if the dialect's reader would not take it.
  func value(ofKey key: Range<Int>, from afterSeparator: Int) throws(DocumentError) -> Token? {
    let start = text.skippingBlanks(from: afterSeparator)
    let program = INIProgramValueScanner(text: text, start: start)
    let read: Token? =
      switch dialect.values {
      case .optionallyQuoted: quoted(at: start) ?? bare(at: start, continuing: key.lowerBound)
      case .literal: bare(at: start, continuing: key.lowerBound)
      case .git: try program.gitValue()
      case .escaped: program.keyFileValue()
      case .dotenv: try program.dotenvValue()
      case .php: try program.phpValue()
      case .mysql: program.mysqlValue()
      case .postgres: program.postgresValue()
      case .mpv: program.mpvValue()
      case .dunst: program.dunstValue()
      case .samba: program.sambaValue()
      case .btop: program.btopValue()
      case .ssh: SSHKeywords.value(of: text.string(key), at: start, in: text)
      }
    guard var value = read else { return nil }
    // An empty value leaves the last blank to the comment behind it.
    if value.span.isEmpty, isComment(at: start), start > afterSeparator {
      value.span = start - 1..<start - 1
    }
    return value
  }

  private func isComment(at offset: Int) -> Bool { dialect.startsComment(text[offset]) }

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

  private func quoted(at start: Int) -> Token? {
    guard let quote = text[start], quote == "\"" || quote == "'" else { return nil }
    let close = text.skipping(from: start + 1) { $0 != quote && !$0.isLineEnd }
    guard text[close] == quote else { return nil }
    let next = text.skippingBlanks(from: close + 1)
    guard text.isBlankLine(at: next) || isTrailingComment(at: next) else { return nil }
    return Token(text: text.string(start + 1..<close), span: start..<close + 1)
  }

  private func bare(at start: Int, continuing key: Int) -> Token {
    let span = restOfLine(from: start)
    let firstLine = text.token(span)
    let indent = key - text.lineStart(at: key)
    return switch dialect.continuation {
    case .none: firstLine
    case .backslash: continuedByBackslashes(firstLine)
    case .indented: continuedByIndent(firstLine, beyond: indent)
    case .python: continuedAsInPython(firstLine, beyond: indent)
    }
  }

  /// The starts of the lines under the one that `offset` is in.
  private func lines(below offset: Int) -> some Sequence<Int> {
    let text = text
    let starts = sequence(first: text.nextLine(after: offset), next: text.nextLine)
    return starts.lazy.prefix { $0 < text.count }
  }

  private func continuedByBackslashes(_ firstLine: Token) -> Token {
    var value = firstLine
    for line in lines(below: firstLine.span.upperBound) {
      let backslashes = value.text.utf8.reversed().prefix { $0 == "\\" }
      guard !backslashes.count.isMultiple(of: 2) else { break }
      let first = text.skippingBlanks(from: line)
      if isComment(at: first) { continue }
      let next = restOfLine(from: first)
      guard !next.isEmpty else { break }
      value.text.unicodeScalars.removeLast()
      value.text += " " + text.string(line..<next.upperBound)
      value.span = value.span.lowerBound..<next.upperBound
    }
    return value
  }

  private func continuedByIndent(_ firstLine: Token, beyond keyIndent: Int) -> Token {
    var value = firstLine
    for line in lines(below: firstLine.span.upperBound) {
      let first = text.skippingBlanks(from: line)
      guard first - line > keyIndent, !text.isBlankLine(at: line), text[first] != "[" else { break }
      if isComment(at: first) { continue }
      let next = restOfLine(from: first)
      // Files that indent their keys are common too, so a line with "=" continues only a value that starts below.
      if !firstLine.span.isEmpty, text.bytes[next].contains(where: { $0 == "=" }) { break }
      value.text += "\n" + text.string(next)
      value.span = value.span.lowerBound..<next.upperBound
    }
    return value
  }

  private func continuedAsInPython(_ firstLine: Token, beyond keyIndent: Int) -> Token {
    var value = firstLine
    var gap = "\n"
    for line in lines(below: firstLine.span.upperBound) {
      let first = text.skippingBlanks(from: line)
      if text.isBlankLine(at: line) {
        gap += "\n"
      } else if !isComment(at: first) {
        guard first - line > keyIndent else { break }
        let next = restOfLine(from: first)
        value.text += gap + text.string(next)
        value.span = value.span.lowerBound..<next.upperBound
        gap = "\n"
      }
    }
    return value
  }
}

extension SourceText {
  fileprivate func endOfLineOrMark(from start: Int) -> Int {
    skipping(from: start) { !$0.isLineEnd && $0 != "#" && $0 != ";" }
  }
}
