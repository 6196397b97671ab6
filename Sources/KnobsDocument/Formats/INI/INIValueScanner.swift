/// Reads the value of a line in any INI dialect: its quotes, its comment and the lines that continue it.
struct INIValueScanner {
  private let dialect: INIDialect
  private let text: SourceText
  private let reader: QuotedValueReader
  /// For a value that starts with a quote, where that is read in another way.
  private let wordReader: QuotedValueReader?

  init(_ text: SourceText, dialect: INIDialect) {
    self.text = text
    self.dialect = dialect
    reader = QuotedValueReader(dialect.values == .dotenv ? DotenvRules.restOfLine : dialect.quoting, in: text)
    wordReader = dialect.values == .dotenv ? QuotedValueReader(DotenvRules.shellWord, in: text) : nil
  }

  /// Nil if the dialect's reader would not take it.
  func value(ofKey key: Range<Int>, from afterSeparator: Int) throws(DocumentError) -> Token? {
    var start = dialect.isTight ? afterSeparator : text.skippingBlanks(from: afterSeparator)
    if dialect.continuation == .afterSeparator, let next = nextWord(from: start), !startsSetting(at: next) {
      start = next
    }
    do {
      guard var value = try value(ofKey: key, at: start) else { return nil }
      if value.span.isEmpty { value.span = placeOfEmptyValue(ofKey: key, in: afterSeparator..<start) }
      return value
    } catch {
      if dialect.isStrict { throw text.error(error.cause, at: error.offset) }
      return nil
    }
  }

  /// The next line, if that is the value of a key which stands alone.
  func valueBelow(key: Range<Int>) -> Token? {
    guard dialect.continuation == .valueBelow, let start = nextWord(from: key.upperBound),
      !text.has(dialect.names.start, at: start)
    else { return nil }
    return try? reader.value(at: start)
  }

  func unescaped(name: Range<Int>) -> String {
    (try? reader.decoding(name, as: dialect.quoting.bare)) ?? text.string(name)
  }

  /// Whether a value may go on beyond what the dialect takes it for. Such a value is never edited.
  func hasAmbiguousEnd(_ value: Range<Int>) -> Bool {
    switch dialect.continuation {
    case .openQuote: text[value.lowerBound] == "\"" && text.bytes[value].count { $0 == "\"" } == 1
    case .backslashBelow: text[text.skippingBlanks(from: text.nextLine(after: value.upperBound))] == "\\"
    default: dialect.values == .dotenv && DotenvRules.shellReadsOtherwise(value, in: text)
    }
  }

  private func value(ofKey key: Range<Int>, at start: Int) throws(QuotedValueReader.Failure) -> Token? {
    if dialect.values == .arguments { return try arguments(ofKey: dialect.names.folded(text.string(key)), at: start) }
    if let wordReader, text[start]?.isOne(of: "\"'") == true { return try wordReader.value(at: start) }
    let firstLine = try reader.value(at: start)
    guard firstLine.span.isEmpty || !reader.isQuoted(firstLine) else { return firstLine }
    var indent: Int { key.lowerBound - text.lineStart(at: key.lowerBound) }
    return switch dialect.continuation {
    case .backslash: continuedByBackslashes(firstLine)
    case .indented: continuedByIndent(firstLine, beyond: indent)
    case .deeper: continuedByDeeperLines(firstLine, beyond: indent)
    default: firstLine
    }
  }

  /// One word is read without its quotes. Several stay as they are written.
  private func arguments(ofKey key: String, at start: Int) throws(QuotedValueReader.Failure) -> Token? {
    var words: [Token] = []
    var offset = start
    while !text.isBlankLine(at: offset), !dialect.quoting.startsComment(at: offset, in: text) {
      let word = try reader.value(at: offset)
      guard !word.span.isEmpty else { return nil }
      words.append(word)
      offset = text.skippingBlanks(from: word.span.upperBound)
    }
    guard let first = words.first, let last = words.last else { return nil }
    if key.isAmong(dialect.takeLine) { return text.token(text.trimmed(start..<text.lineEnd(at: start))) }
    let isOne = words.count == 1 && (first.text.isEmpty || !key.isAmong(dialect.takeSeveral))
    return isOne ? first : text.token(start..<last.span.upperBound)
  }

  /// A new value touches the separator if the key does, and leaves a blank to the comment behind it.
  private func placeOfEmptyValue(ofKey key: Range<Int>, in blanks: Range<Int>) -> Range<Int> {
    let isLast = text.isBlankLine(at: blanks.upperBound) && dialect.values != .dotenv
    let takesBlank = blanks.count > 1 && text[key.upperBound]?.isOne(of: " \t:") == true
    let place = isLast ? blanks.upperBound : blanks.lowerBound + (takesBlank ? 1 : 0)
    return place..<place
  }

  /// Past blanks, line ends and comments. Nil at the end of the text.
  private func nextWord(from offset: Int) -> Int? {
    var start = text.skippingSpace(from: offset)
    while isComment(at: start) { start = text.skippingSpace(from: text.lineEnd(at: start)) }
    return start < text.count ? start : nil
  }

  private func startsSetting(at offset: Int) -> Bool {
    let end = text.skipping(from: offset, while: \.isBareKey)
    return end > offset && dialect.separators.contains(text[text.skippingBlanks(from: end)])
  }

  private func isComment(at offset: Int) -> Bool { dialect.comments.contains(text[offset]) }

  private func restOfLine(from start: Int) -> Token {
    (try? reader.bareValue(at: start)) ?? text.token(start..<start)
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
      let next = restOfLine(from: first).span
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
      let next = restOfLine(from: first).span
      // Files that indent their keys are common too, so a line with "=" continues only a value that starts below.
      if !firstLine.span.isEmpty, text.bytes[next].contains(where: { $0 == "=" }) { break }
      value.text += "\n" + text.string(next)
      value.span = value.span.lowerBound..<next.upperBound
    }
    return value
  }

  private func continuedByDeeperLines(_ firstLine: Token, beyond keyIndent: Int) -> Token {
    var value = firstLine
    var gap = "\n"
    for line in lines(below: firstLine.span.upperBound) {
      let first = text.skippingBlanks(from: line)
      if text.isBlankLine(at: line) {
        gap += "\n"
      } else if !isComment(at: first) {
        guard first - line > keyIndent else { break }
        let next = restOfLine(from: first)
        value.text += gap + next.text
        value.span = value.span.lowerBound..<next.span.upperBound
        gap = "\n"
      }
    }
    return value
  }
}
