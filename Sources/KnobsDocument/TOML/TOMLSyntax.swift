/// TOML 1.0 and 1.1. What is written is valid 1.0.
struct TOMLSyntax: Syntax {
  let commentMarks: [String] = ["#"]

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = TOMLParser(text)
    return try parser.document()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try value.mappingScalars { (scalar) throws(DocumentError) in
      if scalar == .null { throw DocumentError("TOML has no null; unset the key instead") }
      if let number = scalar.number, number.isInteger, number.exactly(Int64.self) == nil {
        throw DocumentError("TOML holds whole numbers from \(Int64.min) to \(Int64.max)")
      }
      if case .date = scalar { return .date(TOMLWriter().value(scalar)) }
      return scalar
    }
  }

  func replace(at site: Site, with value: ConfigValue) -> [Splice]? {
    guard site.node.layout == .bracketed else { return nil }
    let span = site.node.span
    let writer = TOMLWriter(model: site.text.string(span), lineEnd: site.text.lineEnding(near: span.lowerBound))
    return [Splice(span, writer.value(value))]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: Site) -> [Splice] {
    let (text, table) = (site.text, site.node)
    let owner = owner(of: site)
    let neighbour = table.pairs.max { $0.span.lowerBound < $1.span.lowerBound }
    let writer = writer(like: neighbour ?? site.root.firstPair, for: site)
    let dottedKey = site.path.steps.dropFirst(owner.path.steps.count).compactMap(\.key) + [key]
    if owner.node.layout == .bracketed {
      let brackets = brackets(of: owner.node, in: text)
      return brackets.insert(at: brackets.count) { _ in writer.pair(dottedKey, value) }
    }
    let header = site.path.steps.compactMap(\.key)
    if value.takesHeader, table.layout != .dotted {
      return [insertSections(writer.sections(header + [key], value), after: table, in: site)]
    }
    guard table.layout != .implied, neighbour != nil || table.layout != .dotted else {
      let lines = writer.sections(header, .table(ConfigTable([(key, value)])))
      return [insertSections(lines, after: table, in: site)]
    }
    let lines = writer.dottedLines(dottedKey, value)
    if let anchor = neighbour?.span ?? (site.path.isRoot ? nil : table.span) {
      return [text.insertLines(lines, at: text.nextLine(after: anchor.upperBound))]
    }
    return [
      text.insertLines(lines, at: text.endOfPreamble(before: table.pieces.map(\.lowerBound).min(), marks: commentMarks))
    ]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: Site) -> [Splice]? {
    let (text, list) = (site.text, site.node)
    guard list.layout != .bracketed else {
      let model = list.children.last { $0.scalar?.kindName == value.kindName }.map { text.string($0.span) } ?? ""
      let writer = TOMLWriter(model: String(model.prefix(model.hasPrefix("0") ? 64 : 1)))
      return brackets(of: list, in: text).insert(at: index) { _ in writer.value(value) }
    }
    guard value.table != nil else { return nil }
    let lines = writer(like: list.firstPair, for: site).sections(site.path.steps.compactMap(\.key), value, isItem: true)
    guard index < list.children.count else { return [insertSections(lines, after: list, in: site)] }
    return [insertSections(lines, before: list.children[index].span.lowerBound, in: text)]
  }

  func remove(at site: Site) -> [Splice] {
    let (text, node, container) = (site.text, site.node, owner(of: site.parent).node)
    guard container.layout != .bracketed else { return brackets(of: container, in: text).remove(node.entry) }
    return site.removalOfLines
  }

  func move(from source: Int, to destination: Int, inList site: Site) -> [Splice] {
    let (text, list) = (site.text, site.node)
    guard list.layout != .bracketed else { return brackets(of: list, in: text).move(from: source, to: destination) }
    let slots = list.children.map { item in
      text.startOfComments(above: item.span.lowerBound, marks: commentMarks)..<text.lineEnd(at: item.end)
    }
    return text.rotate(slots, from: source, to: destination)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    sectionDefaults(among: comments, root: root) { _, _, _ in true }
  }

  /// The table whose header or braces the keys of a dotted table stand under.
  private func owner(of site: Site) -> Site {
    site.node.layout == .dotted ? owner(of: site.parent) : site
  }

  private func brackets(of node: Node, in text: SourceText) -> Brackets {
    Brackets(node, items: node.isTable ? node.pairs.map(\.entry) : nil, in: text, commentMarks: commentMarks)
  }

  private func writer(like neighbour: Node?, for site: Site) -> TOMLWriter {
    guard let neighbour, let key = neighbour.keySpan else { return TOMLWriter() }
    let text = site.text
    let quoted = site.node.pairs.last { $0.scalar?.string != nil } ?? neighbour
    return TOMLWriter(
      model: text[quoted.span.lowerBound] == "'" ? "'" : "",
      assignment: text.string(key.upperBound..<neighbour.span.lowerBound) == "=" ? "=" : " = ",
      indent: site.path.isRoot && site.node.pairs.isEmpty ? "" : text.indent(at: key.lowerBound))
  }

  /// Puts sections, which start with an empty line, after all that belongs to `node`.
  private func insertSections(_ lines: [String], after node: Node, in site: Site) -> Splice {
    let text = site.text
    guard !site.path.isRoot else {
      return text.insertLines(text.count == 0 ? Array(lines.dropFirst()) : lines, at: text.count)
    }
    return text.insertLines(lines, at: text.endOfComments(below: node.end, marks: commentMarks))
  }

  private func insertSections(_ lines: [String], before header: Int, in text: SourceText) -> Splice {
    let start = text.startOfComments(above: header, marks: commentMarks)
    let hasGap = start > 0 && text.isBlankLine(at: text.lineStart(at: text.endOfLine(before: start)))
    return hasGap
      ? text.insertLines(lines, at: text.lineStart(at: text.endOfLine(before: start)))
      : text.insertLines(start == 0 ? Array(lines.dropFirst()) : lines, at: start)
  }
}

extension Node {
  /// The values that stand as `key = value` in this table, also those with dotted keys.
  fileprivate var pairs: [Node] {
    isTable ? children.flatMap { $0.layout == .dotted ? $0.pairs : $0.layout == .bracketed ? [$0] : [] } : []
  }

  fileprivate var firstPair: Node? {
    layout == .bracketed ? self : children.firstResult(\.firstPair)
  }

  fileprivate var end: Int { pieces.map(\.upperBound).max() ?? span.upperBound }
}
