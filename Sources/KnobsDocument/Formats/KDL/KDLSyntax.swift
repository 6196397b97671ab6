/// KDL 1. ``KDLTreeBuilder`` tells which value a node has.
struct KDLSyntax: FormatSyntax {
  let dialect: KDLDialect
  let commentMarks: [String] = ["//", "/*"]

  func parse(_ text: SourceText) throws(DocumentError) -> Node { try KDLTreeBuilder(text, dialect: dialect).root }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try dialect.typed(value, hasNull: true)
  }

  /// One node, or one argument, is a list only where the dialect says so.
  func shaped(_ value: ConfigValue, at path: ConfigPath) -> ConfigValue {
    let isArgument = path.lastIndex != nil && !dialect.isListOfNodes(path.parent)
    let isAlwaysList = dialect.isListOfNodes(path) || (dialect.hasListOfArguments(path) && !isArgument)
    if isAlwaysList, value.list == nil, value.bool == nil { return shaped(.list([value]), at: path) }
    if !isAlwaysList, let items = value.list, items.count == 1 { return shaped(items[0], at: path) }
    return value.isScalar ? value : value.mappingMembers { shaped($1, at: path.appending($0)) }
  }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    BlockKeyResolver(isAlwaysList: dialect.isListOfNodes) { _, _ in 1 }.resolve(path, in: document)
  }

  func collects(_ key: String) -> Bool { dialect.listNodes.contains { $0.trimmingPrefix(".") == key } }

  func holdsNamedBlocks(at path: ConfigPath, in root: Node) -> Bool {
    let node = path.steps.reduce(root) { node, step in node?[step] }
    return node.map { $0.isTable && $0.layout == .implied } ?? dialect.isNamedBlock(path)
  }

  func isOffWhenAbsent(_ path: ConfigPath, in document: ConfigDocument, commented: () -> ConfigValue?) -> Bool {
    guard path.lastKey != nil else { return false }
    return document.node(at: path).map { $0.isFlag && $0.scalar != nil } ?? dialect.isBareSwitch(path)
  }

  func statement(of node: Node, in text: SourceText) -> Range<Int> { node.statements.first ?? node.entry }

  /// One word of prose would be a node too, but seldom starts in lower case.
  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    CommentedStatements(text: text, root: root).defaults(among: comments) { line in
      guard line.content.utf8.first?.isLowercase == true, let (key, value) = onlySetting(in: line.content) else {
        return nil
      }
      let isWord = value == .bool(true) && !line.content.holds(anyOf: " ")
      return key.keys[0].isWord() && value.isScalar && (!isWord || dialect.hasBareSwitches) ? (key, value) : nil
    }
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let (text, node) = (site.text, site.node)
    guard !node.isTable, node.layout == .bracketed, (value.list ?? [value]).allSatisfy(\.isScalar) else { return nil }
    if node.scalar != nil, value.isScalar, !node.span.isEmpty {
      return [Splice(node.span, KDLWriter.spell(value, like: text.string(node.span)))]
    }
    return [Splice(node.span, (node.span.isEmpty ? " " : "") + (try writer(site).arguments(value)))]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let (table, writer, path) = (site.node, writer(site), site.path.appending(.key(key)))
    if table.layout == .implied {
      let lines = try writer.block(value, at: path)
      return table.lastStatement.map { [insertion(of: lines, after: $0, in: site)] } ?? []
    }
    let hasBraces = !table.span.isEmpty || site.path.isRoot
    let hasOnlyProperties = !hasBraces && table.childCount > 0 && dialect.properties.isEmpty
    if value.isScalar, !site.path.isRoot, dialect.isProperty(path) || hasOnlyProperties {
      let end = site.text.skippingBack(from: table.span.lowerBound, while: \.isBlank)
      return [Splice(at: end, " " + writer.property(key, value))]
    }
    let lines = try writer.lines(value, at: path)
    guard hasBraces else { return [Splice(table.span, " { " + KDLWriter.joining(lines) + " }")] }
    let last = table.lastInnerStatement(isRoot: site.path.isRoot)
    return [last.map { insertion(of: lines, after: $0, in: site) } ?? site.appending(lines, by: editor(site))]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let list = site.node
    guard list.layout == .implied else {
      let word = try writer(site).arguments(value)
      guard index < list.childCount else { return [Splice(at: list.span.upperBound, " " + word)] }
      return list.child(at: index).statements.first.map { [Splice(at: $0.lowerBound, word + " ")] }
    }
    let isNamed = site.parent.node.layout == .implied
    let lines = try isNamed ? writer(site).block(value, at: site.path) : writer(site).node(value, at: site.path)
    guard index == list.childCount else { return site.inserting(lines, at: index, by: editor(site)).map { [$0] } }
    return list.lastStatement.map { [insertion(of: lines, after: $0, in: site)] }
  }

  func remove(at site: EditSite) -> [Splice] {
    let (node, outer) = (site.node, site.parent.node)
    guard let entry = node.statements.first, isEntry(entry, of: outer) else {
      return editor(site).removal(of: node.allStatements)
    }
    // Without its last property, a node would be true.
    let leavesNothing = outer.isTable && outer.span.isEmpty && outer.entries.count == 1
    let start = site.text.skippingBack(from: entry.lowerBound, while: \.isBlank)
    let continues = site.text.startsLine(entry.lowerBound)
    let backslash = site.text.skippingBack(from: start, while: \.isSpace) - 1
    return [
      Splice(
        (continues && site.text[backslash] == "\\" ? backslash : start)..<entry.upperBound, leavesNothing ? " {}" : "")
    ]
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    let statements = site.node.children.compactMap(\.statements.first)
    let areArguments = site.node.isList && site.node.layout == .bracketed
    guard !areArguments else { return site.text.rotate(statements, from: source, to: destination) }
    return editor(site).move(in: site.node, from: source, to: destination)
  }

  /// Whether a statement is an argument or a property of a node, and not a node itself.
  private func isEntry(_ statement: Range<Int>, of outer: Node) -> Bool {
    outer.layout == .bracketed && (outer.isList || statement.upperBound <= outer.span.lowerBound)
  }

  /// A node that shares its line may lack the semicolon that a further one needs.
  private func insertion(of lines: [String], after statement: Range<Int>, in site: EditSite) -> Splice {
    let splice = editor(site).insertion(of: lines, after: statement)
    let isBeside = splice.range.lowerBound == statement.upperBound && splice.bytes.first?.isLineEnd == false
    guard isBeside, site.text[statement.upperBound - 1] != ";" else { return splice }
    return Splice(splice.range, bytes: Array(";".utf8) + splice.bytes)
  }

  private func editor(_ site: EditSite) -> StatementEditor {
    StatementEditor(text: site.text, commentMarks: commentMarks, joining: KDLWriter.joining)
  }

  private func writer(_ site: EditSite) -> KDLWriter {
    KDLWriter(dialect: dialect, unit: site.indentUnit(by: editor(site)))
  }
}
