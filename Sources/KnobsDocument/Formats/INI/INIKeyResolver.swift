/// Which key a dotted path means, in files whose names may have dots, ignore case or do without their section.
struct INIKeyResolver {
  let dialect: INIDialect

  func resolve(_ path: ConfigPath, in document: ConfigDocument) throws(DocumentError) -> ConfigPath {
    let direct = spelling(of: path, in: document.root)
    let hasOtherNames = dialect.findsKeysInSections || (dialect.keyNames != .exact && dialect.values != .git)
    guard hasOtherNames, document.node(at: direct) == nil else { return direct }
    let commented = document.commentedDefaults.map(\.path).uniqued()
    if let known = commented.first(where: { isSame($0, direct) }) { return known }
    guard dialect.findsKeysInSections, let name = path.joiningKeys.steps.first?.key else { return direct }
    let indexes = ConfigPath(path.joiningKeys.steps.dropFirst())
    for keys in [keysInSections(of: document.root), commented] {
      let matches = keys.filter { isSame(name, $0.lastKey ?? "") }
      guard matches.count <= 1 else { throw DocumentError(.ambiguous(name, among: matches)) }
      if let match = matches.first { return match.appending(indexes) }
    }
    return place(ofNew: direct, named: name, in: document.root)
  }

  /// The path with each name as the file has it.
  func spelling(of path: ConfigPath, in root: Node) -> ConfigPath {
    var resolved = ConfigPath.root
    var rest = path.steps[...]
    var node: Node? = root
    while var step = rest.first {
      let names = rest.prefix { $0.key != nil }.compactMap(\.key)
      var length = 1
      if !names.isEmpty {
        let depth = resolved.steps.count
        let key = existingKey(names, in: node, depth: depth) ?? newKey(names, depth: depth)
        step = .key(key.name)
        length = key.length
      }
      rest = rest.dropFirst(length)
      resolved = resolved.appending(step)
      node = node?[step]
    }
    return resolved
  }

  func isSame(_ key: String, _ other: String) -> Bool {
    dialect.keyNames.folded(key) == dialect.keyNames.folded(other)
  }

  func isSame(_ path: ConfigPath, _ other: ConfigPath) -> Bool {
    path.parent == other.parent && isSame(path.lastKey ?? "", other.lastKey ?? "")
  }

  /// A name in the file, and how many of the path's names it takes up.
  private typealias Key = (name: String, length: Int)

  private func keysInSections(of root: Node) -> [ConfigPath] {
    zip(root.keys, root.children).flatMap { section, node in
      node.keys.map { ConfigPath([.key(section), .key($0)]) }
    }
  }

  /// A key that is named without a section goes into the main one.
  ///
  /// PHP's keys have dots, so there the first name is a section only if it is written as PHP writes those.
  private func place(ofNew key: ConfigPath, named name: String, in root: Node) -> ConfigPath {
    guard let main = dialect.mainSection, key.lastIndex == nil, let first = key.keys.first else { return key }
    guard dialect.values == .php else {
      return key.steps.count == 1 ? spelling(of: ConfigPath([.key(main), .key(name)]), in: root) : key
    }
    if key.steps.count > 1, first.utf8.first?.isUppercase == true { return key }
    let tables = root.keys.filter { root[$0]?.isTable == true }
    let section = tables.first { $0.lowercased() == first } ?? tables.first { $0 == main }
    return ConfigPath(([section, name] as [String?]).compactMap { $0.map { .key($0) } })
  }

  private func existingKey(_ names: [String], in table: Node?, depth: Int) -> Key? {
    guard let table else { return nil }
    let keys: [Key] = (1...names.count).compactMap { length in
      let given = names.prefix(length).joined(separator: ".")
      let name = table[given] == nil ? otherSpelling(of: given, in: table, depth: depth) : given
      guard let name, let found = table[name] else { return nil }
      return length == names.count || found.isTable ? (name, length) : nil
    }
    // With both [a] and [a.b], the one that has the key is meant. Python's files have many such sections.
    let holder = keys.first { name, length in
      table[name]?[names.dropFirst(length).joined(separator: ".")] != nil
    }
    return holder ?? (dialect.continuation == .python ? keys.last : keys.first)
  }

  private func otherSpelling(of name: String, in table: Node, depth: Int) -> String? {
    guard dialect.keyNames != .exact else { return nil }
    return zip(table.keys, table.children).first { key, node in
      guard node.isTable else { return isSame(key, name) }
      return depth == 0 && dialect.sectionNames.folded(key) == dialect.sectionNames.folded(name)
    }?.0
  }

  /// Below the last level of sections, dots can only be part of a name. Git's middle part takes all but the key.
  private func newKey(_ names: [String], depth: Int) -> Key {
    let length =
      switch (dialect.sectionDepth, depth) {
      case (1..., 0): 1
      case (2, _): max(1, names.count - 1)
      default: names.count
      }
    return (names.prefix(length).joined(separator: "."), length)
  }
}
