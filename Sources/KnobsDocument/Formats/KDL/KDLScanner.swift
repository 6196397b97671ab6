/// Reads the nodes of KDL 1. What a `/-` comments out is read too, and dropped.
struct KDLScanner {
  struct Element {
    let name: Token
    var arguments: [ScalarNode] = []
    var properties: [(name: String, value: ScalarNode)] = []
    var braces: Range<Int>?
    var children: [Element] = []

    /// The end of its last argument or property, or else of its name.
    var endOfHead: Int
    /// With its semicolon.
    var span: Range<Int>
  }

  private var scanner: Scanner

  init(_ text: SourceText) {
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  mutating func document() throws(DocumentError) -> [Element] {
    let nodes = try nodes(depth: 0)
    guard scanner.isAtEnd else { throw scanner.error(.strayBrace) }
    return nodes
  }

  /// Up to a closing brace, or the end of the text.
  private mutating func nodes(depth: Int) throws(DocumentError) -> [Element] {
    var nodes: [Element] = []
    while true {
      try skipLines()
      guard !scanner.isAtEnd, scanner.current != "}" else { return nodes }
      let isDropped = scanner.take(word: "/-")
      if isDropped { try skipLines() }
      let node = try node(depth: depth)
      if !isDropped { nodes.append(node) }
    }
  }

  private mutating func node(depth: Int) throws(DocumentError) -> Element {
    try scanner.countValue(atDepth: depth, levelsEach: 4)
    let start = scanner.offset
    try skipType()
    guard let name = try identifier() else { throw scanner.expected(.key) }
    var node = Element(name: name, endOfHead: scanner.offset, span: start..<scanner.offset)
    while true {
      try skipBlanks()
      if scanner.take(";") { node.span = start..<scanner.offset }
      let hasEnded = text[node.span.upperBound - 1] == ";" || text.has("//", at: scanner.offset)
      guard !hasEnded, let next = scanner.current, !next.isLineEnd, next != "}" else { return node }
      let isDropped = scanner.take(word: "/-")
      var dropped = Element(name: name, endOfHead: start, span: node.span)
      try skipBlanks()
      if isDropped { try readEntry(into: &dropped, depth: depth) } else { try readEntry(into: &node, depth: depth) }
      node.span = start..<scanner.offset
    }
  }

  private mutating func readEntry(into node: inout Element, depth: Int) throws(DocumentError) {
    let start = scanner.offset
    guard node.braces == nil else { throw scanner.expected(.endOfLine) }
    if scanner.take("{") {
      node.children = try nodes(depth: depth + 1)
      guard scanner.take("}") else { throw scanner.error(.unclosedBlock, at: start) }
      node.braces = start..<scanner.offset
      return
    }
    try scanner.countValue()
    if let name = try identifier(), scanner.take("=") {
      var value = try value()
      (value.keySpan, value.statement) = (name.span, start..<scanner.offset)
      node.properties.append((name.text, value))
    } else {
      scanner.offset = start
      var value = try value()
      value.statement = start..<scanner.offset
      node.arguments.append(value)
    }
    node.endOfHead = scanner.offset
  }

  private mutating func value() throws(DocumentError) -> ScalarNode {
    try skipType()
    let start = scanner.offset
    if let string = try string() { return ScalarNode(.string(string), span: start..<scanner.offset) }
    let word = scanner.takeText(while: \.isInKDLWord)
    guard !word.isEmpty else { throw scanner.expected(.value) }
    let value = word == "null" ? .null : Bool(word).map(ConfigValue.bool) ?? Self.number(word).map(ConfigValue.number)
    guard let value else {
      throw scanner.error(word.hasPrefix("#") ? .isKDL2 : .unquotedText(word: word), at: start)
    }
    return ScalarNode(value, span: start..<scanner.offset)
  }

  private static func number(_ word: String) -> ConfigNumber? {
    let unsigned = word.utf8.first?.isOne(of: "+-") == true ? String(word.dropFirst()) : word
    guard unsigned.utf8.first?.isDigit == true else { return nil }
    let radix = NumberStyle.radix(of: unsigned)
    guard radix != 10 else { return ConfigNumber(decimal: word.filter { $0 != "_" }) }
    let magnitude = Int128(unsigned.dropFirst(2).filter { $0 != "_" && $0 != "-" }, radix: radix)
    return magnitude.map { ConfigNumber(word.hasPrefix("-") ? -$0 : $0) }
  }

  private mutating func identifier() throws(DocumentError) -> Token? {
    let start = scanner.offset
    if let string = try string() { return Token(text: string, span: start..<scanner.offset) }
    let word = text.token(scanner.skip(while: \.isInKDLWord))
    return word.text.isBareInKDL ? word : nil
  }

  /// Nil if none starts here.
  private mutating func string() throws(DocumentError) -> String? {
    let start = scanner.offset
    if scanner.current == "r", case let quote = text.skipping(from: start + 1, while: { $0 == "#" }),
      text[quote] == "\""
    {
      let close = "\"" + text.string(start + 1..<quote)
      guard let end = text.find(close, from: quote + 1) else { throw scanner.error(.unclosedString) }
      scanner.offset = end + close.utf8.count
      return text.string(quote + 1..<end)
    }
    guard scanner.take("\"") else { return nil }
    var string = ""
    while true {
      string += scanner.takeText { $0 != "\"" && $0 != "\\" }
      if scanner.take("\"") { return string }
      guard scanner.take("\\") else { throw scanner.error(.unclosedString, at: start) }
      string += try escape()
    }
  }

  private mutating func escape() throws(DocumentError) -> String {
    if let short = scanner.take("/") ? "/" : scanner.takeShortEscape() { return short }
    guard scanner.take(word: "u{") else { throw scanner.expected(.escape) }
    let code = UInt32(scanner.takeText(while: \.isHexDigit), radix: 16)
    guard let scalar = code.flatMap(Unicode.Scalar.init), scanner.take("}") else {
      throw scanner.error(.badUnicodeEscape)
    }
    return String(scalar)
  }

  private mutating func skipType() throws(DocumentError) {
    guard scanner.take("(") else { return }
    guard try identifier() != nil, scanner.take(")") else { throw scanner.expected(.sign(")")) }
  }

  /// All that may stand between two nodes.
  private mutating func skipLines() throws(DocumentError) {
    repeat {
      try skipBlanks()
      if text.has("//", at: scanner.offset) { scanner.skip { !$0.isLineEnd } }
    } while !scanner.skip(while: \.isLineEnd).isEmpty
  }

  /// All that may stand between two entries: blanks, comments in `/* */`, and a backslash that continues the line.
  private mutating func skipBlanks() throws(DocumentError) {
    while true {
      scanner.skip(while: \.isBlank)
      if text.has("/*", at: scanner.offset) {
        try scanner.skipNestingComment()
      } else if scanner.current == "\\",
        let end = text.endOfLine(pastCommentsFrom: scanner.offset + 1, marks: ["//", "/*"])
      {
        scanner.offset = text.nextLine(after: end)
      } else if !scanner.take(word: "\u{A0}") {
        return
      }
    }
  }

}

extension UInt8 {
  fileprivate var isInKDLWord: Bool { self > 0x20 && !isOne(of: "\\/(){}<>;[]=,\"") }
}

extension String {
  /// Whether it can be a name without quotes.
  var isBareInKDL: Bool {
    let first = utf8.drop { $0.isOne(of: "+-") }.first
    return !isEmpty && utf8.allSatisfy(\.isInKDLWord) && first?.isDigit != true
      && !["true", "false", "null"].contains(self)
  }
}
