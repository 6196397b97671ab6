import KnobsGLib

/// SPA-JSON. Its names have dots, so a dialect only says which of them are tables.
struct SPAJSONSyntax: FormatSyntax, Dialect {
  var kind: EditError.FileKind = .ini
  /// Patterns for the dotted keys of the tables. Any other new key takes all the names that are left.
  var tables: [String]
  var commentMarks: [String] { ["#"] }

  private enum CodingKeys: String, CodingKey {
    case tables
  }

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = SPAJSONParser(text)
    return try parser.document()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try typed(value, hasNull: true)
  }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    let resolver = BlockKeyResolver { names, table in
      // A name that the user has put in quotes is whole.
      if names[0].holds(anyOf: ".") { return 1 }
      return (1...names.count).first { (table.keys + names.prefix($0)).joined(separator: ".").matches(anyOf: tables) }
        ?? names.count
    }
    return resolver.resolve(path, in: document)
  }

  /// Any two words of prose would be a setting too.
  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    CommentedStatements(text: text, root: root).defaults(among: comments) { line in
      let key = line.content.prefix { $0 != "=" }
      let isSetting = key.count < line.content.count && String(key).trimmed.isWord(with: ".")
      return isSetting && key.utf8.first?.isLowercase == true ? onlySetting(in: line.content) : nil
    }
  }

  func replace(at site: EditSite, with value: ConfigValue) -> [Splice]? {
    let (text, span) = (site.text, site.node.span)
    guard !span.isEmpty else { return nil }
    let newLine = text.lineEnding(near: span.lowerBound) + text.indent(at: span.lowerBound)
    let isBare = site.node.scalar?.string != nil && text[span.lowerBound] != "\""
    return [Splice(span, lines(of: value, isBare: isBare, in: site).joined(separator: newLine))]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) -> [Splice] {
    guard !isStrict(site) else { return JSONSyntax().add(key, value, toTable: site) }
    return [site.appending(member(key, value, in: site), by: editor(site))]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) -> [Splice]? {
    let (list, editor) = (site.node, editor(site))
    let isBare = list.lastChild.map { $0.scalar?.string != nil && site.text[$0.span.lowerBound] != "\"" } ?? false
    let lines = lines(of: value, isBare: isBare, in: site)
    guard hasCommas(site) else {
      return [site.inserting(lines, at: index, by: editor) ?? site.appending(lines, by: editor)]
    }
    let lineEnd = site.text.lineEnding(near: list.span.lowerBound)
    return BracketEditor(list, in: site.text, commentMarks: commentMarks).insert(at: index) { margin in
      margin.map { lines.joined(separator: lineEnd + $0) } ?? editor.joining?(lines) ?? ""
    }
  }

  func remove(at site: EditSite) -> [Splice] {
    guard hasCommas(site.parent) else { return editor(site).removal(of: site.node.statements) }
    return BracketEditor(site.parent.node, in: site.text, commentMarks: commentMarks).remove(site.node.entry)
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    guard hasCommas(site) else { return editor(site).move(in: site.node, from: source, to: destination) }
    return BracketEditor(site.node, in: site.text, commentMarks: commentMarks).move(from: source, to: destination)
  }

  private func editor(_ site: EditSite) -> StatementEditor {
    StatementEditor(text: site.text, commentMarks: commentMarks)
  }

  /// Whether each member of a table or a list but the last has a comma.
  private func hasCommas(_ site: EditSite) -> Bool {
    let others = site.node.entries.dropLast().flatMap(\.statements)
    return !site.node.span.isEmpty && !others.isEmpty && others.allSatisfy { site.text[$0.upperBound - 1] == "," }
  }

  /// A file that is plain JSON stays that.
  private func isStrict(_ site: EditSite) -> Bool {
    !site.root.span.isEmpty && site.root.childCount > 0 && (try? JSONSyntax().parse(site.text)) != nil
  }

  private func member(_ key: String, _ value: ConfigValue, in site: EditSite) -> [String] {
    let lines = lines(of: value, isBare: false, in: site)
    return [Self.word(key) + " = " + lines[0]] + lines.dropFirst()
  }

  private func lines(of value: ConfigValue, isBare: Bool, in site: EditSite) -> [String] {
    if let text = value.string, isBare { return [Self.word(text)] }
    guard !value.isScalar else { return [value.description] }
    if let items = value.list, items.allSatisfy(\.isScalar) {
      return [(["["] + items.map(\.description) + ["]"]).joined(separator: " ")]
    }
    let inner =
      value.table?.flatMap { member($0.key, $0.value, in: site) }
      ?? value.list?.flatMap { lines(of: $0, isBare: false, in: site) }
    let unit = site.indentUnit(by: editor(site))
    return [value.list == nil ? "{" : "["] + (inner ?? []).map { unit + $0 } + [value.list == nil ? "}" : "]"]
  }

  /// Without quotes, if it is the same text then.
  private static func word(_ text: String) -> String {
    let isPlain = text.utf8.first?.isLetter == true && text.utf8.allSatisfy(\.isDottedKey)
    return isPlain && SPAJSONParser.meaning(of: text) == .string(text) ? text : text.quoted()
  }
}

extension ConfigFormat {
  init(name: String, dialect: SPAJSONSyntax) {
    self.init(name: name, traits: FormatTraits(hasNull: true), syntax: dialect)
  }
}
