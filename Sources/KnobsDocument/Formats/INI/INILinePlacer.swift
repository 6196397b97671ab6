/// Adds a line for a key at a given place in the order of an INI file, under another header if need be.
struct INILinePlacer {
  let syntax: INISyntax
  let site: EditSite
  let path: ConfigPath
  let value: ConfigValue

  private var text: SourceText { site.text }
  private var table: [String] { path.parent.keys }

  /// Nil if no such line can stand there.
  func splice(at place: NewLinePlace) throws(DocumentError) -> Splice? {
    guard !path.isInItem else { return nil }
    switch place {
    case .above(let offset): return try splice(above: offset)
    case .below(let offset) where section(around: offset).keys == table:
      let end = lines.first { $0.entry.upperBound > offset && text.lineStart(at: $0.entry.lowerBound) <= offset }
      return text.insertSetting(try newLines(beside: end), below: end?.span.upperBound ?? offset)
    case .below, .last:
      if section(around: text.count).keys == table {
        return text.insertLines(try newLines(beside: nil), at: text.count)
      }
      return table.isEmpty ? nil : text.appendSections(try newSection())
    }
  }

  private func splice(above offset: Int) throws(DocumentError) -> Splice? {
    let (keys, header) = section(around: offset)
    guard keys != table else {
      let comments = text.startOfComments(above: offset, marks: syntax.commentMarks)
      let start = comments == 0 ? text.lineStart(at: offset) : comments
      return text.insertLines(try newLines(beside: lines.first { $0.entry.lowerBound >= offset }), at: start)
    }
    guard let header, !table.isEmpty else { return nil }
    let start = text.startOfComments(above: header, marks: syntax.commentMarks)
    return text.insertLines(try newSection().dropFirst() + [""], at: start)
  }

  /// Those of the key's own table.
  private var lines: [Node] {
    let own = site.trail.count > table.count ? site.trail[table.count] : nil
    return own?.entries.filter { !$0.isSection }.flatMap(\.plainValues) ?? []
  }

  /// The keys of the table whose header is the last before an offset, and where that begins.
  private func section(around offset: Int) -> (keys: [String], header: Int?) {
    var found: (keys: [String], header: Int?) = ([], nil)
    site.root.walk { path, node in
      guard node.isTable, node.layout == .block, !path.isRoot, case let header = node.header(above: offset) else {
        return
      }
      if header <= offset, header >= found.header ?? 0 { found = (path.keys, header) }
    }
    return found
  }

  private func newLines(beside neighbour: Node?) throws(DocumentError) -> [String] {
    var writer = syntax.writer(like: neighbour ?? lines.last, in: site)
    if table.isEmpty, lines.isEmpty { writer.prefix = "" }
    return try writer.lines(path.lastKey ?? "", value)
  }

  private func newSection() throws(DocumentError) -> [String] {
    var writer = syntax.writer(like: lines.last, in: site)
    if syntax.dialect.sections == .keywords { writer.prefix = KeywordBlockSyntax.indent(in: site) }
    return try writer.section(table.map(\.withoutBrackets), ConfigTable([(path.lastKey ?? "", value)]))
  }
}

extension Node {
  /// Of the headers that open this table, the start of the last before an offset.
  func header(above offset: Int) -> Int {
    let later = laterHeaders.partitionPoint { $0.lowerBound > offset }
    return (later == 0 ? span : laterHeaders[later - 1]).lowerBound
  }
}
