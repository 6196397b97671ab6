extension ConfigDocument {
  /// The settings that are commented out, in the order of the file.
  package var commentedDefaults: [CommentedDefault] {
    let syntax = format.syntax
    let lines = text.commentLines(marks: syntax.commentMarks, root: root)
    return lines.isEmpty ? [] : syntax.defaults(among: lines, in: text, root: root)
  }

  /// What the file says about each key, set or commented out: the comment lines right above it, or else the comment
  /// behind it.
  package var comments: [ConfigPath: String] {
    let marks = format.syntax.commentMarks
    let defaults = commentedDefaults
    let settings = Set(defaults.map(\.offset))
    let prose = text.commentLines(marks: marks, root: root).filter { !settings.contains($0.offset) }
    let proseByLine = Dictionary(prose.map { (text.lineStart(at: $0.offset), $0.content) }) { first, _ in first }

    func above(_ offset: Int) -> String? {
      guard text.startsLine(offset) else { return nil }
      var (lines, start): ([String], Int) = ([], text.lineStart(at: offset))
      while start > 0 {
        start = text.lineStart(at: text.endOfLine(before: start))
        guard let line = proseByLine[start] else { break }
        if !lines.isEmpty || !line.isEmpty { lines.append(line) }
      }
      return lines.isEmpty ? nil : lines.reversed().drop(while: \.isEmpty).joined(separator: "\n")
    }

    var comments: [ConfigPath: String] = [:]
    for setting in defaults where comments[setting.path] == nil { comments[setting.path] = above(setting.offset) }
    root.walk { path, node in
      guard !path.isRoot else { return }
      let end = node.layout == .block ? node.yaml?.marker ?? node.span.upperBound : node.span.upperBound
      let behind = text.comment(at: text.skipping(from: end) { $0.isBlank || $0 == "," }, marks: marks)?.content
      // Only a table under its own header has a line to itself; the line of an implied one is its first key's.
      guard node.layout != .dotted, node.layout != .implied || node.isList else { return }
      let start = format == .env ? text.lineStart(at: node.entry.lowerBound) : node.entry.lowerBound
      comments[path] = above(start) ?? behind ?? comments[path]
    }
    return comments
  }
}
