/// Gives each node of KDL a value.
///
/// One without entries is true. Arguments alone are its value, or a list. Properties and children make a table, and the
/// arguments before them are then its name. A node that is repeated is a list.
struct KDLTreeBuilder {
  private typealias Element = KDLScanner.Element

  let root: Node = Node(.table, layout: .block, span: 0..<0)

  private let text: SourceText
  private let dialect: KDLDialect
  private var warnings: [Node.Warning] = []

  init(_ text: SourceText, dialect: KDLDialect) throws(DocumentError) {
    self.text = text
    self.dialect = dialect
    try text.requireUTF8()
    var scanner = KDLScanner(text)
    for element in try scanner.document() { add(element, to: root, at: .root) }
    root.ownRareData.warnings = warnings
  }

  private mutating func add(_ element: Element, to table: Node, at outer: ConfigPath) {
    var (table, key, path) = (table, element.name.text, outer.appending(.key(element.name.text)))
    let isTable = element.braces != nil || !element.properties.isEmpty
    let title = title(of: element).flatMap { isTable || dialect.isNamedBlock(path) ? $0 : nil }
    if let title {
      (table, key, path) = (table.innerTable(named: key, at: element.name.span), title, path.appending(.key(title)))
    }
    let node = isTable || title != nil ? self.table(of: element, at: path) : value(of: element, at: path)
    (node.keySpan, node.ownRareData.statements) = (element.name.span, [element.span])
    while table[key].map({ $0.isTable && $0.layout == .implied }) == true { key = "[\(key)]" }
    table.addRepeatable(.node(node), for: key, isAlwaysList: title == nil && dialect.isListOfNodes(path))
  }

  /// One text is the name itself. Anything else stays as it is written.
  private func title(of element: Element) -> String? {
    guard let first = element.arguments.first, let last = element.arguments.last else { return nil }
    if element.arguments.count == 1, let name = first.value.string { return name }
    return text.string(first.span.lowerBound..<last.span.upperBound)
  }

  /// Without braces, its span is the empty one behind its last entry.
  private mutating func table(of element: Element, at path: ConfigPath) -> Node {
    let table = Node(.table, span: element.braces ?? element.endOfHead..<element.endOfHead)
    for (name, value) in element.properties { table.addEntry(.leaf(value), for: name, warnings: &warnings) }
    for child in element.children { add(child, to: table, at: path) }
    return table
  }

  private func value(of element: Element, at path: ConfigPath) -> Node {
    let (arguments, end) = (element.arguments, element.endOfHead)
    guard let first = arguments.first else { return Node(.scalar(.bool(true)), span: end..<end) }
    guard arguments.count > 1 || dialect.hasListOfArguments(path) else {
      return Node(.scalar(first.value), span: first.span)
    }
    let list = Node(.list, span: (first.statement ?? first.span).lowerBound..<end)
    for argument in arguments { list.append(.leaf(argument)) }
    return list
  }
}
