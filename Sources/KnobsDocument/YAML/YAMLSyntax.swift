/// YAML, as libyaml reads it, with the types of 1.2's core schema.
struct YAMLSyntax: Syntax {
  let commentMarks: [String] = ["#"]

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = YAMLParser(text)
    return try parser.stream()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try value.mappingScalars { if case .date(let text) = $0 { .string(text) } else { $0 } }
  }

  func replace(at site: Site, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let (text, node, span) = (site.text, site.node, site.node.span)
    let writer = YAMLWriter(like: site.root, in: text)
    guard let place = node.yaml else {
      guard node.isTable else { throw site.refusal("a file of several documents cannot be replaced as a whole") }
      return [text.insertLines(writer.lines(value), at: text.count)]
    }
    try requireUnreferenced(node.entries, in: site)
    guard let marker = place.marker else {
      guard place.isInFlow else {
        throw site.refusal("\(site.path) is an explicit key (?) without a colon; add one in an editor")
      }
      return [Splice(span, ": " + writer.inline(value, isInFlow: true))]
    }
    let old = node.scalar == nil ? "" : text.string(span)
    let isBlockScalar = old.hasPrefix("|") || old.hasPrefix(">")
    if isBlockScalar, let string = value.string, let block = writer.blockScalar(string, replacing: span, in: text) {
      return [Splice(span, block)]
    }
    let isFlow = place.isInFlow || (node.scalar == nil && node.layout == .bracketed && node.alias == nil)
    if value.isBlock, !isFlow, site.parent.node.isTable, !site.path.isRoot, node.layout != .block, !isBlockScalar {
      let lines = writer.nestedLines(value).indented(by: text.column(of: node.entry.lowerBound))
      let start =
        text.spansLines(marker..<max(marker, span.lowerBound)) ? span.lowerBound : min(marker, span.lowerBound)
      return [Splice(start..<span.upperBound), text.insertLines(lines, at: text.nextLine(after: span.upperBound))]
    }
    if value.isBlock, site.path.isRoot, span.isEmpty {
      return [text.insertLines(writer.lines(value), at: text.nextLine(after: marker))]
    }
    let new = writer.inline(value, like: old, isInFlow: place.isInFlow)
    if node.layout == .block, text.startsLine(span.lowerBound), marker > 0 {
      return [Splice(at: marker, " " + new)] + text.removeLines([span])
    }
    guard isBlockScalar else { return [Splice(span, span.isEmpty ? " " + new : new)] }
    let header =
      text.skipping(from: span.lowerBound) { $0.isOne(of: "|>+-0123456789") }..<text.lineEnd(at: span.lowerBound)
    return [Splice(span, new + text.string(header))]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: Site) throws(DocumentError) -> [Splice] {
    let writer = YAMLWriter(like: site.root, in: site.text)
    guard site.node.layout == .block else {
      let brackets = try brackets(at: site)
      return brackets.insert(at: brackets.count) { _ in writer.flowPair(key, value) }
    }
    return [append(writer.lines(.table(ConfigTable([(key, value)]))), to: site)]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: Site) throws(DocumentError) -> [Splice]? {
    let (text, list) = (site.text, site.node)
    let writer = YAMLWriter(like: site.root, in: text)
    let quote = list.children.last { $0.scalar?.string != nil }.map { String(text.string($0.span).prefix(1)) }
    let model = quote == "'" || quote == "\"" ? quote ?? "" : ""
    guard list.layout == .block else {
      return try brackets(at: site).insert(at: index) { _ in writer.inline(value, like: model, isInFlow: true) }
    }
    let lines = writer.lines(.list([value]), like: model)
    guard index < list.children.count else { return [append(lines, to: site)] }
    let dash = list.children[index].entry.lowerBound
    let column = text.column(of: dash)
    guard text.startsLine(dash) else {
      return [
        Splice(
          at: dash, lines.map { $0 + text.lineEnding(near: dash) + String(repeating: " ", count: column) }.joined())
      ]
    }
    return [text.insertLines(lines.indented(by: column), at: startOfItem(index, in: site))]
  }

  func remove(at site: Site) throws(DocumentError) -> [Splice] {
    let (text, entry, container) = (site.text, site.node.entry, site.parent.node)
    try requireUnreferenced([site.node], in: site)
    guard container.layout == .block else { return try brackets(at: site.parent).remove(entry) }
    guard container.entries.count > 1 else {
      let (empty, marker) = (container.isList ? "[]" : "{}", container.yaml?.marker ?? 0)
      guard text.startsLine(entry.lowerBound), marker > 0 || container.isTable else { return [Splice(entry, empty)] }
      return (marker > 0 ? [Splice(at: marker, " " + empty)] : []) + text.removeLines([entry])
    }
    guard !text.startsLine(entry.lowerBound) else { return text.removeLines([entry]) }
    // It shares its line with the dash of the list that it is in. The next entry moves up, unless a comment is between.
    let next = text.skipping(from: text.lineEnd(at: entry.upperBound), while: \.isSpace)
    guard text[next] == "#" else { return [Splice(entry.lowerBound..<next)] }
    return [Splice(text.skippingBack(from: entry.lowerBound, while: \.isBlank)..<text.lineEnd(at: entry.upperBound))]
  }

  func move(from source: Int, to destination: Int, inList site: Site) throws(DocumentError) -> [Splice] {
    guard site.node.layout == .block else { return try brackets(at: site).move(from: source, to: destination) }
    let (text, items) = (site.text, site.node.children)
    let isCompact = !text.startsLine(site.node.span.lowerBound)
    let slots = items.indices.map { index in
      (isCompact ? items[index].entry.lowerBound : startOfItem(index, in: site))..<text.lineEnd(
        at: items[index].span.upperBound)
    }
    return text.rotate(slots, from: source, to: destination)
  }

  /// The start of an item's lines with the comments above it. What looks like one may be the end of the item before.
  private func startOfItem(_ index: Int, in site: Site) -> Int {
    let items = site.node.children
    let comments = site.text.startOfComments(above: items[index].entry.lowerBound, marks: commentMarks)
    let earliest = index > 0 ? site.text.nextLine(after: items[index - 1].span.upperBound) : 0
    return min(max(comments, earliest), items[index].entry.lowerBound)
  }

  private func append(_ lines: [String], to site: Site) -> Splice {
    let (text, span) = (site.text, site.node.span)
    guard !site.node.entries.isEmpty else { return text.insertLines(lines, at: text.count) }
    return text.insertLines(
      lines.indented(by: text.column(of: span.lowerBound)), at: text.nextLine(after: span.upperBound))
  }

  private func brackets(at site: Site) throws(DocumentError) -> Brackets {
    guard site.node.layout == .bracketed else {
      throw site.refusal(
        site.node.isList
          ? "whole documents cannot be added, removed or moved"
          : "\(site.path) is a single pair without braces; put it in { } first")
    }
    return Brackets(site.node, in: site.text, commentMarks: commentMarks)
  }

  /// Refuses to delete an anchor that an alias further on still uses.
  private func requireUnreferenced(_ nodes: [Node], in site: Site) throws(DocumentError) {
    for node in nodes where site.root.hasReferences {
      if let reference = node.lastReference, reference.offset >= site.node.span.upperBound {
        let line = site.text.location(of: reference.offset).line
        throw site.refusal("\(site.path) holds the anchor &\(reference.name), which line \(line) still uses")
      }
      try requireUnreferenced(node.entries, in: site)
    }
  }
}
