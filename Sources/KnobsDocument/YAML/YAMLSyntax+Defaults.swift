extension YAMLSyntax {
  /// A commented-out key belongs under the nearest key above it, real or commented out, that is indented less.
  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    typealias Level = (offset: Int, column: Int, path: ConfigPath)
    var keys: [Level] = []
    root.walk { path, node in
      if let key = node.keySpan, node.yaml?.isInFlow == false {
        keys.append((key.lowerBound, text.column(of: key.lowerBound), path))
      }
    }
    // "Default: 5" and "Note: this" are prose, unless the file's keys are capitalised too.
    let hasCapitals = keys.contains { $0.path.steps.last?.key?.first?.isUppercase == true }
    keys.sort { $0.offset > $1.offset }
    var levels: [Level] = []
    return comments.compactMap { line in
      while let key = keys.last, key.offset < line.offset {
        levels.removeAll { $0.column >= key.column }
        levels.append(keys.removeLast())
      }
      let name = line.content.prefix { $0 != ":" }
      guard name.utf8.allSatisfy({ $0.isBareKey || $0 == "." }), hasCapitals || name.first?.isUppercase == false,
        let value = value(of: line.content)?.table?[String(name)]
      else { return nil }
      let isQuoted = line.content.contains { $0 == "\"" || $0 == "'" }
      guard isQuoted || value.string?.contains(" ") != true else { return nil }
      let column = text.column(of: line.offset) + max(0, line.gap - 1)
      levels.removeAll { $0.column >= column }
      let path = (levels.last?.path ?? .root).appending(.key(String(name)))
      guard !line.content.hasSuffix(":") else {
        levels.append((line.offset, column, path))
        return nil
      }
      return CommentedDefault(path: path, value: value, offset: line.offset)
    }
  }
}
