extension YAMLSyntax {
  /// A key with the place where it stands.
  private struct Level {
    let offset: Int
    let column: Int
    let path: ConfigPath
  }

  /// A commented-out key belongs under the nearest key above it, real or commented out, that is indented less.
  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    let comments = comments.filter { $0.content.contains(":") }
    guard !comments.isEmpty else { return [] }
    var keys = blockKeys(of: root, in: text)[...]
    let hasCapitals = keys.contains { $0.path.lastKey?.first?.isUppercase == true }
    var levels: [Level] = []
    return comments.compactMap { line in
      while let key = keys.first, key.offset < line.offset {
        levels.removeAll { $0.column >= key.column }
        levels.append(keys.removeFirst())
      }
      guard let (name, value) = setting(in: line, allowsCapitals: hasCapitals) else { return nil }
      let column = text.column(of: line.offset) + max(0, line.gap - 1)
      levels.removeAll { $0.column >= column }
      let path = (levels.last?.path ?? .root).appending(.key(name))
      guard !line.content.hasSuffix(":") else {
        levels.append(Level(offset: line.offset, column: column, path: path))
        return nil
      }
      return CommentedDefault(path: path, value: value, line: line)
    }
  }

  private func blockKeys(of root: Node, in text: SourceText) -> [Level] {
    var keys: [Level] = []
    root.walk { path, node in
      guard let start = node.keySpan?.lowerBound, node.yaml?.isInFlow == false else { return }
      keys.append(Level(offset: start, column: text.column(of: start), path: path))
    }
    return keys.sorted { $0.offset < $1.offset }
  }

  /// "Default: 5" and "Note: this" are prose, unless the file's keys are capitalised too. So are several bare words.
  private func setting(in line: CommentLine, allowsCapitals: Bool) -> (String, ConfigValue)? {
    let name = String(line.content.prefix { $0 != ":" })
    guard name.utf8.allSatisfy(\.isDottedKey) else { return nil }
    guard allowsCapitals || name.first?.isUppercase == false else { return nil }
    guard let value = value(of: line.content)?.table?[name] else { return nil }
    let isQuoted = line.content.contains { $0 == "\"" || $0 == "'" }
    return isQuoted || value.string?.contains(" ") != true ? (name, value) : nil
  }
}
