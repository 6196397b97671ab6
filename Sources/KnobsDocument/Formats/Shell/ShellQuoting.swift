/// Writes a text as one word of a shell, in place of another.
///
/// Unless it is told which, only what the old word expanded is live in the new one.
struct ShellQuoting {
  private let text: ExpandableText
  private let old: String
  /// The expansions of the text that are live.
  private let live: Set<String>
  /// Whether a pattern is, as it can be only in an array.
  private let hasLivePatterns: Bool

  init(of text: String, like old: String, isInArray: Bool = false, expansion: Expansion?) throws(DocumentError) {
    self.text = ExpandableText(text)
    self.old = old
    let words = ShellWordScanner.words(in: old)
    if expansion == nil, self.text.isMixed(in: words) { throw DocumentError(.mixedExpansions(sign: "$")) }
    let isLive = expansion.map { $0 == .expanded } ?? self.text.onlyReuses(words)
    live = isLive ? self.text.expansions : []
    hasLivePatterns = isInArray && expansion != .literal && words.contains(where: \.hasPattern)
  }

  /// Whether the user has to say if the text is meant to be expanded.
  static func isAmbiguous(_ text: String, replacing old: String) -> Bool {
    let (new, words) = (ExpandableText(text), ShellWordScanner.words(in: old))
    return !new.onlyReuses(words) || new.isMixed(in: words)
  }

  /// The most fitting comes first.
  var all: [String] {
    guard live.contains("~") else { return spellings(of: text, quote: old.first) }
    // In quotes a tilde is only text.
    return spellings(of: ExpandableText(String(text.whole.dropFirst(text.home.count))), quote: nil).map {
      text.home + $0
    }
  }

  /// Whether a shell reads a word as this text, and expands just what it is meant to.
  func isSpelled(by word: ShellWord) -> Bool {
    word.text.hasSameBytes(as: text.whole) && Set(word.expansions) == live
  }

  private func spellings(of text: ExpandableText, quote: Character?) -> [String] {
    let pieces = live.isEmpty ? [(text.whole, false)] : text.pieces
    let escaped = pieces.map { $0.isExpansion ? $0.text : $0.text.backslashing("\"\\`$") }
    let inDouble = "\"" + escaped.joined() + "\""
    let canBeSingle = !text.whole.holds(anyOf: "'") && !pieces.contains(where: \.isExpansion)
    let inSingle = canBeSingle ? ["'\(text.whole)'"] : []
    let canBeBare = pieces.allSatisfy { $0.isExpansion || needsNoQuotes($0.text) }
    let hasExpansions = pieces.contains(where: \.isExpansion)
    switch quote {
    case "'": return inSingle + [inDouble]
    case "\"": return [inDouble] + inSingle
    // Where the old value gives no example, quotes keep a shell from splitting what it has expanded.
    case _ where canBeBare && !(hasExpansions && old.isEmpty): return [text.whole, inDouble]
    default: return text.whole.holds(anyOf: "\"\\`$") ? inSingle + [inDouble] : [inDouble]
    }
  }

  private func needsNoQuotes(_ text: String) -> Bool {
    text.utf8.allSatisfy { byte in
      if byte == "~" { return live.contains("~") }
      if byte.isOne(of: "*?[]{}") { return hasLivePatterns }
      return byte.isDottedKey || byte >= 0x80 || byte.isOne(of: "/:,+@%=")
    }
  }
}
