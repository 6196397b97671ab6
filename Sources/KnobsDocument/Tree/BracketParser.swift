/// Reads values in brackets and braces with commas between, which JSON and TOML spell alike.
protocol BracketParser {
  var scanner: Scanner { get set }

  /// How many members the last table or list had. The next is often like it.
  var lastSize: Int { get set }

  mutating func scalar() throws(DocumentError) -> ConfigValue
  mutating func keyAndValue(in table: Node, depth: Int) throws(DocumentError)
  mutating func skipSpaceAndComments() throws(DocumentError)
}

extension BracketParser {
  mutating func value(depth: Int) throws(DocumentError) -> ParsedMember {
    let start = scanner.offset
    try scanner.countValue()
    try check(depth: depth)
    let isArray = scanner.take("[")
    guard isArray || scanner.take("{") else {
      let value = try scalar()
      return .leaf(ScalarNode(value, span: start..<scanner.offset))
    }
    let node = Node(isArray ? .list : .table, span: start..<start)
    node.reserveCapacity(min(lastSize, 32))
    let close: ASCII = isArray ? "]" : "}"
    try skipSpaceAndComments()
    while !scanner.take(close) {
      if isArray {
        node.append(try value(depth: depth + 1))
      } else {
        try keyAndValue(in: node, depth: depth)
      }
      try skipSpaceAndComments()
      guard scanner.take(",") || scanner.current == close else { throw scanner.expected(.commaOr(isArray ? "]" : "}")) }
      try skipSpaceAndComments()
    }
    node.span = start..<scanner.offset
    lastSize = node.childCount
    return .node(node)
  }

  func check(depth: Int) throws(DocumentError) {
    if depth > ConfigValue.depthLimit { throw scanner.error(.tooDeep) }
  }
}
