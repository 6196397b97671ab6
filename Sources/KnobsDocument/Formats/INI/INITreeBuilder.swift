/// Puts the lines of an INI file into a tree: a table for each section, and a list for what is repeated.
struct INITreeBuilder {
  let root: Node = Node(.table, layout: .block, span: 0..<0)
  private var warnings: [Node.Warning] = []
  private let dialect: INIDialect
  private var names: NameRules { dialect.names }

  /// The first spelling of each name in each table, where several are the same and it is not the folded one.
  private var spellings: [ObjectIdentifier: [String: String]] = [:]

  init(_ text: SourceText, dialect: INIDialect) throws(DocumentError) {
    self.dialect = dialect
    var keys = dialect.sections == .subsections || dialect.sections == .nested ? try keysBesideSections(in: text) : nil
    var scanner = INIScanner(text, dialect: dialect)
    var table = root
    let hasExactKeys = names.areKeysExact
    while let line = try scanner.next() {
      switch line {
      case .header(var header):
        // Without sections in sections, the keys beside them are those above the first.
        keys = keys ?? Set(root.keys.map { [names.foldedSection($0)] })
        // A section may have the name of a key beside it, as in color.diff and color.diff.old. The key keeps the name.
        for depth in header.parts.indices where keys?.contains(header.parts[...depth].map(names.foldedSection)) == true
        {
          header.parts[depth] = "[\(header.parts[depth])]"
        }
        forgetSpellings(in: table)
        table = header.parts.isEmpty ? root : open(header.parts, at: header.span)
        if header.isLocked { table.ownRareData.isLocked = true }
        recallSpellings(in: table)
      case .entry(let key, let entry):
        let name = hasExactKeys ? key : spelling(of: key, foldedAs: names.folded(key), in: table)
        add(scanner.member(for: entry), for: name, to: table)
      }
    }
    root.ownRareData.warnings = scanner.warnings + warnings
  }

  /// The keys that stand at a level which can have sections too, each after the section that it is in.
  private func keysBesideSections(in text: SourceText) throws(DocumentError) -> Set<[String]> {
    var scanner = INIScanner(text, dialect: dialect)
    var keys: Set<[String]> = []
    var section: [String] = []
    while let line = try scanner.next() {
      switch line {
      case .header(let header):
        section = header.parts
      case .entry(let key, _) where section.count < dialect.sectionDepth:
        keys.insert((section + [key]).map(names.foldedSection))
      case .entry:
        break
      }
    }
    return keys
  }

  private mutating func spelling(of name: String, foldedAs folded: String, in table: Node) -> String {
    if let first = spellings[ObjectIdentifier(table)]?[folded] { return first }
    if name == folded || table.has(folded) { return folded }
    spellings[ObjectIdentifier(table), default: [:]][folded] = name
    return name
  }

  /// Few sections are opened again, and the spellings of a small one are soon found anew.
  private mutating func forgetSpellings(in section: Node) {
    guard section !== root, section.childCount <= 32 else { return }
    spellings[ObjectIdentifier(section)] = nil
  }

  private mutating func recallSpellings(in section: Node) {
    guard !names.areKeysExact, spellings[ObjectIdentifier(section)] == nil else { return }
    spellings[ObjectIdentifier(section)] = [:]
    for key in section.keys where section[key]?.isTable == false {
      spellings[ObjectIdentifier(section), default: [:]][names.folded(key)] = key
    }
  }

  private mutating func open(_ parts: [String], at span: Range<Int>) -> Node {
    var table = root
    for (depth, part) in parts.enumerated() {
      let isFolded = depth == 0 && names.ignoresSectionCase
      var name = isFolded ? spelling(of: part, foldedAs: names.foldedSection(part), in: table) : part
      while table[name]?.isSection == false { name = "[\(name)]" }
      if parts.count == 1, dialect.isAlwaysList(section: name) || (dialect.listsRepeatedSections && root.has(name)) {
        return RepeatedSections.open(name, at: span, in: root)
      }
      let child = table[name].flatMap { $0.isTable ? $0 : $0.lastChild } ?? Node(.table, layout: .implied, span: span)
      if depth == 0, dialect.sections == .keywords { child.ownRareData.isOrdered = true }
      if !table.has(name) { table.addOwn(name, .node(child)) }
      table = child
    }
    if table.layout == .block {
      table.addLaterHeader(span)
    } else {
      table.layout = .block
      table.span = span
    }
    return table
  }

  private mutating func add(_ member: ParsedMember, for key: String, to table: Node) {
    guard table.has(key) else { return table.addOwn(key, member) }
    switch dialect.repeats(of: key) {
    case .list: table.addRepeatable(member, for: key)
    case .lastWins: table.addEntry(member, for: key, warnings: &warnings)
    case .firstWins: table.addOverruledEntry(member, for: key, warnings: &warnings)
    }
  }
}
