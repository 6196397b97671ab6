/// YAML, as libyaml reads it, with the types of 1.2's core schema.
struct YAMLSyntax: FormatSyntax {
  let commentMarks: [String] = ["#"]
  let showsTags: Bool

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = YAMLParser(text, showsTags: showsTags)
    return try parser.stream()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try value.mappingScalars { if case .date(let text) = $0 { .string(text) } else { $0 } }
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    var writer = YAMLWriter(for: value, at: site)
    guard let place = site.node.yaml else {
      guard site.node.isTable else { throw site.refusal(.replacesDocuments) }
      return [site.text.insertLines(writer.lines(value), at: site.text.count)]
    }
    try requireUnreferenced(site.node.entries, in: site)
    guard let marker = place.marker else {
      guard place.isInFlow else { throw site.refusal(.explicitKey(site.path)) }
      return [Splice(site.node.span, ": " + writer.inline(value, isInFlow: true))]
    }
    let (splices, rest) =
      YAMLTag(of: site)?.replacement(by: value, isShown: showsTags, known: writer.tags) ?? ([], value)
    // What is left of a text has its tag already.
    if rest != value { writer.tags = [] }
    return splices + (rest.map(YAMLReplacement(at: site, marker: marker, writer: writer).splices) ?? [])
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let writer = YAMLWriter(for: value, at: site)
    guard site.node.layout == .block else {
      let brackets = try brackets(at: site)
      return brackets.insert(at: brackets.count) { _ in writer.flowPair(key, value) }
    }
    return [append(writer.lines(.table(ConfigTable([(key, value)]))), to: site)]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let (text, list) = (site.text, site.node)
    let writer = YAMLWriter(for: value, at: site)
    let model = quoteOfLastString(in: site)
    let isInBlock = list.yaml?.isInFlow == false && site.parent.node.isTable
    if list.children.isEmpty, isInBlock, value.table?.isEmpty == false {
      return nil
    }
    guard list.layout == .block else {
      let item = writer.inline(value, like: model, isInFlow: true)
      return try brackets(at: site).insert(at: index) { _ in item }
    }
    let lines = writer.lines(.list([value]), like: model)
    guard index < list.children.count else { return [append(lines, to: site)] }
    let dash = list.children[index].entry.lowerBound
    let column = text.column(of: dash)
    guard text.startsLine(dash) else {
      let newLine = text.lineEnding(near: dash) + String(repeating: " ", count: column)
      return [Splice(at: dash, lines.map { $0 + newLine }.joined())]
    }
    let start = startOfItem(index, in: site)
    return [text.insertLines(lines.indented(by: column), at: start)]
  }

  func doubt(about change: ProposedChange) -> Doubt? {
    let old = change.replaced
    if let old, old.scalar == nil, change.newValue?.type != old.value.type, let tag = YAMLTag(of: change.site),
      !tag.isCore
    {
      return .tagged(tag.name)
    }
    if showsTags, old?.tag == nil, old?.scalar?.string.flatMap(TaggedText.init) == nil,
      let typed = change.newTexts.compactMap(TaggedText.init).first(where: \.hasWordAndContent),
      let new = change.newValue, !TaggedText.knownTags(for: new, in: change.site).contains(typed.tag),
      !SecretMasker.byNames.hidesAll(at: change.edit.path)
    {
      return .newTag(typed.tag)
    }
    guard let new = change.newValue?.number, new.isInteger, Int(new.text, radix: 8).map({ $0 > 7 }) == true,
      !SecretMasker.byNames.hidesAll(at: change.edit.path)
    else { return nil }
    // A leading zero in place of one changes nothing for any reader. But a file's mode is meant to be octal.
    let hadZero = old?.scalar?.number.map { $0.leadingZeros > 0 } ?? false
    let name = change.edit.path.lastKey?.lowercased() ?? ""
    let isMode = ["mode", "mask", "perm"].contains(where: name.contains)
    return (new.leadingZeros > 0 ? !hadZero : hadZero && isMode) ? .mayBeOctal(new.text) : nil
  }

  private func quoteOfLastString(in site: EditSite) -> String {
    guard let last = site.node.children.last(where: { $0.scalar?.string != nil }) else { return "" }
    return site.text.mark(among: ["'", "\""], at: last.span.lowerBound) ?? ""
  }

  func remove(at site: EditSite) throws(DocumentError) -> [Splice] {
    let (text, entry, container) = (site.text, site.node.entry, site.parent.node)
    try requireUnreferenced([site.node], in: site)
    guard container.layout == .block else { return try brackets(at: site.parent).remove(entry) }
    guard container.entries.count > 1 else { return removeOnlyEntry(at: site) }
    guard !text.startsLine(entry.lowerBound) else { return text.removeLines([entry]) }
    // It shares its line with the dash of the list that it is in. The next entry moves up, unless a comment is between.
    let lineEnd = text.lineEnd(at: entry.upperBound)
    let next = text.skippingSpace(from: lineEnd)
    guard text[next] == "#" else { return [Splice(entry.lowerBound..<next)] }
    return [Splice(text.skippingBack(from: entry.lowerBound, while: \.isBlank)..<lineEnd)]
  }

  /// Block style cannot be empty, so what is left gets brackets.
  private func removeOnlyEntry(at site: EditSite) -> [Splice] {
    let (text, entry, container) = (site.text, site.node.entry, site.parent.node)
    let empty = container.isList ? "[]" : "{}"
    guard text.startsLine(entry.lowerBound) else { return [Splice(entry, empty)] }
    if let marker = container.yaml?.marker, marker > 0 {
      return [Splice(at: marker, " " + empty)] + text.removeLines([entry])
    }
    return container.isTable ? text.removeLines([entry]) : [Splice(entry, empty)]
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) throws(DocumentError) -> [Splice] {
    guard site.node.layout == .block else { return try brackets(at: site).move(from: source, to: destination) }
    let (text, items) = (site.text, site.node.children)
    let isCompact = !text.startsLine(site.node.span.lowerBound)
    let slots = items.indices.map { index in
      let item = items[index].entry
      let start = isCompact ? item.lowerBound : startOfItem(index, in: site)
      return start..<text.lineEnd(at: item.upperBound)
    }
    return text.rotate(slots, from: source, to: destination)
  }

  /// The start of an item's lines with the comments above it. What looks like one may be the end of the item before.
  private func startOfItem(_ index: Int, in site: EditSite) -> Int {
    let (text, items) = (site.text, site.node.children)
    let dash = items[index].entry.lowerBound
    let comments = text.startOfComments(above: dash, marks: commentMarks)
    let earliest = index > 0 ? text.nextLine(after: items[index - 1].span.upperBound) : 0
    return min(max(comments, earliest), dash)
  }

  private func append(_ lines: [String], to site: EditSite) -> Splice {
    let (text, span) = (site.text, site.node.span)
    guard !site.node.entries.isEmpty else { return text.insertLines(lines, at: text.count) }
    let column = text.column(of: span.lowerBound)
    return text.insertSetting(lines.indented(by: column), below: span.upperBound)
  }

  private func brackets(at site: EditSite) throws(DocumentError) -> BracketEditor {
    guard site.node.layout == .bracketed else {
      throw site.refusal(site.node.isList ? .changesDocuments : .pairWithoutBraces(site.path))
    }
    return BracketEditor(site.node, in: site.text, commentMarks: commentMarks)
  }

  /// Refuses to delete an anchor that an alias further on still uses.
  private func requireUnreferenced(_ nodes: [Node], in site: EditSite) throws(DocumentError) {
    for node in nodes where site.root.hasReferences {
      if let reference = node.lastReference, reference.offset >= site.node.span.upperBound {
        let line = site.text.line(at: reference.offset)
        throw site.refusal(.anchorInUse(site.path, anchor: reference.name, line: line))
      }
      try requireUnreferenced(node.entries, in: site)
    }
  }
}
