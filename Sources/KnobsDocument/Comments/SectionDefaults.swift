extension Syntax {
  /// The commented-out defaults of a format with `[headers]`.
  ///
  /// One belongs to the header above it, also to a header that is itself commented out, until a real key or header
  /// comes. `isSetting` tells a setting from prose that happens to parse.
  func sectionDefaults(
    among comments: [CommentLine], root: Node, isSetting: (CommentLine, ConfigPath, ConfigValue) -> Bool
  ) -> [CommentedDefault] {
    let parsed = comments.compactMap { line in value(of: line.content).flatMap { $0 == .emptyTable ? nil : (line, $0) }
    }
    guard !parsed.isEmpty else { return [] }
    var landmarks: [(offset: Int, section: ConfigPath)] = []
    var sections: Set<ConfigPath> = [.root]
    root.walk { path, node in
      if node.isTable, node.layout == .block, !path.isRoot {
        sections.insert(path)
        landmarks += ([node.span] + node.laterHeaders).map { ($0.lowerBound, path) }
      } else if node.keySpan != nil {
        var section = path.parent
        while !sections.contains(section) { section = section.parent }
        landmarks.append((node.entry.lowerBound, section))
      }
    }
    landmarks.sort { $0.offset > $1.offset }
    var section = ConfigPath.root
    return parsed.compactMap { line, whole in
      while let landmark = landmarks.last, landmark.offset < line.offset { section = landmarks.removeLast().section }
      var (steps, value): ([ConfigPath.Step], ConfigValue) = ([], whole)
      while let table = value.table, table.count == 1 {
        (steps, value) = (steps + [.key(table[0].key)], table[0].value)
      }
      if line.content.hasPrefix("[") {
        section = ConfigPath(steps + (value.list == nil ? [] : [.index(0)]))
        return nil
      }
      let path = ConfigPath(section.steps + steps)
      return isSetting(line, path, value) ? CommentedDefault(path: path, value: value, offset: line.offset) : nil
    }
  }
}
