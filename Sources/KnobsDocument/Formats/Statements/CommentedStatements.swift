/// Finds the comments that are a setting, in a grammar with blocks, and the table that each stands in.
struct CommentedStatements {
  private typealias Block = (range: Range<Int>, path: ConfigPath, isTable: Bool)

  let text: SourceText
  let root: Node

  /// `setting` gives the key, from its table on, and the value of a comment that is one.
  func defaults(among comments: [CommentLine], setting: (CommentLine) -> (key: ConfigPath, value: ConfigValue)?)
    -> [CommentedDefault]
  {
    var (coming, around) = (blocks[...], [Block]())
    var (openBlocks, expected) = (0, 0)
    return comments.compactMap { line in
      // What stands in a block that is commented out has no place among the real ones.
      if text.skippingSpace(from: expected) != line.offset { openBlocks = 0 }
      expected = text.lineEnd(at: line.offset)
      let wasInside = openBlocks > 0
      if line.content.utf8.last?.isOne(of: "{[(") == true { openBlocks += 1 }
      if line.content.utf8.first?.isOne(of: "}])") == true { openBlocks = max(0, openBlocks - 1) }
      guard !wasInside, let (key, value) = setting(line) else { return nil }
      while let next = coming.first, next.range.lowerBound < line.offset { around.append(coming.removeFirst()) }
      around.removeAll { !$0.range.contains(line.offset) }
      guard around.last?.isTable != false else { return nil }
      return CommentedDefault(path: (around.last?.path ?? .root).appending(key), value: value, line: line)
    }
  }

  /// In the order of the text.
  private var blocks: [Block] {
    var blocks: [Block] = []
    root.walk { path, node in
      guard node.scalar == nil else { return }
      let ranges = node.statements.isEmpty && node.layout == .bracketed ? [node.span] : node.statements
      blocks += ranges.map { ($0, path, node.isTable) }
    }
    return blocks.sorted { $0.range.lowerBound < $1.range.lowerBound }
  }
}

extension FormatSyntax {
  /// The only setting that a text has.
  func onlySetting(in snippet: String) -> (key: ConfigPath, value: ConfigValue)? {
    guard let whole = value(of: snippet), whole.table?.count == 1 else { return nil }
    let (key, value) = whole.innermost
    return value.table == nil ? (key, value) : nil
  }
}
