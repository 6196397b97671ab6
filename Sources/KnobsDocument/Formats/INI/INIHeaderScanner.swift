/// Reads a section's header, from its opening bracket.
struct INIHeaderScanner {
  var scanner: Scanner
  let dialect: INIDialect

  private var text: SourceText { scanner.text }

  /// Nil for a line that starts with a bracket and is an assignment all the same, as key maps have them.
  mutating func header() throws(DocumentError) -> INIScanner.Header? {
    switch dialect.sections {
    case .subsections: try headerWithSubsection()
    case .nested: try nestedHeader()
    default: try flatHeader()
    }
  }

  private func flatHeader() throws(DocumentError) -> INIScanner.Header? {
    let start = scanner.offset
    let end = text.lineEnd(at: start)
    // A name may have brackets in it, as in [*.[ch]].
    let close = (start..<end).first { offset in
      guard text[offset] == "]" else { return false }
      let next = text.skippingBlanks(from: offset + 1)
      return next == end || text[next] == "#" || text[next] == ";"
    }
    guard let close else {
      // Passing over a broken header would put its keys into the section above.
      if text.bytes[start..<end].contains(where: { $0 == "=" }) { return nil }
      throw scanner.error(.unclosedHeader, at: end)
    }
    return INIScanner.Header(parts: [text.string(text.trimmed(start + 1..<close))], span: start..<close + 1)
  }

  private mutating func headerWithSubsection() throws(DocumentError) -> INIScanner.Header {
    let start = scanner.offset
    scanner.offset += 1
    let name = scanner.takeText { $0.isLetter || $0.isDigit || $0.isOne(of: "-.") }
    var parts = name.split(separator: ".", maxSplits: 1).map(String.init)
    guard !parts.isEmpty else { throw scanner.expected(.sectionName) }
    if !scanner.skip(while: \.isBlank).isEmpty, scanner.take("\"") {
      var bytes: [UInt8] = []
      while !scanner.take("\"") {
        _ = scanner.take("\\")
        guard let byte = scanner.current, !byte.isLineEnd else { throw scanner.expected(.closingQuote) }
        bytes.append(byte)
        scanner.offset += 1
      }
      parts = [name, String(utf8: bytes)]
    }
    guard scanner.take("]") else { throw scanner.expected(.bracketAfterSectionName) }
    return INIScanner.Header(parts: parts, span: start..<scanner.offset)
  }

  private mutating func nestedHeader() throws(DocumentError) -> INIScanner.Header {
    let start = scanner.offset
    let names = INIValueScanner(text, dialect: dialect)
    var parts: [String] = []
    while scanner.take("[") {
      let name = scanner.skip { $0 != "]" && !$0.isLineEnd }
      guard scanner.take("]") else { throw scanner.error(.unclosedHeader) }
      guard parts.count < dialect.sectionDepth else { throw scanner.error(.tooDeep) }
      parts.append(dialect.names.hasEscapes ? names.unescaped(name: name) : text.string(name))
    }
    let isLocked = dialect.names.lockOption.map { parts.last == "$" + $0 } ?? false
    return INIScanner.Header(parts: parts.dropLast(isLocked ? 1 : 0), span: start..<scanner.offset, isLocked: isLocked)
  }
}
