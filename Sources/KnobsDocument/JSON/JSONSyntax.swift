/// JSON, with comments and trailing commas.
struct JSONSyntax: Syntax {
  let commentMarks: [String] = ["//", "/*"]

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = JSONParser(text)
    return try parser.document()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try value.mappingScalars { (scalar) throws(DocumentError) in
      if scalar.number?.isFinite == false { throw DocumentError("JSON has no infinity and no NaN") }
      if case .date(let text) = scalar { return .string(text) }
      return scalar
    }
  }

  func replace(at site: Site, with value: ConfigValue) -> [Splice]? {
    guard site.node.layout == .bracketed else { return [writeWholeFile(value, in: site)] }
    let start = site.node.entry.lowerBound
    return [
      Splice(
        site.node.span, render(value, margin: site.text.startsLine(start) ? site.text.indent(at: start) : nil, in: site)
      )
    ]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: Site) -> [Splice] {
    guard site.node.layout == .bracketed else { return [writeWholeFile(.table(ConfigTable([(key, value)])), in: site)] }
    let model = (site.node.children.last ?? site.root.children.last).flatMap { node in
      node.keySpan.map { site.text.string($0.upperBound..<node.span.lowerBound) }
    }
    let colon: String = model == ":" ? ":" : model == " : " ? " : " : ": "
    let brackets = brackets(at: site)
    return brackets.insert(at: brackets.count, indent: indentUnit(in: site)) {
      key.quoted() + colon + render(value, margin: $0, in: site)
    }
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: Site) -> [Splice]? {
    let isCompact = site.node.children.last.map { !$0.children.isEmpty && !site.text.spansLines($0.span) } ?? false
    return brackets(at: site).insert(at: index, indent: indentUnit(in: site)) {
      render(value, margin: isCompact ? nil : $0, in: site)
    }
  }

  func remove(at site: Site) -> [Splice] {
    brackets(at: site.parent).remove(site.node.entry)
  }

  func move(from source: Int, to destination: Int, inList site: Site) -> [Splice] {
    brackets(at: site).move(from: source, to: destination)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    comments.compactMap { line in
      guard line.content.hasPrefix("\""), let member = value(of: "{\(line.content)\n}")?.table?.first else {
        return nil
      }
      var (node, path) = (root, ConfigPath.root)
      while let index = node.children.firstIndex(where: { $0.span.contains(line.offset) }) {
        path = path.appending(node.isTable ? .key(node.keys[index]) : .index(index))
        node = node.children[index]
      }
      return node.isTable
        ? CommentedDefault(path: path.appending(.key(member.key)), value: member.value, offset: line.offset) : nil
    }
  }

  private func brackets(at site: Site) -> Brackets {
    Brackets(site.node, in: site.text, commentMarks: commentMarks)
  }

  private func writeWholeFile(_ value: ConfigValue, in site: Site) -> Splice {
    site.text.insertLines(value.json(indent: "  ").lines, at: site.text.count)
  }

  /// The value on several lines under `margin`, or on one without.
  private func render(_ value: ConfigValue, margin: String?, in site: Site) -> String {
    guard let margin, value.list?.allSatisfy(\.isScalar) != true else { return value.description }
    return value.json(
      indent: indentUnit(in: site), margin: margin, lineEnd: site.text.lineEnding(near: site.node.span.lowerBound))
  }

  private func indentUnit(in site: Site) -> String {
    let first = site.root.children.first.map { site.text.indent(at: $0.entry.lowerBound) } ?? ""
    return first.isEmpty ? "  " : first
  }
}

extension ConfigValue {
  /// Reads one JSON value.
  package init(json: String) throws(DocumentError) {
    let root = try JSONSyntax().parse(SourceText(Array(json.utf8)))
    guard root.layout == .bracketed else { throw DocumentError("expected a value") }
    self = root.value
  }
}
