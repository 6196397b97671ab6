/// JSON, with comments and trailing commas.
struct JSONSyntax: FormatSyntax {
  let commentMarks: [String] = ["//", "/*"]

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = JSONParser(text)
    return try parser.document()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try value.mappingScalars { (scalar) throws(DocumentError) in
      if scalar.number?.isFinite == false { throw DocumentError(.notFinite) }
      if case .date(let text) = scalar { return .string(text) }
      return scalar
    }
  }

  func replace(at site: EditSite, with value: ConfigValue) -> [Splice]? {
    guard site.node.layout == .bracketed else { return [writeWholeFile(value, in: site)] }
    let start = site.node.entry.lowerBound
    let margin = site.text.startsLine(start) ? site.text.indent(at: start) : nil
    return [Splice(site.node.span, render(value, margin: margin, in: site))]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) -> [Splice] {
    guard site.node.layout == .bracketed else { return [writeWholeFile(.table(ConfigTable([(key, value)])), in: site)] }
    let brackets = brackets(at: site)
    return brackets.insert(at: brackets.count, indent: indentUnit(in: site)) {
      key.quoted() + colon(in: site) + render(value, margin: $0, in: site)
    }
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) -> [Splice]? {
    let isCompact = site.node.children.suffix(1).contains { last in
      !last.children.isEmpty && !site.text.spansLines(last.span)
    }
    return brackets(at: site).insert(at: index, indent: indentUnit(in: site)) {
      render(value, margin: isCompact ? nil : $0, in: site)
    }
  }

  func remove(at site: EditSite) -> [Splice] {
    brackets(at: site.parent).remove(site.node.entry)
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    brackets(at: site).move(from: source, to: destination)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    // The tables that are themselves commented out around a line. Nil stands for one without a key, or for a list.
    var open: [String?] = []
    var end = 0
    return comments.compactMap { line in
      if text.skippingSpace(from: end) != line.offset { open = [] }
      end = text.lineEnd(at: line.offset)
      let member = line.content.hasPrefix("\"") ? value(of: "{\(line.content)\n}")?.table?.first : nil
      guard let member else {
        follow(line.content, in: &open)
        return nil
      }
      guard !open.contains(nil), let table = pathOfTable(around: line.offset, in: root) else { return nil }
      let keys = open.compactMap { $0 } + [member.key]
      return CommentedDefault(path: ConfigPath(table.steps + keys.map { .key($0) }), value: member.value, line: line)
    }
  }

  private func follow(_ line: String, in open: inout [String?]) {
    if line.hasPrefix("}") || line.hasPrefix("]") { _ = open.popLast() }
    if let table = value(of: "{\(line)\n}}")?.table, line.hasPrefix("\"") {
      open.append(table.keys.first)
    } else if line.hasSuffix("{") || line.hasSuffix("[") {
      open.append(nil)
    }
  }

  private func pathOfTable(around offset: Int, in root: Node) -> ConfigPath? {
    var (node, path) = (root, ConfigPath.root)
    while let index = node.children.firstIndex(where: { $0.span.contains(offset) }) {
      path = path.appending(node.step(toChildAt: index))
      node = node.children[index]
    }
    return node.isTable ? path : nil
  }

  /// The colon with the blanks that the file has around it.
  private func colon(in site: EditSite) -> String {
    let neighbour = site.node.children.last ?? site.root.children.last
    guard let neighbour, let key = neighbour.keySpan else { return ": " }
    let habit = site.text.string(key.upperBound..<neighbour.span.lowerBound)
    return [":", " : "].contains(habit) ? habit : ": "
  }

  private func brackets(at site: EditSite) -> BracketEditor {
    BracketEditor(site.node, in: site.text, commentMarks: commentMarks)
  }

  private func writeWholeFile(_ value: ConfigValue, in site: EditSite) -> Splice {
    site.text.insertLines(value.json(indent: "  ").lines, at: site.text.count)
  }

  /// The value on several lines under `margin`, or on one without.
  private func render(_ value: ConfigValue, margin: String?, in site: EditSite) -> String {
    guard let margin, value.list?.allSatisfy(\.isScalar) != true else { return value.description }
    let lineEnd = site.text.lineEnding(near: site.node.span.lowerBound)
    return value.json(indent: indentUnit(in: site), margin: margin, lineEnd: lineEnd)
  }

  private func indentUnit(in site: EditSite) -> String {
    guard let first = site.root.children.first else { return "  " }
    let indent = site.text.indent(at: first.entry.lowerBound)
    return indent.isEmpty ? "  " : indent
  }
}

extension ConfigValue {
  /// Reads one JSON value.
  package init(json: String) throws(DocumentError) {
    let root = try JSONSyntax().parse(SourceText(json))
    guard root.layout == .bracketed else { throw DocumentError(.noValue) }
    self = root.value
  }
}
