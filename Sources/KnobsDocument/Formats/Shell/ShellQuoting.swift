/// Writes a text as one word of a shell, in place of another.
///
/// Only what was live in the old word is live in the new one. Anywhere else a shell must not act on the text.
struct ShellQuoting {
  private let text: String
  private let old: String
  private var live: Set<ShellWord.Expansion> = []

  /// Outside an array, a pattern is only text.
  init(of text: String, like old: String, isInArray: Bool = false) throws(DocumentError) {
    self.text = text
    self.old = old
    let words = ShellWordScanner.words(in: old)
    for word in words { live.formUnion(word.live) }
    if !isInArray { live.remove(.pattern) }
    if live.contains(.dollar), old.contains("$(") { live.insert(.backticks) }
    if live.contains(.backticks) { live.insert(.dollar) }
    if live.contains(.dollar), words.contains(where: \.hidesExpansion), text.holds(anyOf: "$`") {
      throw DocumentError(.mixedExpansions(sign: "$"))
    }
  }

  /// The most fitting comes first.
  var all: [String] {
    let startsAtHome = text == "~" || text.hasPrefix("~/")
    guard startsAtHome, live.contains(.tilde) || live.contains(.dollar) else {
      return spellings(of: text, quote: old.first)
    }
    // In quotes a tilde is only text.
    return spellings(of: String(text.dropFirst(2)), quote: nil).map { text.prefix(2) + $0 }
  }

  /// Whether a shell would act on the text itself.
  var expands: Bool { pieces(of: text).contains(where: \.isLive) }

  private func spellings(of text: String, quote: Character?) -> [String] {
    let pieces = pieces(of: text)
    let escaped = pieces.map { $0.isLive ? $0.text : $0.text.backslashing("\"\\`$") }
    let inDouble = "\"" + escaped.joined() + "\""
    let canBeSingle = !text.holds(anyOf: "'") && !pieces.contains(where: \.isLive)
    let inSingle = canBeSingle ? ["'\(text)'"] : []
    let canBeBare = pieces.allSatisfy { $0.isLive || needsNoQuotes($0.text) }
    switch quote {
    case "'": return inSingle + [inDouble]
    case "\"": return [inDouble] + inSingle
    case _ where canBeBare: return [text, inDouble]
    default: return text.holds(anyOf: "\"\\`$") ? inSingle + [inDouble] : [inDouble]
    }
  }

  private func needsNoQuotes(_ text: String) -> Bool {
    text.utf8.allSatisfy { byte in
      if byte == "~" { return live.contains(.tilde) && self.text.utf8.first == "~" }
      if byte.isOne(of: "*?[]{}") { return live.contains(.pattern) }
      return byte.isDottedKey || byte >= 0x80 || byte.isOne(of: "/:,+@%=")
    }
  }

  /// The text, cut into what is to be expanded and what is not.
  private func pieces(of text: String) -> [(text: String, isLive: Bool)] {
    guard live.contains(.dollar) else { return [(text, false)] }
    let source = SourceText(text)
    var pieces: [(text: String, isLive: Bool)] = []
    var (start, offset) = (0, 0)
    while offset < source.count {
      var scanner = ShellWordScanner(scanner: Scanner(source, at: offset))
      var word = ShellWord(span: 0..<0)
      guard (try? scanner.takeExpansion(into: &word)) == true, word.live.isSubset(of: live) else {
        offset += 1
        continue
      }
      pieces += [(source.string(start..<offset), false), (word.text, true)]
      (start, offset) = (scanner.scanner.offset, scanner.scanner.offset)
    }
    return pieces + [(source.string(start..<source.count), false)]
  }
}
