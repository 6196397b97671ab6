/// hyprlang: assignments, categories in braces, keywords and variables. Every value is text.
struct HyprlangSyntax: FormatSyntax {
  let dialect: HyprlangDialect
  let commentMarks: [String] = ["#"]

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    try HyprlangTreeBuilder(text, dialect: dialect).root
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try dialect.text(of: value, over: old, words: TruthWords(), keepsListOfOneBlock: true)
  }

  func shaped(_ value: ConfigValue, at path: ConfigPath) throws(DocumentError) -> ConfigValue {
    if isAlwaysList(path), value.table != nil { return .list([value]) }
    guard let key = path.lastKey, value.list != nil, !collects(key), !isAlwaysList(path) else { return value }
    throw dialect.refusal(.oneLine(key))
  }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    let resolver = BlockKeyResolver(isAlwaysList: isAlwaysList) { names, _ in
      names[0].isAmong(dialect.dottedKeys) || names[0].hasPrefix("$") ? names.count : 1
    }
    return resolver.resolve(path, in: document)
  }

  func collects(_ key: String) -> Bool { key.isAmong(dialect.listKeys) }

  func doubt(about change: ProposedChange) -> Doubt? { HyprlangDoubts(dialect: dialect, change: change).first }

  func otherLines(in text: SourceText) -> [PlacedLine] {
    (try? HyprlangTreeBuilder(text, dialect: dialect).conditionalLines) ?? []
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    CommentedStatements(text: text, root: root).defaults(among: comments) { line in
      onlySetting(in: line.content).flatMap { $0.key.keys[0].utf8.first?.isUppercase == true ? nil : $0 }
    }
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let text = site.text
    return try site.replacingRepetitions(with: value, by: editor(site)) { (node, new) throws(DocumentError) in
      let (span, spelled) = (node.span, try spell(new))
      guard span.isEmpty else { return Splice(span, spelled) }
      let wantsBlank = text.has(" =", at: span.lowerBound - 2)
      return Splice(span, (wantsBlank ? " " : "") + spelled + (text[span.upperBound] == "#" ? " " : ""))
    } lines: { (model, rest) throws(DocumentError) in
      try lines(text.string(model.keySpan ?? model.span), rest, in: site)
    }
  }

  /// A category without braces of its own gets its keys with a colon, in the nearest that has them.
  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    var (table, name) = (site, key)
    while table.node.layout == .implied, let outer = table.path.lastKey {
      (table, name) = (table.parent, outer.withoutBrackets + ":" + name)
    }
    let lines = try lines(name, value, in: site)
    let isVariable = site.path.isRoot && key.hasPrefix("$")
    return [
      isVariable
        ? insertion(ofVariable: lines, in: site) : pastMode(table.appending(lines, by: editor(site)), in: table)
    ]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let model = site.node.child(at: min(index, site.node.childCount - 1))
    let lines = try lines(site.text.string(model.keySpan ?? model.span), value, in: site)
    let splice = site.inserting(lines, at: index, by: editor(site))
    return splice.map { [index == site.node.childCount ? pastMode($0, in: site.parent) : $0] }
  }

  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite)
    throws(DocumentError) -> Splice?
  {
    guard case .last = place, !path.isInItem else { return nil }
    return site.text.insertLines(try lines(path.keys.joined(separator: ":"), value, in: site), at: site.text.count)
  }

  func remove(at site: EditSite) -> [Splice] { editor(site).removal(of: site.node.allStatements) }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    editor(site).move(in: site.node, from: source, to: destination)
  }

  private func isAlwaysList(_ path: ConfigPath) -> Bool {
    path.steps.count == 1 && path.lastKey.map(dialect.listBlocks.contains) == true
  }

  private func editor(_ site: EditSite) -> StatementEditor {
    StatementEditor(text: site.text, commentMarks: commentMarks, joining: nil)
  }

  /// A variable counts only below its line, so a new one joins those at the top.
  private func insertion(ofVariable lines: [String], in site: EditSite) -> Splice {
    let (text, statements) = (site.text, site.root.allStatements)
    let firstUse = statements.filter { text[$0.lowerBound] != "$" }.map(\.lowerBound).min()
    guard let last = statements.map(\.upperBound).filter({ $0 < firstUse ?? .max }).max() else {
      return text.insertLines(lines, at: text.endOfPreamble(before: firstUse, marks: commentMarks))
    }
    return text.insertLines(lines, below: last)
  }

  /// A line that is added at the end is for no mode, so it goes below the line that ends one.
  private func pastMode(_ splice: Splice, in table: EditSite) -> Splice {
    guard let mode = dialect.mode, table.path.isRoot, let switches = table.node[mode.key] else { return splice }
    let (lines, place) = (switches.plainValues, splice.range.lowerBound)
    guard let open = lines.last(where: { $0.span.lowerBound < place }), open.scalar != .string(mode.end),
      let end = lines.first(where: { $0.span.lowerBound > place && $0.scalar == .string(mode.end) })
    else { return splice }
    let added = splice.bytes.split(whereSeparator: \.isLineEnd).map { String(utf8: $0.drop(while: \.isBlank)) }
    return table.text.insertLines(added, below: end.span.upperBound)
  }

  private func lines(_ key: String, _ value: ConfigValue, in site: EditSite) throws(DocumentError) -> [String] {
    guard key.isHyprlangName else { throw dialect.refusal(.key(key)) }
    var lines: [String] = []
    for item in value.list ?? [value] {
      guard let table = item.table else {
        lines.append((key + assignment(in: site) + (try spell(item.plainText))).trimmed)
        continue
      }
      let (unit, first) = (site.indentUnit(by: editor(site)), dialect.firstKeys[key])
      lines.append(key + " {")
      for (name, member) in table.filter({ $0.key == first }) + table.filter({ $0.key != first }) {
        lines += try self.lines(name, member, in: site).map { unit + $0 }
      }
      lines.append("}")
    }
    return lines
  }

  private func assignment(in site: EditSite) -> String {
    let model = site.node.plainValues.last ?? site.root.plainValues.last
    return model?.keySpan.map { site.text[$0.upperBound] == "=" } == true ? "=" : " = "
  }

  private func spell(_ text: String) throws(DocumentError) -> String {
    let spelled = text.spelledInHyprlang
    guard value(of: "k = \(spelled)\nz = 1")?.table?.values == [.string(text), .string("1")] else {
      throw dialect.refusal(EditError.Limit(unwritable: text))
    }
    return spelled
  }
}
