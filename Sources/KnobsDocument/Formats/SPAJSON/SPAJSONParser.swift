/// Reads SPA-JSON: JSON in which quotes, commas and the outer braces are optional, `=` is a colon, and `#` starts a comment.
struct SPAJSONParser {
  private var scanner: Scanner
  private var warnings: [Node.Warning] = []

  init(_ text: SourceText) {
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  mutating func document() throws(DocumentError) -> Node {
    try text.requireUTF8()
    try skipSpace()
    var root = Node(.table, layout: .block, span: 0..<0)
    if scanner.current?.isOne(of: "{[") == true {
      root = try value(depth: 0)
    } else {
      try readMembers(into: root, depth: 0)
    }
    try skipSpace()
    guard scanner.isAtEnd else { throw scanner.expected(.endOfFile) }
    root.ownRareData.warnings = warnings
    return root
  }

  /// Up to a closing bracket or brace, or the end of the text. The statement of each has the comma behind it.
  private mutating func readMembers(into container: Node, depth: Int) throws(DocumentError) {
    while true {
      try skipSpace()
      guard scanner.current?.isOne(of: "}]") == false else { return }
      let start = scanner.offset
      let key = container.isTable ? try word(expecting: .key) : nil
      if key != nil { try skipSpace(and: ":=") }
      let node = try value(depth: depth + 1)
      if text[text.skippingBlanks(from: scanner.offset)] == "," {
        scanner.offset = text.skippingBlanks(from: scanner.offset) + 1
      }
      (node.keySpan, node.ownRareData.statements) = (key?.span, [start..<scanner.offset])
      if let key {
        container.addEntry(.node(node), for: key.text, warnings: &warnings)
      } else {
        container.append(.node(node))
      }
    }
  }

  private mutating func value(depth: Int) throws(DocumentError) -> Node {
    try scanner.countValue(atDepth: depth)
    let start = scanner.offset
    guard scanner.take("{") || scanner.take("[") else {
      let word = try word(expecting: .value)
      return Node(.scalar(text[start] == "\"" ? .string(word.text) : Self.meaning(of: word.text)), span: word.span)
    }
    let node = Node(text[start] == "{" ? .table : .list, span: start..<start)
    try readMembers(into: node, depth: depth)
    guard !scanner.isAtEnd else { throw scanner.error(.unclosedBlock, at: start) }
    guard scanner.take(node.isTable ? "}" : "]") else { throw scanner.expected(.sign(node.isTable ? "}" : "]")) }
    node.span = start..<scanner.offset
    return node
  }

  static func meaning(of word: String) -> ConfigValue {
    if word == "null" { return .null }
    return Bool(word).map(ConfigValue.bool) ?? ConfigNumber(decimal: word).flatMap {
      $0.leadingZeros == 0 ? .number($0) : nil
    } ?? .string(word)
  }

  private mutating func word(expecting wanted: ParseError.Expectation) throws(DocumentError) -> Token {
    let start = scanner.offset
    if scanner.current == "\"" { return Token(text: try scanner.jsonString(), span: start..<scanner.offset) }
    guard scanner.current?.isOne(of: "{[") == false, !scanner.skip(while: \.isInSPAWord).isEmpty else {
      throw scanner.expected(wanted)
    }
    return text.token(start..<scanner.offset)
  }

  private mutating func skipSpace(and signs: StaticString = "") throws(DocumentError) {
    repeat {
      try scanner.skipSpace(andComments: ["#"])
    } while !scanner.skip(while: { $0 == "," || $0.isOne(of: signs) }).isEmpty
  }
}

extension UInt8 {
  fileprivate var isInSPAWord: Bool { self > 0x20 && self < 0x7F && !isOne(of: "\"#:,=]}\\") }
}
