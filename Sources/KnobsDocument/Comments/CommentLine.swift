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
  package internal(set) var path: ConfigPath
  package internal(set) var value: ConfigValue
  package let isQuoted: Bool
  let offset: Int

  init(path: ConfigPath, value: ConfigValue, line: CommentLine) {
    self.path = path
    self.value = value
    offset = line.offset
    let spellings = value.string.map { ["\"\($0)\"", "'\($0)'"] } ?? []
    isQuoted = spellings.contains { line.content.contains($0) }
  }
}

extension SourceText {
  /// The comment that starts at `offset` and runs to the end of the line, if one does.
  func comment(at offset: Int, marks: [String]) -> CommentLine? {
    guard let mark = mark(among: marks, at: offset) else { return nil }
    let afterMark = skipping(from: offset + mark.utf8.count) { $0 == mark.utf8.last }
    let start = skippingBlanks(from: afterMark)
    var end = lineEnd(at: start)
    if mark == "/*" { end = (start..<end).first { has("*/", at: $0) } ?? end }
    let content = lenientString(trimmed(start..<end))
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
    var lines: [CommentLine] = []
    var start = 0
    while start < count {
      while let value = values.last, value.upperBound <= start { values.removeLast() }
      let isInValue = values.last?.contains(start) == true
      if !isInValue, let line = comment(at: skippingBlanks(from: start), marks: marks) {
        lines.append(line)
      }
      start = nextLine(after: start)
    }
    return lines
  }
}
