/// Puts the lines of an INI file into a tree: a table for each section, and a list for a key that is repeated.
struct INITree {
  let root: Node = Node(.table, layout: .block, span: 0..<0)
  private(set) var warnings: [Node.Warning] = []
  private let dialect: INIDialect

  /// The first spelling of each name in each table, where several are the same.
  private var spellings: [ObjectIdentifier: [String: String]] = [:]

  init(_ lines: [INIScanner.Line], dialect: INIDialect) {
    self.dialect = dialect
    let keys = keysBesideSections(in: lines)
    var table = root
    for line in lines {
      switch line {
      case .header(var parts, let span):
        // A section may have the name of a key beside it, as git's color.diff does. The key keeps the name.
        for depth in parts.indices where keys.contains(parts[...depth].map(dialect.sectionNames.folded)) {
          parts[depth] = "[\(parts[depth])]"
        }
        table = open(parts, at: span)
      case .entry(let key, let node):
        add(node, for: spelling(of: key, in: table, by: dialect.keyNames), to: table)
      }
    }
  }

  /// The keys that stand at a level which can have sections too, each after the section that it is in.
  private func keysBesideSections(in lines: [INIScanner.Line]) -> Set<[String]> {
    let levels = dialect.sections == .git ? 2 : 1
    var keys: Set<[String]> = []
    var section: [String] = []
    for line in lines {
      switch line {
      case .header(let parts, _):
        section = parts
      case .entry(let key, _):
        if section.count < levels {
          keys.insert((section + [key]).map(dialect.sectionNames.folded))
        }
      }
    }
    return keys
  }

  private mutating func spelling(of name: String, in table: Node, by names: INIDialect.Names) -> String {
    guard names != .exact else { return name }
    let first = spellings[ObjectIdentifier(table)]?[names.folded(name)] ?? name
    spellings[ObjectIdentifier(table), default: [:]][names.folded(name)] = first
    return first
  }

  private mutating func open(_ parts: [String], at span: Range<Int>) -> Node {
    var table = root
    for (depth, part) in parts.enumerated() {
      var name = depth == 0 ? spelling(of: part, in: table, by: dialect.sectionNames) : part
      while table[name]?.isTable == false { name = "[\(name)]" }
      let child = table[name] ?? Node(.table, layout: .implied, span: span)
      if depth == 0, dialect.sections == .keywords { child.isOrdered = true }
      if table[name] == nil { table.setOwn(name, to: child) }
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

  private mutating func add(_ node: Node, for key: String, to table: Node) {
    // Asking the dialect takes time, and matters only for a key that is there already.
    switch table[key] == nil ? .list : dialect.repeats(of: key) {
    case .list: table.addRepeatable(node, for: key)
    case .lastWins: table.addEntry(node, for: key, warnings: &warnings)
    case .firstWins: table.addOverruledEntry(node, for: key, warnings: &warnings)
    }
  }
}
