/// Puts the lines of an INI file into a tree: a table for each section, and a list for a key that is repeated.
struct INITreeBuilder {
  let root: Node = Node(.table, layout: .block, span: 0..<0)
  private var warnings: [Node.Warning] = []
  private let dialect: INIDialect

  /// The first spelling of each name in each table, where several are the same and it is not the folded one.
  private var spellings: [ObjectIdentifier: [String: String]] = [:]

  init(_ text: SourceText, dialect: INIDialect) throws(DocumentError) {
    self.dialect = dialect
    var keys = dialect.sections == .git ? try keysBesideSections(in: text) : nil
    var scanner = INIScanner(text, dialect: dialect)
    var table = root
    while let line = try scanner.next() {
      switch line {
      case .header(var parts, let span):
        // Without sections in sections, the keys beside them are those above the first.
        keys = keys ?? Set(root.keys.map { [dialect.sectionNames.folded($0)] })
        // A section may have the name of a key beside it, as git's color.diff does. The key keeps the name.
        for depth in parts.indices where keys?.contains(parts[...depth].map(dialect.sectionNames.folded)) == true {
          parts[depth] = "[\(parts[depth])]"
        }
        forgetSpellings(in: table)
        table = open(parts, at: span)
        recallSpellings(in: table)
      case .entry(let key, let entry):
        add(scanner.member(for: entry), for: spelling(of: key, in: table, by: dialect.keyNames), to: table)
      }
    }
    root.ownRareData.warnings = scanner.warnings + warnings
  }

  /// The keys of git's that stand at a level which can have sections too, each after the section that it is in.
  private func keysBesideSections(in text: SourceText) throws(DocumentError) -> Set<[String]> {
    var scanner = INIScanner(text, dialect: dialect)
    var keys: Set<[String]> = []
    var section: [String] = []
    while let line = try scanner.next() {
      switch line {
      case .header(let parts, _):
        section = parts
      case .entry(let key, _) where section.count < 2:
        keys.insert((section + [key]).map(dialect.sectionNames.folded))
      case .entry:
        break
      }
    }
    return keys
  }

  private mutating func spelling(of name: String, in table: Node, by names: INIDialect.Names) -> String {
    guard names != .exact else { return name }
    let folded = names.folded(name)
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
    guard dialect.keyNames != .exact, spellings[ObjectIdentifier(section)] == nil else { return }
    spellings[ObjectIdentifier(section)] = [:]
    for key in section.keys where section[key]?.isTable == false {
      spellings[ObjectIdentifier(section), default: [:]][dialect.keyNames.folded(key)] = key
    }
  }

  private mutating func open(_ parts: [String], at span: Range<Int>) -> Node {
    var table = root
    for (depth, part) in parts.enumerated() {
      var name = depth == 0 ? spelling(of: part, in: table, by: dialect.sectionNames) : part
      while table[name]?.isTable == false { name = "[\(name)]" }
      let child = table[name] ?? Node(.table, layout: .implied, span: span)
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
