/// Reads the words of a shell file, with their quotes, escapes and expansions.
struct ShellWordScanner {
  private static let depthLimit: Int = 64

  var scanner: Scanner
  /// How many expansions lie around it.
  var depth: Int = 0

  private var text: SourceText { scanner.text }

  /// The words of a piece of text, as far as it can be read.
  static func words(in source: String) -> [ShellWord] {
    var reader = ShellWordScanner(scanner: Scanner(SourceText(source)))
    var words: [ShellWord] = []
    while !reader.scanner.isAtEnd, let word = try? reader.word() {
      if word.span.isEmpty { reader.scanner.offset += 1 } else { words.append(word) }
    }
    return words
  }

  /// Reads a word, which is empty at a blank or an operator.
  mutating func word() throws(DocumentError) -> ShellWord {
    let start = scanner.offset
    var word = ShellWord(span: start..<start)
    while let byte = scanner.current, !byte.isSpace, !byte.isOne(of: ";&|<>()") || startsGlobFlags {
      if startsGlobFlags {
        word.bytes += text.bytes[scanner.skip { $0 != ")" }] + [0x29]
        scanner.offset += 1
        continue
      }
      if try takeExpansion(into: &word) { continue }
      let mayBeHome = scanner.offset == start || text[scanner.offset - 1] == ":"
      scanner.offset += 1
      switch byte {
      case "'": try readSingleQuoted(into: &word, hasEscapes: false)
      case "\"": try readDoubleQuoted(into: &word)
      case "\\": readEscape(into: &word)
      case "$" where scanner.take("'"): try readSingleQuoted(into: &word, hasEscapes: true)
      case "$" where scanner.current == "\"": continue
      default:
        if byte == "~", mayBeHome { word.expansions.append("~") }
        if byte.isOne(of: "*?[{") { word.hasPattern = true }
        word.bytes.append(byte)
      }
    }
    word.span = start..<scanner.offset
    return word
  }

  /// Whether zsh's `(#qN)` or the like stands here, whose `#` starts no comment.
  var startsGlobFlags: Bool {
    guard text.has("(#", at: scanner.offset) else { return false }
    return text[text.skipping(from: scanner.offset + 2) { $0 != ")" && $0 != "(" && !$0.isSpace }] == ")"
  }

  /// Reads a variable or a substitution, if one starts here.
  mutating func takeExpansion(into word: inout ShellWord) throws(DocumentError) -> Bool {
    let start = scanner.offset
    guard startsExpansion(at: start) else { return false }
    depth += 1
    defer { depth -= 1 }
    guard depth < Self.depthLimit else { throw scanner.error(.tooDeep) }
    if scanner.take("`") {
      try skip(to: "`", from: start)
    } else if scanner.take(word: "$((") {
      try skipArithmetic(from: start)
    } else if scanner.take(word: "$(") {
      scanner.offset = try ShellScanner.endOfSubshell(at: scanner.offset, in: text, depth: depth)
      guard scanner.take(")") else { throw scanner.error(.unclosedBlock, at: start) }
    } else if scanner.take(word: "${") {
      try skip(to: "}", from: start)
    } else {
      scanner.offset += 2
      if text[start + 1].map({ $0.isLetter || $0 == "_" }) == true { scanner.skip(while: \.isInVariableName) }
    }
    word.bytes += text.bytes[start..<scanner.offset]
    word.expansions.append(expansion(at: start..<scanner.offset))
    return true
  }

  private func expansion(at span: Range<Int>) -> String {
    let name = text.bytes[span].dropFirst(2).dropLast()
    return text.has("${", at: span.lowerBound) && name.allSatisfy(\.isInVariableName)
      ? "$" + String(utf8: name) : text.string(span)
  }

  /// Skips to the end of `((…))`, from inside its two opening parentheses.
  mutating func skipArithmetic(from start: Int) throws(DocumentError) {
    var open = 2
    while open > 0 {
      guard let byte = scanner.current else { throw scanner.error(.unclosedBlock, at: start) }
      if byte.isOne(of: "()") { open += byte == "(" ? 1 : -1 }
      scanner.offset += 1
    }
  }

  private func startsExpansion(at offset: Int) -> Bool {
    guard text[offset] == "$", let next = text[offset + 1] else { return text[offset] == "`" }
    return next.isBareKey || next.isOne(of: "{(@*#?$!")
  }

  private mutating func skip(to closer: ASCII, from start: Int) throws(DocumentError) {
    var inner = ShellWord(span: start..<start)
    while !scanner.take(closer) {
      guard let byte = scanner.current else { throw scanner.error(.unclosedBlock, at: start) }
      if closer == "}", try takeExpansion(into: &inner) { continue }
      scanner.offset = min(text.count, scanner.offset + (byte == "\\" ? 2 : 1))
      if closer == "}", byte == "\"" { try readDoubleQuoted(into: &inner) }
    }
  }

  private mutating func readEscape(into word: inout ShellWord) {
    guard let next = scanner.current else { return }
    guard !next.isLineEnd else {
      scanner.offset = text.nextLine(after: scanner.offset)
      return
    }
    takeLiteralByte(into: &word)
  }

  private mutating func readSingleQuoted(into word: inout ShellWord, hasEscapes: Bool) throws(DocumentError) {
    let start = scanner.offset - 1
    while !scanner.take("'") {
      guard !scanner.isAtEnd else { throw scanner.error(.unclosedValue, at: start) }
      if hasEscapes, scanner.take("\\") {
        word.bytes.append(takeCEscape())
      } else {
        takeLiteralByte(into: &word)
      }
    }
  }

  private mutating func takeCEscape() -> UInt8 {
    if scanner.take("x") {
      let digits = text.bytes[scanner.offset...].prefix(2).prefix(while: \.isHexDigit)
      scanner.offset += digits.count
      return UInt8(String(utf8: digits), radix: 16) ?? 0x78
    }
    let isKnown = scanner.current?.isOne(of: "abefnrtv\\'\"?01234567") == true
    return isKnown ? scanner.takeOctalOrLetter(among: "abefnrtv") : 0x5C
  }

  private mutating func readDoubleQuoted(into word: inout ShellWord) throws(DocumentError) {
    let start = scanner.offset - 1
    while !scanner.take("\"") {
      guard !scanner.isAtEnd else { throw scanner.error(.unclosedValue, at: start) }
      if try takeExpansion(into: &word) { continue }
      if scanner.current == "\\", text[scanner.offset + 1]?.isOne(of: "\"\\$`\n\r") == true {
        scanner.offset += 1
        readEscape(into: &word)
      } else {
        takeLiteralByte(into: &word)
      }
    }
  }

  private mutating func takeLiteralByte(into word: inout ShellWord) {
    if startsExpansion(at: scanner.offset) { word.hidesExpansion = true }
    if !text.has("\r\n", at: scanner.offset) {
      word.bytes.append(text.bytes[scanner.offset])
    }
    scanner.offset += 1
  }
}
