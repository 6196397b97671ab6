/// Puts statements into a tree. A block is a table, its arguments are its key, and what is repeated is a list.
struct BraceTreeBuilder {
  private typealias Statement = BraceScanner.Statement
  private typealias Words = ArraySlice<Token>

  let root: Node = Node(.table, layout: .block, span: 0..<0)

  private let text: SourceText
  private let dialect: BraceDialect

  init(_ text: SourceText, dialect: BraceDialect) throws(DocumentError) {
    self.text = text
    self.dialect = dialect
    var scanner = BraceScanner(text, dialect: dialect)
    while let statement = try scanner.next() {
      add(statement, statement.words[...], to: root)
    }
    root.ownRareData.warnings = scanner.warnings
  }

  /// `words` are those of the statement that have not led to `table`. `kind` is the first word of the table's block.
  private func add(_ statement: Statement, _ words: Words, to table: Node, kind: String = "") {
    guard let (name, rest) = key(in: words) else { return }
    if statement.braces != nil {
      return addBlock(statement, name: name, arguments: rest, to: table)
    }
    let isShort = words.count + 3 > statement.words.count
    if isShort, dialect.keyedStatements.contains(name.text), key(in: rest)?.rest.isEmpty == false {
      return add(statement, rest, to: inner(name, of: table))
    }
    let namesBlock = dialect.hasInlineBlocks && table === root && dialect.namedBlocks.contains(name.text)
    if namesBlock, let (block, rest) = key(in: rest), rest.count > 1 {
      return add(statement, rest, to: inner(block, of: inner(name, of: table)), kind: name.text)
    }
    let chained = dialect.chainedKeys[kind] ?? []
    var remaining = words
    while let (name, rest) = key(in: remaining) {
      let arguments = rest.prefix { !chained.contains($0.text) }
      addSetting(name, arguments, of: statement, to: table)
      remaining = rest.dropFirst(arguments.count)
    }
  }

  private func addSetting(_ name: Token, _ arguments: Words, of statement: Statement, to table: Node) {
    let span = span(of: arguments) ?? name.span.upperBound..<name.span.upperBound
    var leaf = ScalarNode(.string(value(of: arguments)), span: span, keySpan: name.span)
    leaf.statement = statement.span
    let isTaken = table[name.text]?.isTable == true
    table.addRepeatable(
      .leaf(leaf), for: isTaken ? "[\(name.text)]" : name.text, isAlwaysList: dialect.appendedKeys.contains(name.text))
  }

  private func addBlock(_ statement: Statement, name: Token, arguments: Words, to table: Node) {
    let all = span(of: arguments).map { Token(text: text.string($0), span: $0) }
    let own = arguments.count == 1 ? arguments.first : all
    let (key, parent) = own.map { ($0, inner(name, of: table)) } ?? (name, table)
    let earlier = parent[key.text]
    let goesOn = dialect.mergesBlocks && (own != nil || dialect.keyedStatements.contains(name.text))
    let block = earlier?.isTable == true && (goesOn || earlier?.layout == .implied) ? earlier : nil
    let node = block ?? Node(.table, layout: .implied, span: statement.span)
    if node.layout == .implied {
      (node.layout, node.span, node.keySpan) = (.bracketed, statement.braces ?? node.span, key.span)
    }
    node.ownRareData.statements.append(statement.span)
    let isList = own == nil && dialect.listBlocks.contains(key.text)
    if block == nil {
      parent.addRepeatable(.node(node), for: key.text, isAlwaysList: isList)
    }
    for inner in statement.body { add(inner, inner.words[...], to: node, kind: name.text) }
  }

  private func inner(_ name: Token, of table: Node) -> Node { table.innerTable(named: name.text, at: name.span) }

  /// The first word, with the options before it that belong to a key: `--release $mod+x`.
  private func key(in words: Words) -> (key: Token, rest: Words)? {
    let options = dialect.hasKeyOptions ? words.prefix { $0.text.hasPrefix("--") } : []
    let taken = words.prefix(options.count + 1)
    guard let span = span(of: taken) else { return nil }
    let name = taken.map(\.text).joined(separator: " ")
    return (Token(text: name, span: span), words.dropFirst(taken.count))
  }

  private func span(of words: Words) -> Range<Int>? {
    guard let first = words.first, let last = words.last else { return nil }
    return first.span.lowerBound..<last.span.upperBound
  }

  /// Where words have a quoting, one argument is read by that. All else stays as it is written, but on one line.
  private func value(of words: Words) -> String {
    if dialect.quoting != nil, words.count == 1 {
      return words[words.startIndex].text
    }
    var value = ""
    var end: Int?
    for word in words {
      let gap = (end ?? word.span.lowerBound)..<word.span.lowerBound
      let isJoined = text.string(gap).lines.joined() == "\\"
      value += text.spansLines(gap) ? (isJoined ? "" : " ") : text.string(gap)
      value += text.string(word.span)
      end = word.span.upperBound
    }
    return value
  }
}
