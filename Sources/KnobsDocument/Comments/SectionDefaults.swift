extension FormatSyntax {
  /// The commented-out defaults of a format with `[headers]`.
  ///
  /// One belongs to the header above it, also to a header that is itself commented out, until a real key or header
  /// comes. `isSetting` tells a setting, by its key within the section, from prose that happens to parse.
  func sectionDefaults(
    among comments: [CommentLine], root: Node,
    isSetting: (CommentLine, ConfigPath, ConfigValue) -> Bool
  ) -> [CommentedDefault] {
    let parsed = comments.compactMap { line -> (CommentLine, ConfigPath, ConfigValue)? in
      guard let whole = value(of: line.content), whole != .emptyTable else { return nil }
      let (key, value) = whole.innermost
      return line.content.hasPrefix("[") || isSetting(line, key, value) ? (line, key, value) : nil
    }
    guard !parsed.isEmpty else { return [] }
    var landmarks = root.landmarks[...]
    var section = ConfigPath.root
    return parsed.compactMap { line, key, value in
      while let landmark = landmarks.first, landmark.offset < line.offset {
        section = landmarks.removeFirst().section
      }
      if line.content.hasPrefix("[") {
        // An aside in brackets is no header.
        guard key.description.count(where: \.isWhitespace) < 4 else { return nil }
        section = value.list == nil ? key : key.appending(.index(0))
        return nil
      }
      let path = ConfigPath(section.steps + key.steps)
      return CommentedDefault(path: path, value: value, line: line)
    }
  }
}

extension Node {
  /// The real headers and keys in the order of the text, each with the section that it opens or stands in.
  fileprivate var landmarks: [(offset: Int, section: ConfigPath)] {
    var landmarks: [(offset: Int, section: ConfigPath)] = []
    var sections: Set<ConfigPath> = [.root]
    walk { path, node in
      if node.isTable, node.layout == .block, !path.isRoot {
        sections.insert(path)
        landmarks += ([node.span] + node.laterHeaders).map { ($0.lowerBound, path) }
      } else if node.keySpan != nil {
        var section = path.parent
        while !sections.contains(section) { section = section.parent }
        landmarks.append((node.entry.lowerBound, section))
      }
    }
    return landmarks.sorted { $0.offset < $1.offset }
  }
}

extension ConfigValue {
  /// What lies inside tables of one key each, and the way to it.
  var innermost: (key: ConfigPath, value: ConfigValue) {
    var (key, value) = (ConfigPath.root, self)
    while let table = value.table, table.count == 1 {
      key = key.appending(.key(table[0].key))
      value = table[0].value
    }
    return (key, value)
  }
}
