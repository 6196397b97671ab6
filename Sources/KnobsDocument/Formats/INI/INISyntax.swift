/// The INI family. Every value is text, a section is a table, and a key that is repeated is a list.
struct INISyntax: FormatSyntax {
  let dialect: INIDialect

  var commentMarks: [String] { dialect.commentMarks }
  var keys: INIKeyResolver { INIKeyResolver(dialect: dialect) }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) throws(DocumentError) -> ConfigPath {
    try keys.resolve(path, in: document)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    INICommentedDefaults(syntax: self).all(among: comments, in: text, root: root)
  }

  func warning(at site: EditSite) -> ValueWarning? { INIWarnings(syntax: self).warning(at: site) }

  func folded(_ key: String) -> String { dialect.keyNames.folded(key) }

  func collects(_ key: String) -> Bool {
    dialect.repeats != .list && dialect.repeats(of: key) == .list
  }

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    try INITreeBuilder(text, dialect: dialect).root
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    switch value {
    case .null:
      throw dialect.refusal(.null)
    case .list(let items) where dialect.values == .escaped && items.allSatisfy(\.isScalar):
      return .string(items.map { $0.plainText.backslashing(";") + ";" }.joined())
    case .list(let items):
      guard !items.isEmpty, items.allSatisfy(\.isScalar) else { throw dialect.refusal(.nestedList) }
      if items.count == 1 { return try stored(items[0], over: old) }
      return try value.mappingMembers { (_, item) throws(DocumentError) in
        try stored(item, over: nil)
      }
    case .table:
      return try value.mappingMembers { (key, member) throws(DocumentError) in
        try stored(member, over: old?[key])
      }
    case _ where dialect.hasOnePairOfWords:
      // A switch that is off is absent there, so there is no old word to tell it by.
      let old = dialect.hasOnlyBareSwitches ? old ?? .string("false") : old
      return value.asText(over: old, onlyWordForTrue: dialect.wordForTrue)
    default:
      return value.asText(over: old, wordForTrue: dialect.wordForTrue)
    }
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let (text, node) = (site.text, site.node)
    if site.parent.node.isList, value.string == nil {
      throw DocumentError(.itemIsNotPlain)
    }
    let items = value.list ?? [value]
    let lines = site.repetitions
    guard !node.isTable, let new = items.first?.string, let last = lines.last else { return nil }
    let writer = writer(like: last, in: site)
    var splices = text.removeLines(lines.dropLast().map(\.entry))
    if last.scalar != .string(new) {
      splices += try writer.replaceValue(of: last, with: new, in: text)
    }
    if items.count > 1 {
      let added = try writer.lines(key(of: last, in: text), .list(Array(items.dropFirst())))
      splices.append(text.insertLines(added, below: last.span.upperBound))
    }
    return splices
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let (text, table) = (site.text, site.node)
    let neighbour = table.lastOwnLine
    guard neighbour?.hasAmbiguousEnd != true else { throw site.refusal(.ambiguousEnd(site.path)) }
    let writer = writer(like: neighbour, in: site)
    if let section = value.table {
      return [text.appendSections(try writer.section(site.path.keys + [key], section))]
    }
    if table.layout == .implied {
      let section = ConfigTable([(key, value)])
      return [text.appendSections(try writer.section(site.path.keys, section))]
    }
    if site.path.isRoot, dialect.needsSections {
      throw dialect.refusal(.keyOutsideSections(key))
    }
    let lines = try writer.lines(key, value)
    if neighbour != nil || !site.path.isRoot {
      return [text.insertLines(lines, below: (neighbour ?? table).span.upperBound)]
    }
    let firstHeader = table.children.map(\.span.lowerBound).min()
    let end = text.endOfPreamble(before: firstHeader, marks: commentMarks)
    return [text.insertLines(lines, at: end)]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let (text, items) = (site.text, site.node.children)
    let model = items[min(index, items.count - 1)]
    let lines = try writer(like: model, in: site).lines(key(of: model, in: text), value)
    guard index < items.count else { return [text.insertLines(lines, below: model.span.upperBound)] }
    return [text.insertLines(lines, at: text.lineStart(at: model.entry.lowerBound))]
  }

  func remove(at site: EditSite) -> [Splice] {
    site.removalOfLines
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    let slots = site.node.children.map { item in
      item.entry.lowerBound..<site.text.lineEnd(at: item.span.upperBound)
    }
    return site.text.rotate(slots, from: source, to: destination)
  }

  private func key(of node: Node, in text: SourceText) -> String {
    text.string(node.keySpan ?? node.span)
  }

  /// A writer with the habits of `neighbour`, or else of the file's other keys, or else of its commented-out ones.
  func writer(like neighbour: Node?, in site: EditSite) -> INIWriter {
    let text = site.text
    var writer = INIWriter(dialect: dialect)
    writer.lineEnd = text.lineEnding(near: site.node.span.lowerBound)
    let model = neighbour?.lastValue ?? site.node.lastValue ?? site.root.lastValue
    if let key = (neighbour ?? model)?.keySpan {
      let before = text.string(text.lineStart(at: key.lowerBound)..<key.lowerBound)
      writer.prefix = before.contains("]") ? "" : before
    }
    if dialect.hasUnknownReader { writer.quotes = quotesOfAllTexts(in: site) }
    if let model, let key = model.keySpan {
      let separator = text.string(key.upperBound..<model.span.lowerBound)
      // A value that starts on the next line has no blank before it.
      let lacksBlank = text[model.span.lowerBound]?.isLineEnd == true && separator.hasPrefix(" ")
      writer.follow(separator: lacksBlank ? separator + " " : separator)
    } else if commentsHaveSpacedEquals(in: site) {
      writer.assignment = " = "
    }
    return writer
  }

  private func quotesOfAllTexts(in site: EditSite) -> String {
    guard site.node.isTable else { return "" }
    var first: UInt8?
    let hasBareText = site.root.hasPlainValue { node in
      let value = node.value.plainText
      if value.isEmpty || BooleanWord(value) != nil || ConfigNumber(decimal: value) != nil { return false }
      first = first ?? site.text[node.span.lowerBound]
      return !site.text.isQuoted(node)
    }
    guard !hasBareText else { return "" }
    return first.map { String(decoding: [$0, $0], as: UTF8.self) } ?? ""
  }

  private func commentsHaveSpacedEquals(in site: EditSite) -> Bool {
    guard !dialect.traits.separatesByBlanks else { return false }
    let text = site.text
    let comments = text.commentLines(marks: commentMarks, root: site.root)
    guard let first = defaults(among: comments, in: text, root: site.root).first else { return false }
    return text.string(first.offset..<text.lineEnd(at: first.offset)).contains(" = ")
  }
}

extension Node {
  /// The last `key = value` line of this table itself.
  var lastOwnLine: Node? {
    let lines = entries.filter { !$0.isTable }.flatMap { $0.isList ? $0.children : [$0] }
    return lines.max { $0.span.lowerBound < $1.span.lowerBound }
  }

  var plainValues: [Node] {
    scalar == nil ? entries.flatMap(\.plainValues) : [self]
  }

  /// The last value in this node that has any text.
  fileprivate var lastValue: Node? {
    guard scalar != nil else { return (0..<childCount).reversed().firstNonNil { child(at: $0).lastValue } }
    return span.isEmpty ? nil : self
  }
}

extension SourceText {
  /// Whether the text of a node is its value between two quotes.
  func isQuoted(_ node: Node) -> Bool {
    let inner = bytes[node.span].withoutQuotes("\"'")
    return inner.count < node.span.count && String(utf8: inner) == node.value.plainText
  }
}
