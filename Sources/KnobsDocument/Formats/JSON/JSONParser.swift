/// Reads JSON, with comments and trailing commas.
struct JSONParser: BracketParser {
  var scanner: Scanner
  var lastSize: Int = 0
  private var warnings: [Node.Warning] = []

  init(_ text: SourceText) {
    scanner = Scanner(text)
  }

  /// A file without a value is an empty table that has no text yet.
  mutating func document() throws(DocumentError) -> Node {
    try scanner.text.requireUTF8()
    try skipSpaceAndComments()
    guard !scanner.isAtEnd else { return Node(.table, layout: .implied, span: 0..<0) }
    let root = try value(depth: 0).node
    try skipSpaceAndComments()
    guard scanner.isAtEnd else { throw scanner.expected(.endOfFile) }
    root.ownRareData.warnings = warnings
    return root
  }

  mutating func keyAndValue(in object: Node, depth: Int) throws(DocumentError) {
    let start = scanner.offset
    guard scanner.current == "\"" else { throw scanner.expected(.quotedKey) }
    let key = try scanner.jsonString()
    let keySpan = start..<scanner.offset
    try skipSpaceAndComments()
    guard scanner.take(":") else { throw scanner.expected(.colonAfterKey) }
    try skipSpaceAndComments()
    let member = try value(depth: depth + 1).placed(afterKey: keySpan)
    object.addEntry(member, for: key, warnings: &warnings)
  }

  mutating func scalar() throws(DocumentError) -> ConfigValue {
    if scanner.current == "\"" { return .string(try scanner.jsonString()) }
    let span = scanner.skip { $0.isBareKey || $0 == "." || $0 == "+" }
    guard !span.isEmpty else { throw scanner.expected(.value) }
    let word = scanner.string(span)
    if word.utf8.first?.isLetter == true {
      if word == "null" { return .null }
      if let flag = Bool(word) { return .bool(flag) }
    }
    // The spelling that a number keeps is JSON's, so any other spelling is not JSON.
    if let number = ConfigNumber(decimal: word), number.text == word || word == "-0" { return .number(number) }
    throw scanner.error(.notJSON(word: word), at: span.lowerBound)
  }

  mutating func skipSpaceAndComments() throws(DocumentError) {
    scanner.skip(while: \.isSpace)
    if scanner.current == "/" { try scanner.skipSpace(andComments: ["//", "/*"]) }
  }
}
