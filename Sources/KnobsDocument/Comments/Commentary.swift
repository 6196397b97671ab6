/// What a document's comments say about its keys.
package struct Commentary {
  private let document: ConfigDocument
  private let marks: [String]
  private var proseByLine: [Int: String] = [:]
  private var defaults: [ConfigPath: CommentedDefault] = [:]
  private var names: [ConfigPath: [(key: String, offset: Int)]] = [:]

  package init(of document: ConfigDocument) {
    self.document = document
    let (text, syntax) = (document.text, document.format.syntax)
    marks = syntax.commentMarks
    let lines = text.commentLines(marks: marks, root: document.root)
    let settings = lines.isEmpty ? [] : syntax.defaults(among: lines, in: text, root: document.root)
    let offsets = Set(settings.map(\.offset))
    for line in lines where !offsets.contains(line.offset) {
      proseByLine[text.lineStart(at: line.offset)] = line.content
    }
    for setting in settings where defaults[setting.path] == nil {
      var (path, isKnown) = (setting.path, names[setting.path] != nil)
      while !isKnown, let key = path.steps.last?.key {
        path = path.parent
        isKnown = names[path] != nil || defaults[path] != nil
        names[path, default: []].append((key, setting.offset))
      }
      defaults[setting.path] = setting
    }
  }

  /// The value of the first line that has this key commented out.
  package func commentedValue(at path: ConfigPath) -> ConfigValue? { defaults[path]?.value }

  /// Whether keys of this table are commented out.
  package func hasCommentedKeys(in path: ConfigPath) -> Bool { names[path] != nil }

  /// The keys `present` in a table and those that are commented out, in the order in which the file first shows them.
  package func keys(in path: ConfigPath, with present: [String]) -> [String] {
    guard let commented = names[path] else { return present }
    let (table, known) = (node(at: path), Set(commented.map(\.key)))
    let others = present.filter { !known.contains($0) }.map { (key: $0, offset: table?[$0]?.entry.lowerBound ?? .max) }
    return (commented + others).sorted { $0.offset < $1.offset }.map(\.key)
  }

  /// The comment lines right above a key, or else the comment behind it, or else those above its commented-out default.
  package func comment(on path: ConfigPath) -> String? {
    node(at: path).flatMap(comment) ?? defaults[path].flatMap { prose(above: $0.offset) }
  }

  private func node(at path: ConfigPath) -> Node? {
    let trail = document.root.trail(along: path)
    return trail.count > path.steps.count ? trail.last : nil
  }

  private func comment(on node: Node) -> String? {
    // Only a table under its own header has a line to itself; the line of an implied one is its first key's.
    guard node !== document.root, node.layout != .dotted, node.layout != .implied || node.isList else { return nil }
    let text = document.text
    let end = node.layout == .block ? node.yaml?.marker ?? node.span.upperBound : node.span.upperBound
    return prose(above: document.format == .env ? text.lineStart(at: node.entry.lowerBound) : node.entry.lowerBound)
      ?? text.comment(at: text.skipping(from: end) { $0.isBlank || $0 == "," }, marks: marks)?.content
  }

  private func prose(above offset: Int) -> String? {
    let text = document.text
    guard !proseByLine.isEmpty, text.startsLine(offset) else { return nil }
    var (lines, start): ([String], Int) = ([], text.lineStart(at: offset))
    while start > 0 {
      start = text.lineStart(at: text.endOfLine(before: start))
      guard let line = proseByLine[start] else { break }
      if !lines.isEmpty || !line.isEmpty { lines.append(line) }
    }
    return lines.isEmpty ? nil : lines.reversed().drop(while: \.isEmpty).joined(separator: "\n")
  }
}

extension ConfigDocument {
  /// The settings that are commented out, in the order of the file.
  package var commentedDefaults: [CommentedDefault] {
    let syntax = format.syntax
    let lines = text.commentLines(marks: syntax.commentMarks, root: root)
    return lines.isEmpty ? [] : syntax.defaults(among: lines, in: text, root: root)
  }

  /// The comment lines before the first value, where editors look for a schema's address.
  package var leadingComments: [String] {
    var (lines, start): ([String], Int) = ([], text.skipping(from: 0, while: \.isSpace))
    while true {
      let line = text.comment(at: start, marks: format.syntax.commentMarks)
      guard line != nil || text.has("---", at: start) else { return lines }
      if let line { lines.append(line.content) }
      start = text.skipping(from: text.lineEnd(at: start), while: \.isSpace)
    }
  }
}
