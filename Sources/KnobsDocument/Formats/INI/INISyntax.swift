/// The INI family. Every value is text, a section is a table, and a key that is repeated is a list.
struct INISyntax: FormatSyntax {
  private(set) var dialect: INIDialect
  let commentMarks: [String]

  init(dialect: INIDialect) {
    self.dialect = dialect
    commentMarks = dialect.comments.characters
  }

  var keys: INIKeyResolver { INIKeyResolver(dialect: dialect) }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) throws(DocumentError) -> ConfigPath {
    try keys.resolve(path, in: document)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    INICommentedDefaults(syntax: self).all(among: comments, in: text, root: root)
  }

  var lineDialect: INIDialect? { dialect }

  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite)
    throws(DocumentError) -> Splice?
  {
    try INILinePlacer(syntax: self, site: site, path: path, value: value).splice(at: place)
  }

  func otherLines(in text: SourceText) -> [PlacedLine] {
    guard !dialect.isPreprocessed else { return Preprocessor(text).otherLines(in: dialect) }
    guard !dialect.directives.isEmpty else { return [] }
    return text.lineSpans.map { text.trimmed($0) }.compactMap { line -> PlacedLine? in
      guard text.mark(among: dialect.directives, at: line.lowerBound) != nil else { return nil }
      let words = text.string(line).split(maxSplits: 1, whereSeparator: \.isWhitespace).map {
        String(utf8: Array($0.drop(while: \.isWhitespace).utf8)[...].withoutQuotes("\""))
      }
      return PlacedLine(.command(words), at: line.lowerBound)
    }
  }

  func buildsUp(_ key: String, by node: Node, in text: SourceText) -> Bool {
    (dialect.quoting.asksToExpand || dialect.values == .dotenv) && text.value(at: node.span, uses: key)
  }

  func writing(_ expansion: Expansion) -> INISyntax? {
    guard dialect.quoting.expansion != nil || dialect.values == .dotenv else { return nil }
    var syntax = self
    syntax.dialect.quoting.chosenExpansion = expansion
    return syntax
  }

  /// A key that has a value is no such switch.
  func isOffWhenAbsent(_ path: ConfigPath, in document: ConfigDocument, commented: () -> ConfigValue?) -> Bool {
    guard dialect.hasOnlyBareSwitches else { return false }
    // A value that was written after such a key is not what turns it on.
    if path.lastKey.map(dialect.isBare) == true { return true }
    return document.node(at: path).map { $0.withOverridden.allSatisfy(\.isFlag) } ?? true
  }

  func doubt(about change: ProposedChange) -> Doubt? { INIDoubts(syntax: self, change: change).first }

  func validate(newKey key: String) throws(DocumentError) {
    if dialect.names.new?.isFound(in: key) == false { throw dialect.refusal(.key(key)) }
  }

  func wordForTrue(in site: EditSite) -> String? {
    dialect.hasUnknownReader ? FileHabits(of: site, syntax: self).truthWord : nil
  }

  func folded(_ key: String) -> String { dialect.names.folded(key) }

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
    case .list(let items) where dialect.hasSeparatedLists && items.allSatisfy(\.isScalar):
      return .string(items.map { $0.plainText.backslashing(";") + ";" }.joined())
    case .list where dialect.values == .gvariant:
      return .string(value.description)
    case .list(let items):
      let hasLists = dialect.listsRepeatedSections || !dialect.listSections.isEmpty
      let areSections = hasLists && items.allSatisfy { $0.table != nil }
      guard !items.isEmpty, areSections || items.allSatisfy(\.isScalar) else { throw dialect.refusal(.nestedList) }
      if items.count == 1, !areSections || dialect.listSections.isEmpty { return try stored(items[0], over: old) }
      return try value.mappingMembers { (step, item) throws(DocumentError) in
        try stored(item, over: areSections ? old?[step] : nil)
      }
    case .table:
      return try value.mappingMembers { (key, member) throws(DocumentError) in
        try stored(member, over: old?[key])
      }
    default:
      // A bare switch that is off is absent, and one with any value at all may count as on.
      let isSwitch = dialect.hasOnlyBareSwitches && (old == nil || old?.string == dialect.flagValue)
      if isSwitch, let word = BooleanWord(value.plainText), !word.isDigit { return .string(String(word.isOn)) }
      return dialect.words.text(of: value, over: old)
    }
  }

  func adapted(_ value: ConfigValue, toReplace site: EditSite) -> ConfigValue {
    guard dialect.values == .gvariant, site.node.scalar != nil, let text = value.string else { return value }
    return .string(GVariantText.annotated(text, like: site.text.string(site.node.span)))
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let (text, node) = (site.text, site.node)
    if RepeatedSections(site.parent.node) != nil, value.table == nil { throw dialect.refusal(.sectionIsNotPlain) }
    guard !node.isSection else { return nil }
    if site.parent.node.isList, value.string == nil {
      throw DocumentError(.itemIsNotPlain)
    }
    let items = value.list ?? [value]
    let lines = site.repetitions
    guard let new = items.first?.string, let last = lines.last else { return nil }
    let writer = writer(like: last, in: site)
    var splices = text.removeLines(lines.dropLast().map(\.entry))
    if last.scalar != .string(new) || dialect.quoting.chosenExpansion != nil {
      splices += try writer.replaceValue(of: last, with: new, in: text)
    }
    if items.count > 1 {
      let added = try writer.lines(spelledKey: key(of: last, in: text), .list(Array(items.dropFirst())))
      splices.append(text.insertLines(added, below: last.span.upperBound))
    }
    return splices
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let (text, table) = (site.text, site.node)
    let neighbour = table.lastOwnLine
    guard neighbour?.hasAmbiguousEnd != true else { throw site.refusal(.ambiguousEnd(site.path)) }
    let writer = writer(like: neighbour, in: site)
    if case let sections = (value.list ?? [value]).compactMap(\.table), !sections.isEmpty {
      var lines: [String] = []
      for section in sections { lines += try writer.section(site.path.keys + [key], section) }
      return [text.appendSections(lines)]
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
      return [text.insertSetting(lines, below: (neighbour ?? table).span.upperBound)]
    }
    let firstHeader = table.children.map(\.span.lowerBound).min()
    let end = text.endOfPreamble(before: firstHeader, marks: commentMarks)
    return [text.insertLines(lines, at: end)]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let (text, items) = (site.text, site.node.children)
    let model = items[min(index, items.count - 1)]
    if let sections = RepeatedSections(site.node) {
      guard let table = value.table else { throw dialect.refusal(.sectionIsNotPlain) }
      let lines = try writer(like: model.lastOwnLine, in: site).section(site.path.keys, table)
      return [sections.insertion(of: lines, at: index, in: text, marks: commentMarks)]
    }
    let lines = try writer(like: model, in: site).lines(spelledKey: key(of: model, in: text), value)
    guard index < items.count else { return [text.insertLines(lines, below: model.span.upperBound)] }
    return [text.insertLines(lines, at: text.lineStart(at: model.entry.lowerBound))]
  }

  func remove(at site: EditSite) -> [Splice] {
    guard dialect.sharesLines else { return site.removalOfLines }
    return site.repetitions.flatMap(\.withOverridden).flatMap { site.text.removal(ofWords: $0.entry) }
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    if let sections = RepeatedSections(site.node) {
      return sections.move(from: source, to: destination, in: site.text, marks: commentMarks)
    }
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
      writer.prefix = before.contains("]") || dialect.sharesLines ? "" : before
    }
    if dialect.hasUnknownReader { writer.quote = { FileHabits(of: site, syntax: self).quote(forNew: $0) ?? "" } }
    guard !dialect.isTight else { return writer }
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

  private func commentsHaveSpacedEquals(in site: EditSite) -> Bool {
    guard !dialect.separatesByBlanks else { return false }
    let text = site.text
    let comments = text.commentLines(marks: commentMarks, root: site.root)
    guard let first = defaults(among: comments, in: text, root: site.root).first else { return false }
    return text.string(first.offset..<text.lineEnd(at: first.offset)).contains(" = ")
  }
}

extension Node {
  /// The last `key = value` line of this table itself.
  var lastOwnLine: Node? {
    let lines = entries.filter { !$0.isSection }.flatMap { $0.isList ? $0.children : [$0] }
    return lines.max { $0.span.lowerBound < $1.span.lowerBound }
  }

  var isSection: Bool { isTable || layout == .repeatedSections }
  var hasSections: Bool { innerChildren.contains(where: \.isSection) }

  /// Whether it is a key that stands alone.
  var isFlag: Bool { span.isEmpty && span.lowerBound == keySpan?.upperBound }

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
