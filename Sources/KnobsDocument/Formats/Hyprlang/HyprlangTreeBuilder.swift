/// Puts the lines of hyprlang into a tree. A category is a table, whether it has braces or stands before a colon.
struct HyprlangTreeBuilder {
  private struct Block {
    let path: ConfigPath
    /// Nil under a condition.
    let table: Node?
    let start: Int
    let brace: Int
  }

  let root: Node = Node(.table, layout: .block, span: 0..<0)
  /// The assignments under a condition, which the tree lacks.
  private(set) var conditionalLines: [PlacedLine] = []

  private let dialect: HyprlangDialect
  private var open: [Block] = []
  private var warnings: [Node.Warning] = []

  init(_ text: SourceText, dialect: HyprlangDialect) throws(DocumentError) {
    self.dialect = dialect
    var scanner = HyprlangScanner(text)
    while let line = try scanner.next() {
      guard add(line) else { throw text.error(.tooDeep, at: line.span.lowerBound) }
    }
    if let block = open.first { throw text.error(.unclosedBlock, at: block.brace) }
    root.ownRareData.warnings = warnings
  }

  private var path: ConfigPath { open.last?.path ?? .root }

  /// False if it lies too deep.
  private mutating func add(_ line: HyprlangScanner.Line) -> Bool {
    let outer = line.isConditional ? nil : open.last.map(\.table) ?? root
    switch line.content {
    case .assignment(let key, let value):
      guard let (names, place) = place(of: key.text) else { return false }
      guard let outer else {
        var conditional = SettingLine(path: place, effect: .set(.string(value.text)), isEditable: false)
        conditional.isConditional = true
        conditionalLines.append(PlacedLine(conditional, at: line.span.lowerBound))
        root.ownRareData.otherCommands.append(line.span)
        return true
      }
      var leaf = ScalarNode(.string(value.text), span: value.span, keySpan: key.span)
      leaf.statement = line.span
      add(leaf, named: names[names.count - 1], to: names.dropLast().reduce(outer) { $0.innerTable(named: $1) })
    case .open(let name):
      guard let (names, place) = place(of: name.text) else { return false }
      let table = outer.map { self.table(at: names, in: $0) }
      table?.keySpan = name.span
      open.append(Block(path: place, table: table, start: name.span.lowerBound, brace: line.span.upperBound - 1))
    case .close:
      close(at: line.span)
    case .notUnderstood:
      warnings.append((line.span.lowerBound, .lineNotUnderstood))
    }
    return true
  }

  private func place(of key: String) -> (names: [String], path: ConfigPath)? {
    let parts = key.split(separator: ":").map(String.init)
    let isOneName = parts.count < 2 || key.hasPrefix("$") || (open.isEmpty && dialect.listBlocks.contains(parts[0]))
    let names = isOneName ? [key] : parts
    guard path.steps.count + names.count + 2 < ConfigValue.depthLimit else { return nil }
    return (names, path.appending(ConfigPath(names.map { .key($0) })))
  }

  private mutating func add(_ leaf: ScalarNode, named name: String, to table: Node) {
    guard !name.isAmong(dialect.listKeys) || table[name]?.isTable == true else {
      return table.addRepeatable(.leaf(leaf), for: name)
    }
    let key = table.has(name) && table[name]?.scalar == nil ? "[\(name)]" : name
    table.addEntry(.leaf(leaf), for: key, warnings: &warnings)
  }

  private func table(at names: [String], in outer: Node) -> Node {
    guard outer === root, names.count == 1, dialect.listBlocks.contains(names[0]) else {
      return names.reduce(outer) { $0.innerTable(named: $1) }
    }
    let item = Node(.table, span: 0..<0)
    root.addRepeatable(.node(item), for: names[0], isAlwaysList: true)
    return item
  }

  private mutating func close(at brace: Range<Int>) {
    guard let block = open.popLast() else { return warnings.append((brace.lowerBound, .strayBrace)) }
    block.table?.addBlock(statement: block.start..<brace.upperBound, braces: block.brace..<brace.upperBound)
  }
}
