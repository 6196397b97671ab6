/// The INI family. Every value is text, a section is a table, and a key that is repeated is a list.
struct INISyntax: Syntax {
  let dialect: INIDialect

  var commentMarks: [String] { dialect.commentMarks }

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var scanner = INIScanner(text, dialect: dialect)
    let root = INITree(try scanner.lines(), dialect: dialect).root
    root.warnings = scanner.warnings
    return root
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    switch value {
    case .null:
      throw DocumentError("\(dialect.name) has no null; unset the key instead")
    case .bool(let flag):
      return .string(SwitchWord(old?.string ?? "")?.word(for: flag) ?? String(flag))
    case .list(let items):
      guard items.allSatisfy(\.isScalar), let first = items.first else {
        throw DocumentError("a list in \(dialect.name) is a repeated key, so it needs one or more plain values")
      }
      return items.count == 1
        ? try stored(first, over: old)
        : .list(try items.map { (item) throws(DocumentError) in try stored(item, over: nil) })
    case .table(let table):
      return .table(
        ConfigTable(
          try table.map { (key, item) throws(DocumentError) in (key, try stored(item, over: old?[.key(key)])) }))
    default:
      return .string(value.plainText)
    }
  }

  func replace(at site: Site, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let (text, node) = (site.text, site.node)
    if site.parent.node.isList, value.string == nil {
      throw DocumentError("an item of a repeated key must be a plain value")
    }
    guard !node.isTable, let new = (value.list ?? [value]).first?.string else { return nil }
    let lines = node.isList ? node.children : [node]
    guard let last = lines.last else { return nil }
    let writer = writer(like: last, in: site)
    let further = value.list.map { ConfigValue.list(Array($0.dropFirst())) }
    let added = try further.map { (rest) throws(DocumentError) in try writer.lines(key(of: last, in: text), rest) }
    return try (last.scalar == .string(new) ? [] : [replaceValue(of: last, with: new, writer: writer, in: text)])
      + text.removeLines(lines.dropLast().map(\.entry))
      + (added.map { [text.insertLines($0, at: text.nextLine(after: last.span.upperBound))] } ?? [])
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: Site) throws(DocumentError) -> [Splice] {
    let (text, table) = (site.text, site.node)
    let neighbour = table.ownLines.max { $0.span.lowerBound < $1.span.lowerBound }
    let writer = writer(like: neighbour, in: site)
    let header = site.path.steps.compactMap(\.key)
    if value.table != nil || table.layout == .implied {
      let lines = try writer.section(
        header + (value.table == nil ? [] : [key]), value.table ?? ConfigTable([(key, value)]))
      return [text.insertLines(text.count == 0 ? Array(lines.dropFirst()) : lines, at: text.count)]
    }
    if site.path.isRoot, dialect.sections != .none, dialect.values != .optionallyQuoted {
      throw DocumentError("in \(dialect.name) every key belongs to a section; name one, as in section.\(key)")
    }
    let lines = try writer.lines(key, value)
    if let anchor = neighbour?.span ?? (site.path.isRoot ? nil : table.span) {
      return [text.insertLines(lines, at: text.nextLine(after: anchor.upperBound))]
    }
    return [
      text.insertLines(
        lines, at: text.endOfPreamble(before: table.children.map(\.span.lowerBound).min(), marks: commentMarks))
    ]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: Site) throws(DocumentError) -> [Splice]? {
    let (text, items) = (site.text, site.node.children)
    let model = items[min(index, items.count - 1)]
    let lines = try writer(like: model, in: site).lines(key(of: model, in: text), value)
    return [
      text.insertLines(
        lines,
        at: index < items.count
          ? text.lineStart(at: model.entry.lowerBound) : text.nextLine(after: model.span.upperBound))
    ]
  }

  func remove(at site: Site) -> [Splice] {
    site.removalOfLines
  }

  func move(from source: Int, to destination: Int, inList site: Site) -> [Splice] {
    let slots = site.node.children.map { $0.entry.lowerBound..<site.text.lineEnd(at: $0.span.upperBound) }
    return site.text.rotate(slots, from: source, to: destination)
  }

  func resolve(_ path: ConfigPath, in root: Node) -> ConfigPath {
    var (resolved, rest, node) = (ConfigPath.root, path.steps[...], Optional(root))
    while let first = rest.first {
      let names = rest.prefix { $0.key != nil }.compactMap(\.key)
      let ignoresCase = dialect.sections == .git && (resolved.isRoot || names.count == 1)
      let match = names.indices.firstResult { last -> (name: String, length: Int)? in
        let name = names[...last].joined(separator: ".")
        let found = node?[name] == nil ? node?.keys.first { ignoresCase && $0.lowercased() == name.lowercased() } : name
        return found.flatMap { last == names.count - 1 || node?[$0]?.isTable == true ? ($0, last + 1) : nil }
      }
      // Below the last level of sections, dots can only be part of a name. Git's middle part takes all but the key.
      let levels = dialect.sections == .none ? 0 : 1
      let length = resolved.steps.count < levels ? 1 : dialect.sections == .git ? max(1, names.count - 1) : names.count
      let step =
        match.map { .key($0.name) } ?? (names.isEmpty ? first : .key(names.prefix(length).joined(separator: ".")))
      rest = rest.dropFirst(match?.length ?? max(1, min(length, names.count)))
      (resolved, node) = (resolved.appending(step), node?[step])
    }
    return resolved
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    sectionDefaults(among: comments, root: root) { line, path, value in
      guard let key = path.steps.last?.key, key.utf8.allSatisfy({ $0.isBareKey || $0.isOne(of: ".+[]") }),
        key.contains(where: \.isLetter)
      else { return false }
      guard dialect.separator == .blank else {
        return line.content.replacing("export ", with: "").dropFirst(key.count).first { $0 != " " && $0 != "\t" } == "="
      }
      // Any sentence is a key and a value here, so only what is short and ends a paragraph counts.
      let words = value.plainText.split(separator: " ")
      let below = text.skipping(from: text.nextLine(after: line.offset), while: \.isBlank)
      let endsParagraph =
        text.comment(at: below, marks: commentMarks).map { $0.content.split(separator: " ").count <= 4 } ?? true
      return key.first?.isLowercase == true && (1...3).contains(words.count) && words.last?.last?.isPunctuation == false
        && endsParagraph
        || (line.gap == 0 && !words.isEmpty)
    }
  }

  private func key(of node: Node, in text: SourceText) -> String { text.lenientString(node.keySpan ?? node.span) }

  private func replaceValue(of node: Node, with new: String, writer: INIWriter, in text: SourceText)
    throws(DocumentError) -> Splice
  {
    let (span, keyEnd) = (node.span, node.keySpan?.upperBound ?? 0)
    let hasComment = text.skipping(from: span.upperBound, while: \.isBlank) < text.lineEnd(at: span.upperBound)
    var spelled = try writer.spell(new, like: text.lenientString(span), beforeComment: hasComment)
    if span.lowerBound == keyEnd {
      spelled = writer.assignment + spelled
    } else if span.isEmpty, text[keyEnd]?.isBlank == true || text[keyEnd] == ":",
      text[span.lowerBound - 1]?.isBlank == false
    {
      spelled = " " + spelled
    }
    // A value that was in Latin-1 stays so, because its reader expects that.
    let latin = spelled.unicodeScalars.compactMap { UInt8(exactly: $0.value) }
    let isLatin =
      String(validating: text.bytes[span], as: UTF8.self) == nil && String(lenient: latin).hasSameBytes(as: spelled)
    return isLatin ? Splice(span, bytes: latin) : Splice(span, spelled)
  }

  /// A writer with the habits of `neighbour`, or else of the file's other keys, or else of its commented-out ones.
  private func writer(like neighbour: Node?, in site: Site) -> INIWriter {
    let text = site.text
    var writer = INIWriter(dialect: dialect, assignment: dialect.assignment, prefix: dialect.indent)
    writer.lineEnd = text.lineEnding(near: site.node.span.lowerBound)
    let model = neighbour.flatMap { $0.span.isEmpty ? nil : $0 } ?? site.node.lastValue ?? site.root.lastValue
    if let key = (neighbour ?? model)?.keySpan {
      let before = text.string(text.lineStart(at: key.lowerBound)..<key.lowerBound)
      writer.prefix = before.contains("]") ? "" : before
    }
    var gap = model.flatMap { node in node.keySpan.map { text.string($0.upperBound..<node.span.lowerBound) } }
    if gap == nil,
      let first = defaults(among: text.commentLines(marks: commentMarks, root: site.root), in: text, root: site.root)
        .first
    {
      gap =
        text.string(first.offset..<text.lineEnd(at: first.offset)).contains(" = ") && dialect.separator != .blank
        ? " = " : nil
    }
    // Padding that lines values up fits only the key that it follows, so it counts as one space.
    if let gap, let mark = gap.first(where: { !$0.isWhitespace }) {
      writer.assignment = (gap.first == mark ? "" : " ") + String(mark) + (gap.last == mark ? "" : " ")
    }
    return writer
  }
}

extension Node {
  /// The `key = value` lines of this table itself.
  fileprivate var ownLines: [Node] { children.flatMap { $0.isTable ? [] : $0.isList ? $0.children : [$0] } }

  fileprivate var lastValue: Node? {
    scalar == nil ? children.reversed().firstResult(\.lastValue) : span.isEmpty ? nil : self
  }
}
