/// Files whose blocks begin with a keyword. Their lines are a dialect of INI; their blocks are added, moved and removed
/// whole.
struct KeywordBlockSyntax: FormatSyntax {
  let lines: INISyntax

  var rules: KeywordBlocks { lines.dialect.blocks }
  var commentMarks: [String] { lines.commentMarks }

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    try lines.parse(text)
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try lines.stored(value, over: old)
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    try lines.replace(at: site, with: value)
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    try lines.insert(value, at: index, inList: site)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    // A block that is commented out is an example, and a sentence may start with its keyword too.
    var endOfExample: Int?
    let settings = comments.filter { line in
      let isHeader = rules.keyword(named: String(line.content.prefix { !$0.isWhitespace })) != nil
      guard isHeader || text.lineStart(at: line.offset) == endOfExample else { return true }
      endOfExample = text.nextLine(after: line.offset)
      return false
    }
    return lines.defaults(among: settings, in: text, root: root)
  }

  func doubt(about change: ProposedChange) -> Doubt? { lines.doubt(about: change) }

  var lineDialect: INIDialect? { lines.dialect }

  func folded(_ key: String) -> String { lines.folded(key) }

  func collects(_ key: String) -> Bool { lines.collects(key) }

  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite)
    throws(DocumentError) -> Splice?
  {
    try lines.addLine(for: path, value, at: place, in: site)
  }

  func holdsNamedBlocks(at path: ConfigPath, in root: Node) -> Bool {
    path.steps.count == 1 && path.lastKey.map(rules.keywords.contains) == true
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let path = site.path.appending(.key(key))
    if holdsNamedBlocks(at: path, in: site.root), let blocks = value.table {
      return try addBlocks(blocks, under: key, in: site)
    }
    if site.node.isOrdered, let keyword = site.path.lastKey {
      return try addBlocks(ConfigTable([(key, value)]), under: keyword, in: site)
    }
    guard value.table == nil else { throw lines.dialect.refusal(.nesting) }
    // A default that stands above a named block would leave that no say.
    if site.path.keys == [rules.withPatterns, "*"], !BlockRanges(in: site).isLast(site.node),
      let splice = try lines.addLine(for: path, value, at: .last, in: site)
    {
      return [splice]
    }
    if site.node.lastOwnLine != nil {
      return try lines.add(key, value, toTable: site)
    }
    var writer = lines.writer(like: nil, in: site)
    writer.prefix = site.path.isRoot ? "" : Self.indent(in: site)
    let new = try writer.lines(key, value)
    let header = site.node.laterHeaders.last ?? site.node.span
    guard site.path.isRoot else { return [site.text.insertLines(new, below: header.upperBound)] }
    return [site.text.insertLines(new, at: BlockRanges(in: site).endOfGlobalLines)]
  }

  func remove(at site: EditSite) -> [Splice] {
    guard site.node.isTable else { return lines.remove(at: site) }
    return BlockRanges(in: site).removal(of: site.node.isOrdered ? site.node.children : [site.node])
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    guard site.node.isOrdered else { return lines.move(from: source, to: destination, inList: site) }
    let blocks = BlockRanges(in: site)
    let slots = site.node.children.map { blocks.extent(ofHeader: $0.span) }
    return site.text.rotate(slots, from: source, to: destination)
  }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) throws(DocumentError) -> ConfigPath {
    guard let first = path.steps.first?.key else { return path }
    if let keyword = rules.keyword(named: first) {
      return try lines.resolve(ConfigPath([.key(keyword)] + path.steps.dropFirst()), in: document)
    }
    let global = try lines.resolve(path, in: document)
    guard path.lastIndex != nil, document.root[global.steps[0]] == nil, !rules.withPatterns.isEmpty else {
      return global
    }
    // The items of a default are those of the block for all names.
    let general = try lines.resolve(ConfigPath([.key(rules.withPatterns), .key("*")] + path.steps), in: document)
    return document.node(at: general.parent) == nil ? global : general
  }

  private func addBlocks(_ blocks: ConfigTable, under keyword: String, in site: EditSite) throws(DocumentError)
    -> [Splice]
  {
    var writer = lines.writer(like: nil, in: site)
    writer.prefix = Self.indent(in: site)
    var new: [String] = []
    for (name, block) in blocks {
      guard let keys = block.table else { throw lines.dialect.refusal(.header("\(keyword) \(name)")) }
      new += try writer.section([keyword, name], keys)
    }
    guard !new.isEmpty else { throw lines.dialect.refusal(.header(keyword)) }
    // The first value that is found is the one that counts, so a block with wildcards has to stay below.
    let wider = blocks.keys.flatMap { self.blocks(widerThan: [keyword, $0], in: site.root) }
    guard let header = wider.map(\.span).min(by: { $0.lowerBound < $1.lowerBound }) else {
      return [site.text.appendSections(new)]
    }
    let start = BlockRanges(in: site).extent(ofHeader: header).lowerBound
    return [site.text.insertLines(new.dropFirst() + [""], at: start)]
  }

  /// Those that hold for more than one block does.
  private func blocks(widerThan own: [String], in root: Node) -> [Node] {
    guard rules.overrideTop || !rules.isGeneral(own) else { return [] }
    return rules.keywords.flatMap { keyword in
      zip(root[keyword]?.keys ?? [], root[keyword]?.children ?? []).compactMap { name, block in
        guard rules.plainNames(of: [keyword, name]) == nil else { return nil }
        let isGeneral = rules.isGeneral([keyword, name])
        return isGeneral || rules.relation(of: [keyword, name], to: own, valueSoFar: { _, _ in nil }) == .covers
          ? block : nil
      }
    }
  }

  static func indent(in site: EditSite) -> String {
    let blocks = site.root.children.filter(\.isOrdered).flatMap(\.children)
    let line = blocks.firstNonNil(\.lastOwnLine)
    return line.map { site.text.indent(at: $0.entry.lowerBound) } ?? "    "
  }
}
