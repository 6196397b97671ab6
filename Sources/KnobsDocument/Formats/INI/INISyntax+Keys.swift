/// Which key a dotted path means, in files whose names may have dots or ignore case.
extension INISyntax {
  func resolve(_ path: ConfigPath, in root: Node) -> ConfigPath {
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

  /// A name in the file, and how many of the path's names it takes up.
  private typealias Key = (name: String, length: Int)

  private func existingKey(_ names: [String], in table: Node?, depth: Int) -> Key? {
    guard let table else { return nil }
    let ignoresCase = dialect.sections == .git && (depth == 0 || names.count == 1)
    return (1...names.count).firstResult { length in
      var name = names.prefix(length).joined(separator: ".")
      if ignoresCase, table[name] == nil {
        name = table.keys.first { $0.lowercased() == name.lowercased() } ?? name
      }
      guard let found = table[name] else { return nil }
      return length == names.count || found.isTable ? (name, length) : nil
    }
  }

  /// Below the last level of sections, dots can only be part of a name. Git's middle part takes all but the key.
  private func newKey(_ names: [String], depth: Int) -> Key {
    let length =
      switch (dialect.sections, depth) {
      case (.flat, 0), (.git, 0): 1
      case (.git, _): max(1, names.count - 1)
      default: names.count
      }
    return (names.prefix(length).joined(separator: "."), length)
  }
}
