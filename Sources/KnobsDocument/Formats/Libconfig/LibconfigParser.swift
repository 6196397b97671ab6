/// Reads libconfig: groups in braces, arrays in brackets and lists in parentheses.
struct LibconfigParser {
  static let commentMarks: [String] = ["#", "//", "/*"]
  private static let include: String = "@include"

  private var scanner: Scanner
  private let allowsOverrides: Bool
  private var warnings: [Node.Warning] = []
  private(set) var includes: [PlacedLine] = []

  init(_ text: SourceText, allowsOverrides: Bool) {
    self.allowsOverrides = allowsOverrides
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  mutating func document() throws(DocumentError) -> Node {
    let root = Node(.table, layout: .block, span: 0..<0)
    try readSettings(into: root, depth: 0)
    guard scanner.isAtEnd else { throw scanner.error(.strayBrace) }
    root.ownRareData.otherCommands = includes.map { $0.offset..<text.lineEnd(at: $0.offset) }
    root.ownRareData.warnings = warnings
    return root
  }

  /// Up to a closing brace, or the end of the text.
  private mutating func readSettings(into group: Node, depth: Int) throws(DocumentError) {
    while true {
      try skipSpace(depth: depth)
      guard !scanner.isAtEnd, scanner.current != "}" else { return }
      guard scanner.current?.isLetter == true || scanner.current == "*" else { throw scanner.expected(.key) }
      let key = text.token(scanner.skip { $0.isBareKey || $0 == "*" })
      if !allowsOverrides, let earlier = group[key.text] {
        throw scanner.error(
          .redefinition(ConfigPath([.key(key.text)]), line: text.line(of: earlier)), at: key.span.lowerBound)
      }
      try skipSpace(depth: depth + 1)
      guard scanner.take("=") || scanner.take(":") else { throw scanner.expected(.equalsAfterKey) }
      try skipSpace(depth: depth + 1)
      let node = try value(depth: depth + 1)
      var end = scanner.offset
      try skipSpace(depth: depth)
      if scanner.take(";") || scanner.take(",") { end = scanner.offset }
      (node.keySpan, node.ownRareData.statements) = (key.span, [key.span.lowerBound..<end])
      group.addEntry(.node(node), for: key.text, warnings: &warnings)
    }
  }

  private mutating func value(depth: Int) throws(DocumentError) -> Node {
    try scanner.countValue(atDepth: depth)
    let start = scanner.offset
    let node: Node
    if scanner.take("{") {
      node = Node(.table, span: start..<start)
      try readSettings(into: node, depth: depth)
      guard scanner.take("}") else { throw scanner.error(.unclosedBlock, at: start) }
    } else if scanner.take("[") || scanner.take("(") {
      node = Node(.list, span: start..<start)
      try readItems(into: node, isArray: text[start] == "[", depth: depth)
    } else {
      node = Node(.scalar(try scalar()), span: start..<start)
    }
    node.span = start..<scanner.offset
    return node
  }

  private mutating func readItems(into list: Node, isArray: Bool, depth: Int) throws(DocumentError) {
    let close: ASCII = isArray ? "]" : ")"
    try skipSpace(depth: depth)
    while !scanner.take(close) {
      let item = try value(depth: depth + 1)
      let first = list.childCount == 0 ? item : list.child(at: 0)
      guard !isArray || (item.scalar != nil && item.scalar?.type == first.scalar?.type) else {
        throw scanner.error(.mixedArray, at: item.span.lowerBound)
      }
      list.append(.node(item))
      try skipSpace(depth: depth)
      guard scanner.take(",") || scanner.current == close else { throw scanner.expected(.commaOr(isArray ? "]" : ")")) }
      try skipSpace(depth: depth)
    }
  }

  private mutating func scalar() throws(DocumentError) -> ConfigValue {
    guard scanner.current != "\"" else { return .string(try strings()) }
    let start = scanner.offset
    let word = scanner.takeText { $0.isBareKey || $0.isOne(of: "+.") }
    guard !word.isEmpty else { throw scanner.expected(.value) }
    if let flag = Bool(word.lowercased()) { return .bool(flag) }
    let digits = String(word.lowercased().prefix { $0 != "l" })
    let radix = NumberStyle.radix(of: digits)
    let number =
      radix == 10 ? ConfigNumber(decimal: digits) : UInt64(digits.dropFirst(2), radix: radix).map(ConfigNumber.init)
    guard let number, ["", "L", "LL"].contains(word.dropFirst(digits.count)) else {
      throw scanner.error(.unquotedText(word: word), at: start)
    }
    return .number(number)
  }

  /// Strings that follow each other are one.
  private mutating func strings() throws(DocumentError) -> String {
    var (bytes, ahead) = ([UInt8](), scanner)
    while ahead.current == "\"" {
      scanner.offset = ahead.offset
      bytes += try string()
      ahead = scanner
      try ahead.skipSpace(andComments: Self.commentMarks)
    }
    return String(utf8: bytes)
  }

  private mutating func string() throws(DocumentError) -> [UInt8] {
    let start = scanner.offset
    scanner.offset += 1
    var bytes: [UInt8] = []
    while !scanner.take("\"") {
      guard let byte = scanner.current else { throw scanner.error(.unclosedString, at: start) }
      let hasEscape = byte == "\\" && text[scanner.offset + 1] != nil
      let escape = hasEscape ? Escape(at: scanner.offset, in: text, style: QuoteStyle(escapes: "\"\\fnrtx")) : nil
      bytes += escape?.meaning ?? [byte]
      scanner.offset = escape?.end ?? scanner.offset + 1
    }
    return bytes
  }

  /// An include may stand on any line. Only one at the top brings in whole settings.
  private mutating func skipSpace(depth: Int) throws(DocumentError) {
    try scanner.skipSpace(andComments: Self.commentMarks)
    while case let start = scanner.offset, scanner.take(word: Self.include) {
      scanner.skip(while: \.isBlank)
      guard scanner.current == "\"" else { throw scanner.expected(.sign("\"")) }
      let path = String(utf8: try string())
      includes.append(PlacedLine(.command(depth == 0 ? [Self.include, path] : []), at: start))
      try scanner.skipSpace(andComments: Self.commentMarks)
    }
  }
}
