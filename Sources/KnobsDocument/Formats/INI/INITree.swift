/// Puts the lines of an INI file into a tree: a table for each section, and a list for a key that is repeated.
struct INITree {
  let root: Node = Node(.table, layout: .block, span: 0..<0)
  private let ignoresCase: Bool

  /// The first spelling of each name in each table, where case is ignored.
  private var spellings: [ObjectIdentifier: [String: String]] = [:]

  init(_ lines: [INIScanner.Line], dialect: INIDialect) {
    ignoresCase = dialect.sections == .git
    let keys = keysBesideSections(in: lines)
    var table = root
    for line in lines {
      switch line {
      case .header(var parts, let span):
        // A section may have the name of a key beside it, as git's color.diff does. The key keeps the name.
        for depth in parts.indices where keys.contains(parts[...depth].map(folded)) {
          parts[depth] = "[\(parts[depth])]"
        }
        table = open(parts, at: span)
      case .entry(let key, let node):
        add(node, for: spelling(of: key, in: table), to: table)
      }
    }
  }

  /// The keys that stand at a level which can have sections too, each after the section that it is in.
  private func keysBesideSections(in lines: [INIScanner.Line]) -> Set<[String]> {
    let levels = ignoresCase ? 2 : 1
    var keys: Set<[String]> = []
    var section: [String] = []
    for line in lines {
      switch line {
      case .header(let parts, _):
        section = parts
      case .entry(let key, _):
        if section.count < levels { keys.insert((section + [key]).map(folded)) }
      }
    }
    return keys
  }

  private func folded(_ name: String) -> String { ignoresCase ? name.lowercased() : name }

  private mutating func spelling(of name: String, in table: Node) -> String {
    guard ignoresCase else { return name }
    let first = spellings[ObjectIdentifier(table)]?[folded(name)] ?? name
    spellings[ObjectIdentifier(table), default: [:]][folded(name)] = first
    return first
  }

  private mutating func open(_ parts: [String], at span: Range<Int>) -> Node {
    var table = root
    for (depth, part) in parts.enumerated() {
      var name = depth == 0 ? spelling(of: part, in: table) : part
      while table[name]?.isTable == false { name = "[\(name)]" }
      let child = table[name] ?? Node(.table, layout: .implied, span: span)
      table.set(name, to: child)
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

  private func add(_ node: Node, for key: String, to table: Node) {
    guard let earlier = table[key] else { return table.addNew(key, node) }
    let list = earlier.isList ? earlier : Node(.list, layout: .implied, span: earlier.entry)
    if !earlier.isList { list.append(earlier) }
    list.append(node)
    table.set(key, to: list)
  }
}
