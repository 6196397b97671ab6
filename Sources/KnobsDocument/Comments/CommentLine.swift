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
    isQuoted = spellings.contains { line.content.holds(bytesOf: $0) }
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
    let content = string(trimmed(start..<end))
    return CommentLine(offset: offset, gap: start - afterMark, content: content)
  }

  /// All comment lines, but for what only looks like one inside a value of several lines.
  func commentLines(marks: [String], root: Node) -> [CommentLine] {
    let markStarts = marks.compactMap(\.utf8.first)
    var lines: [CommentLine] = []
    var start = skippingSpace(from: 0)
    while start < count {
      if markStarts.contains(bytes[start]), let line = comment(at: start, marks: marks) { lines.append(line) }
      start = skippingSpace(from: lineEnd(at: start))
    }
    guard !lines.isEmpty else { return [] }
    var values: [Range<Int>] = []
    root.forEachScalarSpan { span in
      if spansLines(span) { values.append(span) }
    }
    values.sort { $0.lowerBound > $1.lowerBound }
    return lines.filter { line in
      let start = lineStart(at: line.offset)
      while let value = values.last, value.upperBound <= start { values.removeLast() }
      return values.last?.contains(start) != true
    }
  }
}
