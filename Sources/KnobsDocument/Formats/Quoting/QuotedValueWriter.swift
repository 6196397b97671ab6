import KnobsGLib
import KnobsText

/// The ways in which a ``Quoting`` might write a text in place of another. The caller takes the first that reads back.
struct QuotedValueWriter {
  private let quoting: Quoting
  private let text: String
  private let old: String

  /// Whether the reader is to expand what it can in the text.
  private var isLive: Bool = false

  /// `old` is the spelling that is replaced.
  init(_ quoting: Quoting, writing text: String, like old: String) throws(DocumentError) {
    self.quoting = quoting
    self.text = text
    self.old = old
    guard let first = quoting.expansion?.first(in: text) else { return }
    if let chosen = quoting.chosenExpansion {
      isLive = chosen == .expanded
      return
    }
    let (live, all) = (expansionCount(in: old, liveOnly: true), expansionCount(in: old, liveOnly: false))
    guard live == 0 || live >= all else { throw DocumentError(.mixedExpansions(sign: String(first[0].prefix(1)))) }
    isLive = live > 0 || (quoting.expandsNewText && all == 0)
  }

  /// The quotes of the old value come first, then none, and then those that need the fewest escapes.
  var spellings: [String] {
    if quoting.verbatim?.isFound(in: text) == true { return [text] }
    let habit = oldQuote.map(spellings) ?? []
    let quoted = quoting.quotes.filter { !$0.isOnlyKept }.flatMap(spellings).sorted { $0.utf8.count < $1.utf8.count }
    let wanted = isLive ? quoting.expansion?.all(in: text).count ?? 0 : 0
    return (habit + spellings(in: quoting.bare) + quoted).filter { expansionCount(in: $0, liveOnly: true) == wanted }
  }

  private var oldQuote: QuoteStyle? {
    let reader = QuotedValueReader(quoting, in: SourceText(old))
    return (try? reader.value(at: 0)).map(reader.isQuoted) == true ? quoting.quote(startingWith: old.utf8.first) : nil
  }

  private func spellings(in style: QuoteStyle) -> [String] {
    guard style.exceptions?.isFound(in: text) != true else { return [] }
    let mark = style.mark.characters.first ?? ""
    guard !style.isCounted else { return ["\(mark)\(text.utf8.count)\(mark)\(text)"] }
    let plain = mark + escaped(in: style, atEdges: false) + mark
    return mark.isEmpty ? [plain, escaped(in: style, atEdges: true)].uniqued() : [plain]
  }

  private func expansionCount(in spelling: String, liveOnly: Bool) -> Int {
    guard let expansion = quoting.expansion else { return 0 }
    var reader = QuotedValueReader(quoting, in: SourceText(spelling))
    reader.masksLiterals = liveOnly
    var (count, offset) = (0, 0)
    while offset < reader.text.count, let line = try? reader.value(at: reader.text.skippingBlanks(from: offset)) {
      count += expansion.all(in: line.text).count
      offset = reader.text.nextLine(after: line.span.upperBound)
    }
    return count
  }

  private func escaped(in style: QuoteStyle, atEdges: Bool) -> String {
    var expansions = (quoting.expansion?.all(in: text) ?? []).map(\.bytes)[...]
    var escaper = Escaper(style: style, isASCII: quoting.isASCII)
    let marked = Set(style.escaped?.all(in: text).map(\.bytes.lowerBound) ?? [])
    var offset = 0
    for scalar in text.unicodeScalars {
      let end = offset + UTF8.width(scalar)
      while expansions.first.map({ $0.upperBound <= offset }) == true { expansions.removeFirst() }
      let isEdge = atEdges && (offset == 0 || (end == text.utf8.count && scalar == " "))
      let startsExpansion = expansions.first?.lowerBound == offset
      if isLive, startsExpansion {
        escaper.appendAsItIs(scalar)
      } else {
        let mayStartComment = scalar.isASCII && style.mark.isEmpty && quoting.comments.contains(UInt8(scalar.value))
        let hasOwnEscape = (mayStartComment && style.escapes.contains(UInt8(scalar.value))) || marked.contains(offset)
        escaper.append(scalar, isSpecial: isEdge || hasOwnEscape || (startsExpansion && !style.isLiteral))
      }
      offset = end
    }
    let first = text.utf8.first
    let isDoubled = style.doubledAtStart.contains(first) && text.utf8.dropFirst().first == first
    return (isDoubled ? String(text.prefix(1)) : "") + escaper.result
  }
}

/// Writes characters in one style, each with the escape that it needs.
struct Escaper {
  private static let letters: [Unicode.Scalar: ASCII] = ["\n": "n", "\r": "r", "\t": "t", "\u{C}": "f"]

  let style: QuoteStyle
  let isASCII: Bool
  private(set) var result: String = ""

  /// Whether a hexadecimal digit would lengthen the escape before it.
  private var endsInOpenNumber: Bool = false

  init(style: QuoteStyle, isASCII: Bool) {
    self.style = style
    self.isASCII = isASCII
  }

  mutating func appendAsItIs(_ scalar: Unicode.Scalar) {
    result.unicodeScalars.append(scalar)
    endsInOpenNumber = false
  }

  /// A character that `isSpecial` in its place is escaped if the style can do that.
  mutating func append(_ scalar: Unicode.Scalar, isSpecial: Bool) {
    let byte = scalar.isASCII ? UInt8(scalar.value) : nil
    if (byte == nil && isASCII) || (endsInOpenNumber && byte?.isHexDigit == true) { return appendNumber(scalar) }
    let needsEscape = isSpecial || scalar == "\\" || style.mark.contains(byte)
    if style.doubled.contains(byte) {
      appendAsItIs(scalar)
      appendAsItIs(scalar)
    } else if let letter = Self.letters[scalar] ?? (isSpecial && scalar == " " ? "s" : nil), style.escapes.has(letter) {
      result += "\\"
      appendAsItIs(Unicode.Scalar(letter.byte))
    } else {
      if needsEscape, let byte, canEscape(byte) { result += "\\" }
      appendAsItIs(scalar)
    }
  }

  private func canEscape(_ byte: UInt8) -> Bool {
    !byte.isLetter && !byte.isDigit && (style.escapes.contains(byte) || style.otherEscapes == .literal)
  }

  private mutating func appendNumber(_ scalar: Unicode.Scalar) {
    endsInOpenNumber = style.escapes.has("X")
    guard endsInOpenNumber || !style.escapes.has("0") else {
      result += String(scalar).utf8.map { "\\" + String($0, radix: 8) }.joined()
      return
    }
    for unit in scalar.utf16 {
      let digits = String(unit, radix: 16)
      result += endsInOpenNumber ? "\\x" + digits : "\\u" + digits.zeroPadded(to: 4)
    }
  }
}
