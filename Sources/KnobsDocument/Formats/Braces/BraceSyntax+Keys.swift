/// Which key a path means, and which comments are statements.
extension BraceSyntax {
  /// Dots may be part of a name, and the only block of a name can be called with or without `[0]`.
  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    var resolved = ConfigPath.root
    var rest = path.steps[...]
    while let step = rest.first {
      let node = document.node(at: resolved)
      let names = rest.prefix { $0.key != nil }.compactMap(\.key)
      guard !names.isEmpty else {
        rest.removeFirst()
        if step != .index(0) || node?.isList != false {
          resolved = resolved.appending(step)
        }
        continue
      }
      let isNewList = node == nil && resolved.lastKey.map(dialect.listBlocks.contains) == true
      if isNewList || (node?.isList == true && node?.children.count == 1) {
        resolved = resolved.appending(.index(0))
        continue
      }
      let length = lengthOfKey(names, in: node, at: resolved)
      var name = names.prefix(length).joined(separator: ".")
      if resolved.lastKey?.isAmong(dialect.caselessStatements) == true, node?[name] == nil {
        name = node?.keys.first { $0.lowercased() == name.lowercased() } ?? name
      }
      resolved = resolved.appending(.key(name))
      rest = rest.dropFirst(length)
    }
    return resolved
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    var openBlocks = 0
    var expected = 0
    return comments.compactMap { line in
      // What stands in a block that is commented out has no place among the real ones.
      if text.skippingSpace(from: expected) != line.offset { openBlocks = 0 }
      expected = text.lineEnd(at: line.offset)
      let wasInside = openBlocks > 0
      if line.content.hasSuffix("{") { openBlocks += 1 }
      if line.content.hasPrefix("}") { openBlocks = max(0, openBlocks - 1) }
      guard !wasInside, let (key, value) = setting(in: line) else { return nil }
      return CommentedDefault(path: table(around: line.offset, in: root).appending(key), value: value, line: line)
    }
  }

  private func lengthOfKey(_ names: [String], in table: Node?, at path: ConfigPath) -> Int {
    let existing = (1...names.count).first { length in
      let node = table?[names.prefix(length).joined(separator: ".")]
      return node != nil && (length == names.count || node?.scalar == nil)
    }
    if let existing { return existing }
    if path.lastKey.map(dialect.namedBlocks.contains) == true {
      return max(1, names.count - 1)
    }
    return names[0].isAmong(dialect.dottedStatements) ? names.count : 1
  }

  /// Where statements are lines, any sentence is one. So it must touch its mark, or start as no sentence does.
  private func setting(in line: CommentLine) -> (key: ConfigPath, value: ConfigValue)? {
    guard let whole = value(of: line.content), whole.table?.count == 1 else { return nil }
    let (key, value) = whole.innermost
    guard value.isScalar, let name = key.keys.first, name.isWord(with: "."), name == name.lowercased() else {
      return nil
    }
    if !dialect.hasLines {
      return value.plainText.split(separator: " ").count <= 8 ? (key, value) : nil
    }
    guard value != .string(""), !value.plainText.hasSuffix(".") else { return nil }
    let isKeyed = key.steps.count > 1 && key.keys[1].holds(anyOf: "$+:*0123456789")
    let isKeyword = key.steps.count == 1 && (line.gap == 0 || name.holds(anyOf: "_."))
    return isKeyed || isKeyword ? (key, value) : nil
  }

  private func table(around offset: Int, in root: Node) -> ConfigPath {
    var innermost = ConfigPath.root
    root.walk { path, node in
      if node.isTable, node.statements.contains(where: { $0.contains(offset) }) { innermost = path }
    }
    return innermost
  }
}
