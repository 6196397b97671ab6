/// What the grammars with statements and blocks know of a node.
extension Node {
  /// Its own statements and those inside it, with those that are overridden.
  var allStatements: [Range<Int>] { statements + entries.flatMap(\.allStatements) }

  var lastStatement: Range<Int>? { allStatements.max { $0.upperBound < $1.upperBound } }

  /// The last statement between the braces of a table, or of the whole file.
  func lastInnerStatement(isRoot: Bool) -> Range<Int>? {
    let inner = entries.flatMap(\.allStatements).filter { isRoot || span.overlaps($0) }
    return inner.max { $0.upperBound < $1.upperBound }
  }

  /// The table of a name, which is made if it is missing. If a value has that name, the table is called `[name]`.
  func innerTable(named name: String, at span: Range<Int> = 0..<0) -> Node {
    var key = name
    while self[key]?.isTable == false { key = "[\(key)]" }
    if let known = self[key] { return known }
    let new = Node(.table, layout: .implied, span: span)
    addOwn(key, .node(new))
    return new
  }

  /// Of a table's several blocks, the last gets its new keys.
  func addBlock(statement: Range<Int>, braces: Range<Int>) {
    (layout, span) = (.bracketed, braces)
    ownRareData.statements.append(statement)
  }
}
