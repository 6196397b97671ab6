/// Reads the structure of a TOML 1.1 file: headers, keys, arrays and inline tables.
struct TOMLParser: BracketParser {
  var scanner: Scanner
  var lastSize: Int = 0

  init(_ text: SourceText, at offset: Int = 0) {
    scanner = Scanner(text, at: offset)
  }

  mutating func document() throws(DocumentError) -> Node {
    try scanner.text.requireUTF8()
    let root = Node(.table, layout: .block, span: 0..<0)
    var (table, depth) = (root, 0)
    while true {
      try skipSpaceAndComments()
      guard !scanner.isAtEnd else { return root }
      if scanner.current == "[" {
        (table, depth) = try header(in: root)
      } else {
        try keyAndValue(in: table, depth: depth)
      }
      try skipBlanksAndComment()
      if scanner.current?.isLineEnd == false { throw scanner.expected(.endOfLine) }
    }
  }

  mutating func key() throws(DocumentError) -> (parts: [String], span: Range<Int>) {
    let start = scanner.offset
    var parts: [String] = []
    while true {
      if scanner.current == "\"" || scanner.current == "'" {
        parts.append(try singleLineString())
      } else {
        let bare = scanner.skip(while: \.isBareKey)
        guard !bare.isEmpty else { throw scanner.expected(.key) }
        parts.append(scanner.string(bare))
      }
      let end = scanner.offset
      scanner.skip(while: \.isBlank)
      guard scanner.take(".") else { return (parts, start..<end) }
      scanner.skip(while: \.isBlank)
    }
  }

  private mutating func header(in root: Node) throws(DocumentError) -> (table: Node, depth: Int) {
    let start = scanner.offset
    let isArray = scanner.take(word: "[[")
    if !isArray { scanner.offset += 1 }
    scanner.skip(while: \.isBlank)
    let (parts, keySpan) = try key()
    let close = isArray ? "]]" : "]"
    guard scanner.take(word: close) else { throw scanner.expected(.sign(close)) }
    let span = start..<scanner.offset
    var (parent, depth) = (root, 0)
    for (position, part) in parts.enumerated() {
      try scanner.countValue()
      let isLast = position == parts.count - 1
      let opensItem = isLast && isArray
      let child = parent[part] ?? Node(opensItem ? .list : .table, layout: .implied, span: span)
      parent.set(part, to: child)
      depth += child.isList ? 2 : 1
      try check(depth: depth)
      let mayBeOpened = child.layout == .implied && child.isList == isArray
      guard isLast ? mayBeOpened : child.layout != .bracketed else {
        throw redefinition(of: parts[...position], child, at: keySpan.lowerBound)
      }
      if opensItem { child.append(.node(Node(.table, span: span))) }
      parent = child.isList ? child.lastChild ?? child : child
    }
    parent.layout = .block
    parent.span = span
    return (parent, depth)
  }

  mutating func keyAndValue(in table: Node, depth: Int) throws(DocumentError) {
    let (parts, keySpan) = try key()
    guard scanner.take("=") else { throw scanner.expected(.equalsAfterKey) }
    scanner.skip(while: \.isBlank)
    let member = try value(depth: depth + parts.count).placed(afterKey: keySpan)
    var parent = table
    for (position, part) in parts.enumerated() {
      let isLast = position == parts.count - 1
      if let existing = parent[part] {
        guard !isLast, existing.isTable, !existing.hasOwnText else {
          throw redefinition(of: parts[...position], existing, at: keySpan.lowerBound)
        }
        existing.layout = .dotted
        parent = existing
      } else if isLast {
        parent.addNew(part, member)
      } else {
        try scanner.countValue()
        let child = Node(.table, layout: .dotted, span: keySpan)
        parent.addNew(part, .node(child))
        parent = child
      }
    }
  }

  private func redefinition(of parts: ArraySlice<String>, _ existing: Node, at offset: Int) -> DocumentError {
    let line = scanner.text.line(at: existing.entry.lowerBound)
    let path = ConfigPath(parts.map { .key($0) })
    return scanner.error(.redefinition(path, line: line), at: offset)
  }

  private mutating func skipBlanksAndComment() throws(DocumentError) {
    scanner.skip(while: \.isBlank)
    guard scanner.current == "#" else { return }
    scanner.skip { !$0.isTOMLControl }
    if scanner.current?.isLineEnd == false { throw scanner.error(.controlInComment) }
  }

  mutating func skipSpaceAndComments() throws(DocumentError) {
    repeat { try skipBlanksAndComment() } while try takeLineEnd()
  }

  mutating func takeLineEnd() throws(DocumentError) -> Bool {
    if scanner.take("\n") { return true }
    guard scanner.current == "\r" else { return false }
    guard scanner.take(word: "\r\n") else { throw scanner.error(.loneCarriageReturn) }
    return true
  }
}

extension UInt8 {
  var isTOMLControl: Bool { (self < 0x20 && self != 0x09) || self == 0x7F }
}
