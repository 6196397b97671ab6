/// Which key a path means, and which comments are statements.
extension BraceSyntax {
  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    let resolver = BlockKeyResolver(
      isAlwaysList: { $0.lastKey.map(dialect.listBlocks.contains) == true },
      ignoresCase: { $0.lastKey?.isAmong(dialect.caselessStatements) == true },
      lengthOfNewKey: { names, table in
        if table.lastKey.map(dialect.namedBlocks.contains) == true { return max(1, names.count - 1) }
        return names[0].isAmong(dialect.dottedStatements) ? names.count : 1
      })
    return resolver.resolve(path, in: document)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    CommentedStatements(text: text, root: root).defaults(among: comments, setting: setting(in:))
  }

  /// Where statements are lines, any sentence is one. So it must touch its mark, or start as no sentence does.
  private func setting(in line: CommentLine) -> (key: ConfigPath, value: ConfigValue)? {
    guard let (key, value) = onlySetting(in: line.content) else { return nil }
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
}
