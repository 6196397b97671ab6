/// Reads rasi. A block is a table with its selectors for a name, and blocks of one name are one table.
struct RasiParser {
  static let commentMarks: [String] = ["//", "/*"]
  /// The block that has the program's options, and the statement that drops all other blocks above it.
  static let configuration: String = "configuration"
  static let theme: String = "@theme"
  static let includes: [String] = ["@import", theme]

  private var scanner: Scanner
  private var warnings: [Node.Warning] = []

  init(_ text: SourceText) {
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  mutating func document() throws(DocumentError) -> Node {
    let root = Node(.table, layout: .block, span: 0..<0)
    try readStatements(into: root, depth: 0)
    guard scanner.isAtEnd else { throw scanner.error(.strayBrace) }
    root.ownRareData.warnings = warnings
    return root
  }

  /// Up to a closing brace, or the end of the text.
  private mutating func readStatements(into table: Node, depth: Int) throws(DocumentError) {
    while true {
      try skipSpace()
      guard !scanner.isAtEnd, scanner.current != "}" else { return }
      try scanner.countValue(atDepth: depth, levelsEach: 2)
      let start = scanner.offset
      if let name = Self.includes.first(where: { scanner.take(word: $0) }) {
        try readInclude(named: name, at: start, into: table)
      } else if depth > 0, case let key = scanner.skip(while: \.isBareKey), try takeColon(after: key) {
        try readProperty(key, into: table)
      } else {
        scanner.offset = start
        try readBlock(into: table, depth: depth)
      }
    }
  }

  private mutating func takeColon(after key: Range<Int>) throws(DocumentError) -> Bool {
    try skipSpace()
    return !key.isEmpty && scanner.take(":")
  }

  private mutating func readInclude(named name: String, at start: Int, into table: Node) throws(DocumentError) {
    let key = start..<scanner.offset
    scanner.skip(while: \.isBlank)
    guard let path = try string() else { throw scanner.expected(.sign("\"")) }
    var leaf = ScalarNode(.string(path.text), span: path.span, keySpan: key)
    leaf.statement = start..<scanner.offset
    table.addRepeatable(.leaf(leaf), for: name)
  }

  private mutating func readProperty(_ key: Range<Int>, into table: Node) throws(DocumentError) {
    try skipSpace()
    let start = scanner.offset
    let quoted = try string()
    var end = scanner.offset
    try skipSpace()
    while !scanner.take(";") {
      guard !scanner.isAtEnd, scanner.current != "}" else { throw scanner.expected(.sign(";")) }
      if try string() == nil { skipWord() }
      end = scanner.offset
      try skipSpace()
    }
    guard end > start else { throw scanner.error(.noValue, at: start) }
    let value = quoted?.span == start..<end ? quoted?.text : nil
    let node = Node(.scalar(.string(value ?? text.string(start..<end))), span: start..<end)
    (node.keySpan, node.ownRareData.statements) = (key, [key.lowerBound..<scanner.offset])
    // Before version 2, a string ran to the last such quote on its line.
    if value != nil, text.bytes[end..<text.lineEnd(at: end)].contains(text.bytes[start]) {
      node.ownRareData.hasAmbiguousEnd = true
    }
    let name = text.string(key)
    table.addEntry(.node(node), for: table[name]?.isTable == true ? "[\(name)]" : name, warnings: &warnings)
  }

  /// The braces of `${NAME}` close nothing.
  private mutating func skipWord() {
    guard scanner.take(word: "${") else {
      scanner.offset += 1
      return
    }
    scanner.skip(while: \.isBareKey)
    _ = scanner.take("}")
  }

  private mutating func readBlock(into outer: Node, depth: Int) throws(DocumentError) {
    let start = scanner.offset
    var (words, end) = ([String](), start)
    while scanner.current != "{" || words.isEmpty {
      let word = scanner.skip { !$0.isSpace && !$0.isOne(of: "{};/\"") }
      guard !word.isEmpty else { throw scanner.expected(words.isEmpty ? .key : .sign("{")) }
      words.append(text.string(word))
      end = word.upperBound
      try skipSpace()
    }
    let open = scanner.offset
    scanner.offset += 1
    let table = outer.innerTable(named: words.joined(separator: " "))
    try readStatements(into: table, depth: depth + 1)
    guard scanner.take("}") else { throw scanner.error(.unclosedBlock, at: open) }
    table.keySpan = start..<end
    table.addBlock(statement: start..<scanner.offset, braces: open..<scanner.offset)
  }

  /// Nil if none starts here. A quote ends it only where a value or an item can end.
  private mutating func string() throws(DocumentError) -> Token? {
    guard let quote = scanner.current, quote.isOne(of: "\"'") else { return nil }
    let start = scanner.offset
    scanner.offset += 1
    var bytes: [UInt8] = []
    while let byte = scanner.current, !byte.isLineEnd {
      scanner.offset += 1
      if byte == quote, endsValue { return Token(text: String(utf8: bytes), span: start..<scanner.offset) }
      bytes.append(byte == "\\" ? scanner.takeOctalOrLetter(among: "bfnrtv") : byte)
    }
    throw scanner.error(.unclosedString, at: start)
  }

  private var endsValue: Bool {
    let next = text.skippingBlanks(from: scanner.offset)
    return text[next]?.isOne(of: ";,)]\r\n") != false || text.mark(among: Self.commentMarks, at: next) != nil
  }

  private mutating func skipSpace() throws(DocumentError) {
    try scanner.skipSpace(andComments: ["//"])
    while text.has("/*", at: scanner.offset) {
      try scanner.skipNestingComment()
      try scanner.skipSpace(andComments: ["//"])
    }
  }
}
