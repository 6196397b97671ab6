/// A line that holds nothing but a comment.
struct CommentLine {
  /// Where its mark stands.
  let offset: Int

  /// The blanks between the mark and the text.
  let gap: Int
  let content: String
}

/// A setting that the file shows, but has commented out: `# dpi=96`.
package struct CommentedDefault: Equatable {
  package let path: ConfigPath
  package let value: ConfigValue
  let offset: Int
}

extension SourceText {
  /// The comment that starts at `offset` and runs to the end of the line, if one does.
  func comment(at offset: Int, marks: [String]) -> CommentLine? {
    guard let mark = marks.first(where: { has($0, at: offset) }) else { return nil }
    let afterMark = skipping(from: offset + mark.utf8.count) { $0 == mark.utf8.last }
    let start = skipping(from: afterMark, while: \.isBlank)
    var end = lineEnd(at: start)
    if mark == "/*", let close = (start..<end).first(where: { has("*/", at: $0) }) { end = close }
    let content = lenientString(start..<max(start, skippingBack(from: end, while: \.isBlank)))
    return CommentLine(offset: offset, gap: start - afterMark, content: content)
  }

  /// All comment lines, but for what only looks like one inside a value of several lines.
  func commentLines(marks: [String], root: Node) -> [CommentLine] {
    var values: [Range<Int>] = []
    func collect(_ node: Node) {
      if node.scalar != nil, spansLines(node.span) { values.append(node.span) }
      for entry in node.entries { collect(entry) }
    }
    collect(root)
    values.sort { $0.lowerBound > $1.lowerBound }
    var (lines, start): ([CommentLine], Int) = ([], 0)
    while start < count {
      while values.last.map({ $0.upperBound <= start }) == true { values.removeLast() }
      if values.last?.contains(start) != true,
        let line = comment(at: skipping(from: start, while: \.isBlank), marks: marks)
      {
        lines.append(line)
      }
      start = nextLine(after: start)
    }
    return lines
  }
}
