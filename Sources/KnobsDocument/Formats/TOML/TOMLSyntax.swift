/// TOML 1.0 and 1.1. What is written is valid 1.0.
struct TOMLSyntax: FormatSyntax {
  let commentMarks: [String] = ["#"]

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = TOMLParser(text)
    return try parser.document()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try value.mappingScalars { (scalar) throws(DocumentError) in
      if scalar == .null { throw DocumentError(.noNullInTOML) }
      if let number = scalar.number, number.isInteger, number.exactly(Int64.self) == nil {
        throw DocumentError(.beyond64Bits)
      }
      if case .date = scalar { return .date(TOMLWriter().value(scalar)) }
      return scalar
    }
  }

  func replace(at site: EditSite, with value: ConfigValue) -> [Splice]? {
    guard site.node.layout == .bracketed else { return nil }
    let span = site.node.span
    let lineEnd = site.text.lineEnding(near: span.lowerBound)
    let writer = TOMLWriter(model: site.text.string(span), lineEnd: lineEnd)
    return [Splice(span, writer.value(value))]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) -> [Splice] {
    let (text, table) = (site.text, site.node)
    let owner = owner(of: site)
    let neighbour = table.pairs.max { $0.span.lowerBound < $1.span.lowerBound }
    let writer = writer(like: neighbour ?? site.root.firstPair, for: site)
    let dottedKey = site.path.keys.dropFirst(owner.path.keys.count) + [key] as [String]
    if owner.node.layout == .bracketed {
      let brackets = brackets(of: owner.node, in: text)
      return brackets.insert(at: brackets.count) { _ in writer.pair(dottedKey, value) }
    }
    let header = site.path.keys
    if value.takesHeader, table.layout != .dotted {
      return [insertSections(writer.sections(header + [key], value), after: site)]
    }
    if table.layout == .implied || (table.layout == .dotted && neighbour == nil) {
      let lines = writer.sections(header, .table(ConfigTable([(key, value)])))
      return [insertSections(lines, after: site)]
    }
    let lines = writer.dottedLines(dottedKey, value)
    if neighbour != nil || !site.path.isRoot {
      return [text.insertSetting(lines, below: (neighbour ?? table).span.upperBound)]
    }
    let firstHeader = table.pieces.map(\.lowerBound).min()
    let end = text.endOfPreamble(before: firstHeader, marks: commentMarks)
    return [text.insertLines(lines, at: end)]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) -> [Splice]? {
    let (text, list) = (site.text, site.node)
    guard list.layout != .bracketed else {
      let sibling = list.children.last { $0.scalar?.type == value.type }
      let spelling = sibling.map { text.string($0.span) } ?? ""
      // Of a number its base is followed, and of a string its first quote.
      let model = spelling.prefix(spelling.hasPrefix("0") ? 64 : 1)
      let item = TOMLWriter(model: String(model)).value(value)
      return brackets(of: list, in: text).insert(at: index) { _ in item }
    }
    guard value.table != nil else { return nil }
    let writer = writer(like: list.firstPair, for: site)
    let lines = writer.sections(site.path.keys, value, isItem: true)
    guard index < list.children.count else { return [insertSections(lines, after: site)] }
    let header = list.children[index].span.lowerBound
    return [insertSections(lines, before: header, in: text)]
  }

  func remove(at site: EditSite) -> [Splice] {
    let container = owner(of: site.parent).node
    guard container.layout == .bracketed else { return site.removalOfLines }
    return brackets(of: container, in: site.text).remove(site.node.entry)
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    let (text, list) = (site.text, site.node)
    guard list.layout != .bracketed else { return brackets(of: list, in: text).move(from: source, to: destination) }
    let slots = list.children.map { item in
      let start = text.startOfComments(above: item.span.lowerBound, marks: commentMarks)
      return start..<text.lineEnd(at: item.end)
    }
    return text.rotate(slots, from: source, to: destination)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    sectionDefaults(among: comments, root: root) { _, _, _ in true }
  }

  /// The table whose header or braces the keys of a dotted table stand under.
  private func owner(of site: EditSite) -> EditSite {
    site.node.layout == .dotted ? owner(of: site.parent) : site
  }

  private func brackets(of node: Node, in text: SourceText) -> BracketEditor {
    let items = node.isTable ? node.pairs.map(\.entry) : nil
    return BracketEditor(node, items: items, in: text, commentMarks: commentMarks)
  }

  private func writer(like neighbour: Node?, for site: EditSite) -> TOMLWriter {
    guard let neighbour, let key = neighbour.keySpan else { return TOMLWriter() }
    let text = site.text
    let quoted = site.node.pairs.last { $0.scalar?.string != nil } ?? neighbour
    var writer = TOMLWriter()
    if text[quoted.span.lowerBound] == "'" { writer.model = "'" }
    if neighbour.span.lowerBound == key.upperBound + 1 { writer.assignment = "=" }
    let isFirstAtTop = site.path.isRoot && site.node.pairs.isEmpty
    if !isFirstAtTop { writer.indent = text.indent(at: key.lowerBound) }
    return writer
  }

  /// Puts sections, which start with an empty line, after all that belongs to the site's node.
  private func insertSections(_ lines: [String], after site: EditSite) -> Splice {
    let text = site.text
    guard !site.path.isRoot else { return text.appendSections(lines) }
    let end = text.endOfComments(below: site.node.end, marks: commentMarks)
    return text.insertLines(lines, at: end)
  }

  private func insertSections(_ lines: [String], before header: Int, in text: SourceText) -> Splice {
    let start = text.startOfComments(above: header, marks: commentMarks)
    guard start > 0 else { return text.insertLines(Array(lines.dropFirst()), at: 0) }
    let above = text.previousLine(before: start)
    return text.insertLines(lines, at: text.isBlankLine(at: above) ? above : start)
  }
}

extension Node {
  /// The values that stand as `key = value` in this table, also those with dotted keys.
  fileprivate var pairs: [Node] {
    guard isTable else { return [] }
    return children.flatMap { child in
      switch child.layout {
      case .bracketed: [child]
      case .dotted: child.pairs
      case .block, .implied, .repeatedSections: [Node]()
      }
    }
  }

  fileprivate var firstPair: Node? {
    layout == .bracketed ? self : children.firstNonNil(\.firstPair)
  }

  fileprivate var end: Int { pieces.map(\.upperBound).max() ?? span.upperBound }
}
