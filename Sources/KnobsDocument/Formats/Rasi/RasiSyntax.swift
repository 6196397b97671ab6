import KnobsText

/// rasi: blocks of properties, like those of a style sheet. Every value is text, and only a string loses its quotes.
struct RasiSyntax: FormatSyntax {
  let dialect: RasiDialect
  let commentMarks: [String] = RasiParser.commentMarks

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    var parser = RasiParser(text)
    return try parser.document()
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    try dialect.text(of: value, over: old, words: TruthWords(isOnlyPair: true))
  }

  /// The dots of a selector need no quotes, and are the same as its blanks.
  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    let keys = path.keys
    guard document.node(at: path) == nil, let first = keys.first, first != RasiParser.configuration,
      !first.hasPrefix("@")
    else { return BlockKeyResolver { _, _ in 1 }.resolve(path, in: document) }
    func block(named selector: String) -> String? {
      document.root.keys.last { RasiSelectors($0) == RasiSelectors(selector) }
    }
    if let whole = block(named: keys.joined(separator: ".")) { return ConfigPath([.key(whole)]) }
    guard keys.count > 1, case let selector = keys.dropLast().joined(separator: ".") else { return path }
    let name = document.root.has(selector) ? selector : block(named: selector) ?? selector
    return ConfigPath([.key(name), .key(keys[keys.count - 1])])
  }

  func collects(_ key: String) -> Bool { RasiParser.includes.contains(key) }

  func doubt(about change: ProposedChange) -> Doubt? { RasiSelectors.overridingLine(of: change) }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    let all = CommentedStatements(text: text, root: root).defaults(among: comments) { line in
      onlySetting(in: "a {\(line.content)\n}").map { (ConfigPath($0.key.steps.dropFirst()), $0.value) }
    }
    return all.filter { $0.path.steps.count > 1 }
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    let text = site.text
    return try site.replacingRepetitions(with: value, by: editor(site)) { (node, new) throws(DocumentError) in
      let (span, spelled) = (node.span, try spell(new, at: site.path, like: text.string(node.span)))
      let line = text.lineStart(at: span.lowerBound)..<text.lineEnd(at: span.upperBound)
      guard !spelled.hasPrefix("\"") || !line.contains(where: { text[$0] == "\"" && !span.contains($0) }) else {
        throw site.refusal(.ambiguousEnd(site.path))
      }
      return Splice(span, spelled)
    } lines: { (_, rest) throws(DocumentError) in
      try lines(rest, at: site.path, in: site)
    }
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let lines = try lines(value, at: site.path.appending(.key(key)), in: site)
    // A theme would drop the blocks above it.
    let firstBlock = site.root.children.filter { $0.isTable && $0 !== site.root[RasiParser.configuration] }.flatMap(
      \.statements)
    guard key == RasiParser.theme, let first = firstBlock.min(by: { $0.lowerBound < $1.lowerBound }) else {
      return [site.appending(lines, by: editor(site))]
    }
    return [editor(site).insertion(of: lines, before: first)]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    site.inserting(try lines(value, at: site.path, in: site), at: index, by: editor(site)).map { [$0] }
  }

  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite)
    throws(DocumentError) -> Splice?
  {
    guard case .last = place, !path.isInItem, let block = path.steps.first else { return nil }
    let inner = path.keys.dropFirst().reversed().reduce(value) { .table(ConfigTable([($1, $0)])) }
    return site.text.appendSections([""] + (try lines(inner, at: ConfigPath([block]), in: site)))
  }

  func remove(at site: EditSite) -> [Splice] { editor(site).removal(of: site.node.allStatements) }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    editor(site).move(in: site.node, from: source, to: destination)
  }

  /// Two strings on one line would be one to older readers.
  private func editor(_ site: EditSite) -> StatementEditor {
    StatementEditor(text: site.text, commentMarks: commentMarks, joining: nil)
  }

  private func lines(_ value: ConfigValue, at path: ConfigPath, in site: EditSite) throws(DocumentError) -> [String] {
    let key = path.lastKey ?? ""
    if collects(key), path.parent.isRoot {
      return (value.list ?? [value]).map { key + " " + Self.quoted($0.plainText) }
    }
    guard let table = value.table else {
      guard !path.parent.isRoot else { throw dialect.refusal(.keyOutsideSections(key)) }
      guard let text = value.string else { throw dialect.refusal(.oneLine(key)) }
      guard key.isWord(), !key.holds(anyOf: "_") else { throw dialect.refusal(.key(key)) }
      return ["\(key): \(try spell(text, at: path, like: ""));"]
    }
    guard RasiSelectors(key).areValid else { throw dialect.refusal(.header(key)) }
    guard
      path.parent.isRoot || path.steps.count == 2 && path.keys[0] == RasiParser.configuration
        || path.keys[0].hasPrefix("@")
    else { throw dialect.refusal(.nesting) }
    let unit = site.indentUnit(by: editor(site))
    var body: [String] = []
    for (name, member) in table { body += try lines(member, at: path.appending(.key(name)), in: site) }
    return [key + " {"] + body.map { unit + $0 } + ["}"]
  }

  /// A value keeps its kind: a string stays one, and so does an expression.
  private func spell(_ text: String, at path: ConfigPath, like old: String) throws(DocumentError) -> String {
    if old.hasPrefix("'"), !text.holds(anyOf: "'\\"), !text.hasControls() { return "'\(text)'" }
    guard old.utf8.first?.isOne(of: "\"'") != true else { return Self.quoted(text) }
    if dialect.reference?.isFound(in: text) == true, path.keys[0] != RasiParser.configuration { return text }
    let isNewOption = old.isEmpty && path.keys[0] == RasiParser.configuration
    let isString = path.lastKey?.isAmong(dialect.quotedKeys) == true && (old.isEmpty || !old.hasPrefix("["))
    guard !isString, !isNewOption || Bool(text) != nil || Int(text) != nil else { return Self.quoted(text) }
    if dialect.expression?.isFound(in: text) == true { return text }
    guard old.isEmpty || dialect.reference?.isFound(in: old) == true else {
      throw dialect.refusal(.otherType(than: old))
    }
    return Self.quoted(text)
  }

  /// All versions take a quote for text only as a number.
  private static func quoted(_ text: String) -> String {
    let parts = text.unicodeScalars.map { scalar in
      if scalar == "\"" || scalar.value < 0x20 { return "\\" + String(scalar.value, radix: 8).zeroPadded(to: 3) }
      return scalar == "\\" ? "\\\\" : String(scalar)
    }
    return "\"" + parts.joined() + "\""
  }
}
