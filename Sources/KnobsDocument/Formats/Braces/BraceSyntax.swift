/// Statements and blocks in braces. Every value is text.
struct BraceSyntax: FormatSyntax {
  let dialect: BraceDialect
  let commentMarks: [String] = ["#"]

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    try BraceTreeBuilder(text, dialect: dialect).root
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try dialect.text(of: value, over: old, words: dialect.words, keepsListOfOneBlock: !dialect.listBlocks.isEmpty)
  }

  func holdsNamedBlocks(at path: ConfigPath, in root: Node) -> Bool {
    let node = path.steps.reduce(root) { node, step in node?[step] }
    guard let node else { return path.lastKey.map(dialect.namedBlocks.contains) ?? false }
    guard node.isTable, node.layout == .implied else { return false }
    return node.children.allSatisfy(\.isTable)
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let items = value.list ?? [value]
    guard let last = site.repetitions.last, let key = last.keySpan, last.scalar != nil,
      let new = items.first?.string
    else { return nil }
    var splices = site.repetitions.dropLast().flatMap { removal(of: $0, at: site) }
    if last.scalar != .string(new) {
      splices.append(try respell(last, key: key, as: new, in: site))
    }
    guard items.count > 1 else { return splices }
    let rest = ConfigValue.list(Array(items.dropFirst()))
    return splices + [try statements(rest, beside: last, isAfter: true, in: site)]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let (text, table, writer) = (site.text, site.node, writer(in: site))
    guard table.layout == .implied else {
      let lines = try writer.lines(key, value)
      return [insertion(of: lines, named: key, in: site)]
    }
    guard let last = table.lastStatement, let keyword = site.path.lastKey else { return [] }
    if holdsNamedBlocks(at: site.path, in: site.root) {
      let block = try writer.block(key, value, of: keyword)
      return [editor(text).insertion(of: block, after: last)]
    }
    // The table's own words are at the start of each of its statements.
    let start = text.string(try words(of: site)) + " "
    let lines = try writer.lines(key, value, after: start)
    return [editor(text).insertion(of: lines, after: last)]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let items = site.node.children
    let model = items[min(index, items.count - 1)]
    let isAppended = index == items.count
    return [try statements(value, beside: model, isAfter: isAppended, in: site)]
  }

  /// A block that is opened again goes on where it left off, or is another one. So that is done only at the end.
  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite)
    throws(DocumentError) -> Splice?
  {
    guard case .last = place, !path.isInItem, let key = path.keys.first else { return nil }
    let inner = path.keys.dropFirst().reversed().reduce(value) { .table(ConfigTable([($1, $0)])) }
    return site.text.insertLines(try writer(in: site).lines(key, inner), at: site.text.count)
  }

  func remove(at site: EditSite) -> [Splice] { removal(of: site.node, at: site) }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    editor(site.text).move(in: site.node, from: source, to: destination)
  }

  private func respell(_ node: Node, key: Range<Int>, as new: String, in site: EditSite) throws(DocumentError) -> Splice
  {
    let (text, span) = (site.text, node.span)
    let old = text.string(span)
    let spelled = try writer(in: site).spell(new, for: text.string(key), like: old)
    if span.isEmpty { return Splice(span, " " + spelled) }
    guard text.spansLines(span), spelled == new else { return Splice(span, spelled) }
    let patch = MinimalReplacement(from: node.value.plainText, to: new, newLine: "\n")
    let source = SourceText(Array(text.bytes[span]))
    let exact = patch.splices(in: span, of: text).first { splice in
      let inValue = splice.range.moved(by: -span.lowerBound)
      let changed = source.applying([Splice(inValue, bytes: splice.bytes)])
      let statement = "k " + changed.wholeString + dialect.terminator
      return value(of: statement)?[.key("k")] == .string(new)
    }
    return exact ?? Splice(span, spelled)
  }

  /// Further statements with the key of `model`.
  private func statements(_ value: ConfigValue, beside model: Node, isAfter: Bool, in site: EditSite)
    throws(DocumentError)
    -> Splice
  {
    let text = site.text
    guard let statement = model.statements.first, let key = model.keySpan else {
      throw site.refusal(.sideEffect(site.path))
    }
    let start = text.string(statement.lowerBound..<key.lowerBound)
    let lines = try writer(in: site).lines(text.string(key), value, after: start)
    let editor = editor(text)
    return isAfter ? editor.insertion(of: lines, after: statement) : editor.insertion(of: lines, before: statement)
  }

  /// The words that lead to a table which has no braces of its own.
  private func words(of site: EditSite) throws(DocumentError) -> Range<Int> {
    let starts = site.node.plainValues.compactMap(\.statements.first?.lowerBound)
    guard let start = starts.min(), start <= site.node.span.lowerBound else {
      throw site.refusal(.sideEffect(site.path))
    }
    return start..<site.node.span.upperBound
  }

  private func insertion(of lines: [String], named key: String, in site: EditSite) -> Splice {
    let (text, table) = (site.text, site.node)
    let own = table.children.flatMap { $0.isList ? $0.children : [$0] }
    let staysAboveBlocks = dialect.staysAboveBlocks && lines.last != "}"
    let candidates = staysAboveBlocks ? own.filter { $0.scalar != nil } : own
    var inside = candidates.compactMap(\.lastStatement)
    if !site.path.isRoot { inside = inside.filter(table.span.overlaps) }
    let first = own.flatMap(\.allStatements).map(\.lowerBound).min()
    if let last = inside.max(by: { $0.upperBound < $1.upperBound }), !dialect.firstStatements.contains(key) {
      return editor(text).insertion(of: lines, after: last)
    }
    guard !site.path.isRoot else {
      let top = text.endOfPreamble(before: first, marks: commentMarks)
      return text.insertLines(lines, at: top)
    }
    return editor(text).insertion(of: lines, atTopOf: table.span, unit: writer(in: site).unit)
  }

  /// A key that shares its statement with others takes only its own words along.
  private func removal(of node: Node, at site: EditSite) -> [Splice] {
    guard !dialect.chainedKeys.isEmpty, !node.isTable, node.children.allSatisfy({ !$0.isTable }) else {
      return editor(site.text).removal(of: node.allStatements)
    }
    let table = site.trail.last { $0.isTable } ?? site.root
    let uses = Dictionary(table.plainValues.flatMap(\.statements).map { ($0, 1) }, uniquingKeysWith: +)
    let spans = node.plainValues.flatMap { setting in
      setting.statements.map { uses[$0] == 1 ? $0 : (setting.keySpan ?? $0).lowerBound..<setting.span.upperBound }
    }
    return editor(site.text).removal(of: spans)
  }

  private func editor(_ text: SourceText) -> StatementEditor { StatementEditor(text: text, commentMarks: commentMarks) }

  private func writer(in site: EditSite) -> BraceWriter {
    BraceWriter(dialect: dialect, unit: site.indentUnit(by: editor(site.text)))
  }
}
