/// Reads hyprlang line by line, as its library does.
struct HyprlangScanner {
  enum Content {
    case assignment(key: Token, value: Token)
    case open(Token)
    case close
    case notUnderstood
  }

  struct Line {
    let content: Content
    /// Without its comment.
    let span: Range<Int>
    /// Whether it stands between `# hyprlang if` and `# hyprlang endif`.
    let isConditional: Bool
  }

  /// A byte that counts, and the bytes of the text that stand for it.
  private typealias Unit = (byte: UInt8, span: Range<Int>)

  private var scanner: Scanner
  private var conditions: Int = 0

  init(_ text: SourceText) {
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  /// Nil at the end of the text.
  mutating func next() throws(DocumentError) -> Line? {
    while true {
      scanner.skip(while: \.isSpace)
      guard !scanner.isAtEnd else { return nil }
      let units = joinedLine()
      if units.first?.byte == "#" { follow(comment: units.dropFirst()) }
      let kept = Self.trimmed(Self.withoutComment(units)[...])
      guard let span = Self.span(of: kept) else { continue }
      try scanner.countValue()
      return Line(content: content(of: kept), span: span, isConditional: conditions > 0)
    }
  }

  /// A backslash at the end of a line joins the next to it, and takes the blanks before it along. That holds in a comment too.
  private mutating func joinedLine() -> [Unit] {
    var units: [Unit] = []
    while true {
      units += scanner.skip { !$0.isLineEnd }.map { (text.bytes[$0], $0..<$0 + 1) }
      guard units.last?.byte == "\\", scanner.take("\n") else { return units }
      units.removeLast()
      while units.last?.byte.isBlank == true { units.removeLast() }
    }
  }

  private mutating func follow(comment: ArraySlice<Unit>) {
    let words = comment.map(\.byte).split(whereSeparator: \.isBlank).prefix(2).map { String(utf8: $0) }
    if words == ["hyprlang", "if"] { conditions += 1 }
    if words == ["hyprlang", "endif"] { conditions = max(0, conditions - 1) }
  }

  private func content(of line: ArraySlice<Unit>) -> Content {
    guard let equals = line.firstIndex(where: { $0.byte == "=" }) else {
      if line.count == 1, line.first?.byte == "}" { return .close }
      guard line.last?.byte == "{", !line.contains(where: { $0.byte == "}" }), let name = Self.token(line.dropLast())
      else { return .notUnderstood }
      return .open(name)
    }
    guard let key = Self.token(line[..<equals]), key.text.isHyprlangName else { return .notUnderstood }
    guard var value = Self.token(line[(equals + 1)...]) else {
      let end = line[equals].span.upperBound
      let place = text[end] == " " ? end + 1 : end
      return .assignment(key: key, value: Token(text: "", span: place..<place))
    }
    value.text = Self.unescaped(value.text)
    return .assignment(key: key, value: value)
  }

  /// `##` is a `#`, and the library then passes over the next byte without looking at it.
  private static func withoutComment(_ line: [Unit]) -> [Unit] {
    guard line.first?.byte != "#" else { return [] }
    var (kept, rest) = ([Unit](), line[...])
    while let unit = rest.popFirst() {
      guard unit.byte == "#" else {
        kept.append(unit)
        continue
      }
      guard let second = rest.popFirst(), second.byte == "#" else { break }
      kept.append((unit.byte, unit.span.lowerBound..<second.span.upperBound))
      if let next = rest.popFirst() { kept.append(next) }
    }
    return kept
  }

  /// A value with `{{`, which is arithmetic unless it is escaped, stays as it is written.
  private static func unescaped(_ value: String) -> String {
    guard value.holds(anyOf: "\\"), !value.holds(bytesOf: "{{") else { return value }
    var (bytes, rest) = ([UInt8](), Array(value.utf8)[...])
    while let byte = rest.popFirst() {
      bytes.append(byte == "\\" && rest.first?.isOne(of: "\\{}") == true ? rest.removeFirst() : byte)
    }
    return String(utf8: bytes)
  }

  private static func token(_ units: ArraySlice<Unit>) -> Token? {
    let inner = trimmed(units)
    return span(of: inner).map { Token(text: String(utf8: inner.map(\.byte)), span: $0) }
  }

  private static func trimmed(_ units: ArraySlice<Unit>) -> ArraySlice<Unit> {
    var inner = units.drop(while: \.byte.isBlank)
    while inner.last?.byte.isBlank == true { inner.removeLast() }
    return inner
  }

  private static func span(of units: ArraySlice<Unit>) -> Range<Int>? {
    guard let first = units.first, let last = units.last else { return nil }
    return first.span.lowerBound..<last.span.upperBound
  }
}

extension String {
  var isHyprlangName: Bool { isWord(with: "$.:[]") }

  /// The text as a value of hyprlang, if it can be one.
  var spelledInHyprlang: String {
    var (bytes, rest) = ([UInt8](), Array(utf8)[...])
    let hasEscapes = !holds(bytesOf: "{{")
    var followsEscape = false
    while let byte = rest.popFirst() {
      let isDoubled =
        byte == "#" ? !followsEscape : hasEscapes && byte == "\\" && rest.first?.isOne(of: "\\{}") == true
      bytes += isDoubled ? [byte, byte] : [byte]
      followsEscape = isDoubled && byte == "#"
    }
    return String(utf8: bytes)
  }
}
