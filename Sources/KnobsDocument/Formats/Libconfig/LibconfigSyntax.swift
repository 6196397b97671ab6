import KnobsText

/// libconfig, which all programs read with one library.
struct LibconfigSyntax: FormatSyntax, Dialect {
  var kind: EditError.FileKind = .ini
  /// Whether a second setting of a name replaces the first. Otherwise it is an error.
  var allowsOverrides: Bool = false
  var commentMarks: [String] { LibconfigParser.commentMarks }

  private enum CodingKeys: String, CodingKey {
    case allowsOverrides = "overrides"
  }

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = LibconfigParser(text, allowsOverrides: allowsOverrides)
    return try parser.document()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try typed(value, hasNull: false)
  }

  func otherLines(in text: SourceText) -> [PlacedLine] {
    var parser = LibconfigParser(text, allowsOverrides: allowsOverrides)
    return (try? parser.document()) == nil ? [] : parser.includes
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    CommentedStatements(text: text, root: root).defaults(among: comments) { line in
      line.content.utf8.first?.isLowercase == true ? onlySetting(in: line.content) : nil
    }
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let (text, span) = (site.text, site.node.span)
    guard !site.path.isRoot else { return nil }
    if value.isScalar { return [Splice(span, try spell(value, like: text.string(span)))] }
    return [
      Splice(
        span,
        try lines(of: value, in: site).joined(separator: newLine(under: text.indent(at: span.lowerBound), in: site)))
    ]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    [site.appending(try setting(key, value, in: site), by: editor(site))]
  }

  /// An array holds plain values of one type. For any other item it is written anew, as a list.
  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let isArray = site.text[site.node.span.lowerBound] == "["
    guard !isArray || Self.makeArray((site.node.value.list ?? []) + [value]) else { return nil }
    let (lines, editor) = (try lines(of: value, in: site), editor(site))
    return brackets(site).insert(at: index, indent: site.indentUnit(by: editor)) { margin in
      margin.map { lines.joined(separator: newLine(under: $0, in: site)) } ?? editor.joining?(lines) ?? ""
    }
  }

  func remove(at site: EditSite) -> [Splice] {
    guard !site.parent.node.isList else { return brackets(site.parent).remove(site.node.entry) }
    return editor(site).removal(of: sequence(first: site.node, next: \.shadowed).flatMap(\.statements))
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    guard site.node.isList else { return editor(site).move(in: site.node, from: source, to: destination) }
    return brackets(site).move(from: source, to: destination)
  }

  private func editor(_ site: EditSite) -> StatementEditor {
    StatementEditor(text: site.text, commentMarks: commentMarks)
  }
  private func brackets(_ site: EditSite) -> BracketEditor {
    BracketEditor(site.node, in: site.text, commentMarks: commentMarks)
  }

  private func newLine(under margin: String, in site: EditSite) -> String {
    site.text.lineEnding(near: site.node.span.lowerBound) + margin
  }

  private func setting(_ key: String, _ value: ConfigValue, in site: EditSite) throws(DocumentError) -> [String] {
    guard onlySetting(in: key + "=1")?.key.keys == [key] else { throw refusal(.key(key)) }
    var lines = try lines(of: value, in: site)
    lines[0] = key + " = " + lines[0]
    lines[lines.count - 1] += ";"
    return lines
  }

  private func lines(of value: ConfigValue, in site: EditSite) throws(DocumentError) -> [String] {
    guard !value.isScalar else { return [try spell(value, like: "")] }
    var parts: [[String]] = []
    for (key, member) in value.table ?? ConfigTable() { parts.append(try setting(key, member, in: site)) }
    for item in value.list ?? [] { parts.append(try lines(of: item, in: site)) }
    let unit = site.indentUnit(by: editor(site))
    guard let items = value.list else { return ["{"] + parts.joined().map { unit + $0 } + ["}"] }
    guard !Self.makeArray(items) else { return ["[" + parts.joined().joined(separator: ", ") + "]"] }
    for index in parts.indices.dropLast() { parts[index][parts[index].count - 1] += "," }
    return ["("] + parts.joined().map { unit + $0 } + [")"]
  }

  private static func makeArray(_ items: [ConfigValue]) -> Bool {
    items.allSatisfy { $0.isScalar && $0.type == items[0].type }
  }

  private func spell(_ scalar: ConfigValue, like old: String) throws(DocumentError) -> String {
    if let text = scalar.string {
      let short: [Unicode.Scalar: String] = ["\"": "\\\"", "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"]
      let parts = text.unicodeScalars.map { scalar in
        short[scalar]
          ?? (scalar.value < 0x20 ? "\\x" + String(scalar.value, radix: 16).zeroPadded(to: 2) : String(scalar))
      }
      return "\"" + parts.joined() + "\""
    }
    guard let number = scalar.number, number.isInteger else { return scalar.plainText }
    guard number.exactly(Int64.self) != nil else { throw refusal(.text(number.text)) }
    let isLong = old.hasSuffix("L") || number.exactly(Int32.self) == nil
    return NumberStyle.spell(number, like: String(old.prefix { $0 != "L" })) + (isLong ? "L" : "")
  }
}

extension ConfigFormat {
  init(name: String, dialect: LibconfigSyntax) {
    self.init(name: name, traits: FormatTraits(tellsWholeNumbersApart: true), syntax: dialect)
  }
}
