import KnobsDocument

/// Finds where the spelling of a scalar ends, with none of the code under test.
struct Token {
  let bytes: [UInt8]
  let start: Int
  let format: ConfigFormat

  /// `value` tells where a bare value ends, since only its reader knows whether a `#` or a `,` is part of it.
  func end(of value: ConfigValue) -> Int {
    if let text = value.string, !text.isEmpty, has(text, at: start) { return start + text.utf8.count }
    for quote in ["\"\"\"", "'''"] where format == .toml && has(quote, at: start) { return end(ofQuote: quote) }
    for quote in ["\"", "'"] where has(quote, at: start) { return end(ofQuote: quote) }
    if format == .yaml, has("|", at: start) || has(">", at: start) { return endOfBlock }
    if let text = value.string { return end(ofWords: text) }
    return bytes[start...].firstIndex { " \t\r\n,]}#/".utf8.contains($0) } ?? bytes.count
  }

  private func has(_ text: String, at offset: Int) -> Bool { bytes[offset...].starts(with: text.utf8) }

  private func end(ofQuote quote: String) -> Int {
    var offset = start + quote.count
    while offset < bytes.count {
      let isEscape = quote.hasPrefix("\"") ? has("\\", at: offset) : format == .yaml && has("''", at: offset)
      // Quotes just before the closing three are part of the text.
      let isClosing = has(quote, at: offset) && !(quote.count == 3 && has(quote, at: offset + 1))
      if !isEscape, isClosing { return offset + quote.count }
      offset += isEscape ? 2 : 1
    }
    return bytes.count
  }

  /// A block goes on to its last line that is indented as deep as its first.
  private var endOfBlock: Int {
    let lines = bytes[start...].split(separator: 10).dropFirst().filter { $0.contains { $0 > 32 } }
    let depth = lines.first?.prefix { $0 == 32 }.count ?? 0
    let last = lines.prefix { $0.prefix { $0 == 32 }.count >= depth }.last ?? []
    return last.endIndex - (last.last == 13 ? 1 : 0)
  }

  /// A bare text over several lines has its words, with blanks, quotes and marks of continuation among them.
  private func end(ofWords text: String) -> Int {
    let end = text.utf8.filter { $0 > 32 }.reduce(start) { offset, byte in
      let next = bytes[offset...].firstIndex { $0 == byte || ($0 > 32 && !#"\""#.utf8.contains($0)) }
      return next.map { bytes[$0] == byte ? $0 + 1 : offset } ?? offset
    }
    return has("\"", at: end) ? end + 1 : end
  }
}
