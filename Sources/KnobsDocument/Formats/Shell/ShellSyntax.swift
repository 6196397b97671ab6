/// The variables of a shell file: its assignments outside functions, loops and conditions. An array is a list.
struct ShellSyntax: FormatSyntax {
  let commentMarks: [String] = ["#"]

  var dialect: ShellDialect = ShellDialect()

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    let root = Node(.table, layout: .block, span: 0..<0)
    // Assigning a variable again is no mistake here.
    var repeats: [Node.Warning] = []
    let scanner = try ShellScanner(reading: text) { setting in
      root.addEntry(setting.member, for: setting.name, warnings: &repeats)
    }
    root.ownRareData.warnings = scanner.unclosed.map { [($0, .unclosedBlock)] } ?? []
    return root
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    guard value != .null else { throw refusal(.null) }
    guard !value.isScalar else { return TruthWords().text(of: value, over: old) }
    guard value.list?.allSatisfy(\.isScalar) != false else { throw refusal(.nestedArray) }
    return try value.mappingMembers { (step, member) throws(DocumentError) in
      try stored(member, over: old?[step])
    }
  }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    path.joiningKeys
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    guard !site.path.isRoot else { return nil }
    let old = site.node.isList ? "" : site.text.string(site.node.span)
    let isItem = site.parent.node.isList
    if let patch = patch(site, to: value), !isItem { return [patch] }
    return [Splice(site.node.span, try spell(value, like: old, isItem: isItem))]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let text = site.text
    guard self.value(of: key + "=1")?.table?.keys == [key] else { throw refusal(.key(key)) }
    let scanner = try ShellScanner(reading: text)
    if let start = scanner.unclosed { throw text.error(.unclosedBlock, at: start) }
    var (prefix, quotes) = ("", "")
    if let last = scanner.settings.last {
      if text.has("export ", at: last.command.lowerBound) { prefix = "export " }
      let starts = scanner.settings.map { text[$0.member.span.lowerBound] }
      if starts.allSatisfy({ $0 == "\"" }) { quotes = "\"\"" }
    }
    let line = prefix + key + "=" + (try spell(value, like: quotes, isItem: false))
    return [text.insertLines([line], at: ShellPlacement(scanner: scanner, dialect: dialect).place(ofNew: key))]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let (text, items) = (site.text, site.node.children)
    guard let model = items.dropFirst(index).first ?? items.last else {
      let only = try spell(value, like: "", isItem: true)
      return [Splice(at: site.node.span.lowerBound + 1, only)]
    }
    let quote = text.mark(among: ["'", "\""], at: model.span.lowerBound) ?? ""
    let item = try spell(value, like: quote + quote, isItem: true)
    let isAppended = index == items.count
    guard text.hasOwnLines(model.span) else {
      if isAppended { return [Splice(at: model.span.upperBound, " " + item)] }
      return [Splice(at: model.span.lowerBound, item + " ")]
    }
    let line = text.indent(at: model.span.lowerBound) + item
    let above = text.startOfComments(above: model.span.lowerBound, marks: commentMarks)
    let below = text.nextLine(after: model.span.upperBound)
    return [text.insertLines([line], at: isAppended ? below : above)]
  }

  func remove(at site: EditSite) throws(DocumentError) -> [Splice] {
    let text = site.text
    let settings = try ShellScanner(reading: text).settings
    let setting = settings.first { $0.member.span == site.node.span }
    guard let setting, setting.isAlone else { return text.removal(ofWords: site.node.entry) }
    let command = setting.command
    let next = text.skippingBlanks(from: command.upperBound)
    let end = text[next] == ";" ? next + 1 : command.upperBound
    return text.removal(ofWords: command.lowerBound..<end)
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    let text = site.text
    let spans = site.node.children.map(\.span)
    let areLines = spans.allSatisfy { text.hasOwnLines($0) }
    let slots = areLines ? spans.map(text.withRestOfLine) : spans
    return text.rotate(slots, from: source, to: destination)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    let candidates = comments.filter { $0.content.holds(anyOf: "=") }
    guard !candidates.isEmpty else { return [] }
    let enclosed = (try? ShellScanner(reading: text) { _ in })?.enclosed ?? []
    let places = enclosed + root.notableEntries.filter(\.isList).map(\.span)
    return candidates.compactMap { line in
      let isEnclosed = places.contains { $0.contains(line.offset) }
      guard !isEnclosed else { return nil }
      let scanner = try? ShellScanner(reading: SourceText(line.content))
      guard let settings = scanner?.settings, settings.count == 1 else { return nil }
      guard let only = settings.first, only.command.lowerBound == 0 else { return nil }
      let path = ConfigPath([.key(only.name)])
      return CommentedDefault(path: path, value: only.member.node.value, line: line)
    }
  }

  func doubt(about change: ProposedChange) -> Doubt? { change.removalOfBuiltUpVariable }

  func warning(at site: EditSite) -> ValueWarning? {
    let mentions = (try? ShellScanner(reading: site.text) { _ in })?.mentions ?? []
    let own = mentions.filter { $0.name == site.path.lastKey }
    let later = own.first { $0.offset > site.node.span.lowerBound }
    return later.map { .changedAgain(line: site.text.line(at: $0.offset)) }
  }

  /// A change within one line of a value that has several, if it needs no quoting.
  private func patch(_ site: EditSite, to value: ConfigValue) -> Splice? {
    let (text, span) = (site.text, site.node.span)
    guard text.spansLines(span), let old = site.node.scalar?.string, let new = value.string else { return nil }
    let patch = MinimalReplacement(from: old, to: new, newLine: "\n")
    return patch.splices(in: span, of: text).first { splice in
      let bytes = text.bytes[splice.range] + splice.bytes
      guard bytes.allSatisfy({ $0.isDottedKey || $0.isOne(of: " /=,") }) else { return false }
      var scanner = ShellWordScanner(scanner: Scanner(text.applying([splice]), at: span.lowerBound))
      return (try? scanner.word())?.text == new
    }
  }

  private func spell(_ value: ConfigValue, like old: String, isItem: Bool) throws(DocumentError) -> String {
    if let items = value.list, !isItem, !dialect.holdsFolders {
      let words = try items.map { (item) throws(DocumentError) in try spell(item, like: "", isItem: true) }
      return "(" + words.joined(separator: " ") + ")"
    }
    guard let text = value.string else { throw refusal(value.table == nil ? .nestedArray : .sections) }
    if dialect.holdsFolders { return try folder(text) }
    let spelling = try ShellQuoting(of: text, like: old, isInArray: isItem)
    let exact = spelling.all.first { candidate in
      let words = ShellWordScanner.words(in: candidate)
      guard let word = words.first else { return text.isEmpty && !isItem }
      guard words.count == 1, word.expands == spelling.expands else { return false }
      return word.text.hasSameBytes(as: text)
    }
    guard let exact else { throw refusal(.text(text)) }
    return exact
  }

  private func folder(_ text: String) throws(DocumentError) -> String {
    let rest = text.hasPrefix("$HOME") ? String(text.dropFirst(5)) : text
    let isRooted = rest.hasPrefix("/") || (rest.isEmpty && !text.isEmpty)
    guard isRooted, !rest.holds(anyOf: "$`\"\\\n\r") else { throw refusal(.relativeFolder) }
    return "\"\(text)\""
  }

  private func refusal(_ limit: EditError.Limit) -> DocumentError {
    DocumentError(.beyond(dialect.kind, limit))
  }
}
