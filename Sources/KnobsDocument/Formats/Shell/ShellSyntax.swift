/// The variables of a shell file: its assignments outside functions, loops and conditions. An array is a list, and so
/// are the lines that build up one variable. Its aliases are in a table.
struct ShellSyntax: FormatSyntax {
  let commentMarks: [String] = ["#"]

  var dialect: ShellDialect = ShellDialect()

  private var writer: ShellWriter { ShellWriter(dialect: dialect) }

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    let root = Node(.table, layout: .block, span: 0..<0)
    // Assigning a variable again is no mistake here.
    var repeats: [Node.Warning] = []
    let scanner = try ShellScanner(reading: text) { setting in
      if setting.buildsUp, root[setting.name]?.isArray == false {
        root.addRepeatable(setting.member, for: setting.name)
      } else {
        root.addEntry(setting.member, for: setting.name, warnings: &repeats)
      }
    }
    for alias in scanner.aliases {
      root.impliedTable(at: ShellAliases.path(of: alias.name).parent)?
        .addEntry(alias.member, for: alias.name, warnings: &repeats)
    }
    root.ownRareData.warnings = scanner.unclosed.map { [($0, .unclosedBlock)] } ?? []
    return root
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    guard value != .null else { throw dialect.refusal(.null) }
    guard !value.isScalar else { return TruthWords().text(of: value, over: old) }
    guard value.list?.allSatisfy(\.isScalar) != false else { throw dialect.refusal(.nestedArray) }
    return try value.mappingMembers { (step, member) throws(DocumentError) in
      try stored(member, over: old?[step])
    }
  }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    guard path.keys.count > 1, path.keys[0] == ShellAliases.table else { return path.joiningKeys }
    return ConfigPath(path.steps.prefix(1)).appending(ConfigPath(path.steps.dropFirst()).joiningKeys)
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    guard !site.node.isTable, !site.node.isList || site.node.isArray else { return nil }
    let old = site.node.isList ? "" : site.text.string(site.node.span)
    let isItem = site.parent.node.isArray
    if let patch = patch(site, to: value), !isItem { return [patch] }
    return [Splice(site.node.span, try writer.spell(value, like: old, isItem: isItem))]
  }

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let scanner = try closedScanner(of: site.text)
    if let aliases = aliases(at: site.path.appending(.key(key)), value) {
      let lines = try aliases.lines(at: site.path.appending(.key(key)), value)
      return [site.text.insertLines(lines, at: aliases.place(among: scanner))]
    }
    let line = try writer.line(key, value, like: model(for: key, in: site), among: scanner)
    return [site.text.insertLines([line], at: ShellPlacement(scanner: scanner, dialect: dialect).place(ofNew: key))]
  }

  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite)
    throws(DocumentError) -> Splice?
  {
    guard let key = path.lastKey else { return nil }
    if case .last = place, path.parent.isRoot {
      return try add(key, value, toTable: EditSite(text: site.text, trail: [site.root], path: .root)).first
    }
    guard case .below(let offset) = place else { return nil }
    let scanner = try closedScanner(of: site.text)
    let lines =
      if let aliases = aliases(at: path, value) {
        try aliases.lines(at: path, value)
      } else {
        [try writer.line(key, value, like: model(for: key, in: site), among: scanner)]
      }
    return site.text.insertLines(lines, at: ShellPlacement(scanner: scanner, dialect: dialect).place(below: offset))
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let (text, items) = (site.text, site.node.children)
    guard let model = items.dropFirst(index).first ?? items.last else {
      let only = try writer.spell(value, like: "", isItem: true)
      return [Splice(at: site.node.span.lowerBound + 1, only)]
    }
    let isAppended = index == items.count
    var (span, item) = (model.span, "")
    if site.node.isArray {
      let quote = text.mark(among: ["'", "\""], at: model.span.lowerBound) ?? ""
      item = try writer.spell(value, like: quote + quote, isItem: true)
    } else {
      span = statement(of: model, in: text)
      item = try writer.line(site.path.lastKey ?? "", value, like: text.string(span), among: closedScanner(of: text))
    }
    if site.node.isArray, !text.hasOwnLines(span) {
      return [isAppended ? Splice(at: span.upperBound, " " + item) : Splice(at: span.lowerBound, item + " ")]
    }
    let line = text.indent(at: span.lowerBound) + item
    let above = text.startOfComments(above: span.lowerBound, marks: commentMarks)
    return [text.insertLines([line], at: isAppended ? text.nextLine(after: span.upperBound) : above)]
  }

  func remove(at site: EditSite) throws(DocumentError) -> [Splice] {
    let text = site.text
    guard !site.parent.node.isArray else { return text.removal(ofWords: site.node.entry) }
    let spans = Set((site.node.isArray ? [site.node] : site.node.plainValues).map(\.span))
    let scanner = try ShellScanner(reading: text)
    let all = (scanner.settings + scanner.aliases).filter { spans.contains($0.member.span) }
    let commands = all.map { setting in
      guard setting.isAlone else { return setting.member.node.entry }
      let next = text.skippingBlanks(from: setting.command.upperBound)
      return setting.command.lowerBound..<(text[next] == ";" ? next + 1 : setting.command.upperBound)
    }
    return text.removeLines(commands.filter(text.hasOwnLines))
      + commands.filter { !text.hasOwnLines($0) }.flatMap(text.removal(ofWords:))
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
    let places = enclosed + root.notableEntries.filter(\.isArray).map(\.span)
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

  func doubt(about change: ProposedChange) -> Doubt? { ShellDoubts(syntax: self, change: change).first }

  func otherLines(in text: SourceText) -> [PlacedLine] {
    (try? ShellScanner(reading: text) { _ in })?.effects.lines(in: text) ?? []
  }

  func buildsUp(_ key: String, by node: Node, in text: SourceText) -> Bool { text.value(at: node.span, uses: key) }

  func writing(_ expansion: Expansion) -> ShellSyntax? {
    var syntax = self
    syntax.dialect.chosenExpansion = expansion
    return syntax
  }

  func expansion(ofSpelling spelling: String) -> Expansion? {
    guard !dialect.holdsFolders, let word = ShellWordScanner.words(in: spelling).first else { return nil }
    return !word.expansions.isEmpty ? .expanded : ExpandableText(word.text).expansions.isEmpty ? nil : .literal
  }

  /// The file tests whether it is empty; or it is the shell's own, and shows the switch commented out.
  func isOffWhenAbsent(_ path: ConfigPath, in document: ConfigDocument, commented: () -> ConfigValue?) -> Bool {
    guard path.parent.isRoot else { return false }
    guard let name = path.lastKey, document.value[path].map({ BooleanWord.isSwitch($0.plainText) }) != false else {
      return false
    }
    let tests = ["-n", "-z"].flatMap { ["\($0) \"$\(name)\"", "\($0) \"${\(name)}\"", "\($0) $\(name) "] }
    let isTested = tests.contains { document.text.find($0, from: 0) != nil }
    guard isTested || dialect.isStartupFile else { return false }
    let isShownOn = (commented()?.plainText).map { BooleanWord.isSwitch($0) && BooleanWord($0)?.isOn == true } ?? false
    return isShownOn || (isTested && document.value[path] != nil)
  }

  func statement(of node: Node, in text: SourceText) -> Range<Int> {
    let all = (try? ShellScanner(reading: text)).map { $0.settings + $0.aliases }
    let setting = all?.first { $0.member.span == node.span }
    return setting?.isAlone == true ? setting?.command ?? node.entry : node.entry
  }

  /// The command that a new line for a variable takes after: its own, or else one that is commented out.
  func model(for key: String, in site: EditSite) -> String? {
    if let own = site.root[key] {
      return site.text.string(statement(of: own.isArray ? own : own.plainValues.last ?? own, in: site.text))
    }
    let comments = site.text.commentLines(marks: commentMarks, root: site.root).filter {
      $0.content.holds(bytesOf: key)
    }
    let line = defaults(among: comments, in: site.text, root: site.root).last { $0.path.lastKey == key }
    return comments.first { $0.offset == line?.offset }?.content
  }

  /// Nil unless a new value is an alias, or a table of them.
  private func aliases(at path: ConfigPath, _ value: ConfigValue) -> ShellAliases? {
    let isAlias = path.keys.first == ShellAliases.table && (path.steps.count > 1 || value.table != nil)
    return isAlias && !dialect.holdsFolders ? ShellAliases(dialect: dialect) : nil
  }

  private func closedScanner(of text: SourceText) throws(DocumentError) -> ShellScanner {
    let scanner = try ShellScanner(reading: text)
    if let start = scanner.unclosed { throw text.error(.unclosedBlock, at: start) }
    return scanner
  }

  /// A change within one line of a value that has several, if it needs no quoting.
  private func patch(_ site: EditSite, to value: ConfigValue) -> Splice? {
    let (text, span) = (site.text, site.node.span)
    guard text.spansLines(span), let old = site.node.scalar?.string, let new = value.string else { return nil }
    guard dialect.chosenExpansion == nil else { return nil }
    let patch = MinimalReplacement(from: old, to: new, newLine: "\n")
    return patch.splices(in: span, of: text).first { splice in
      let bytes = text.bytes[splice.range] + splice.bytes
      guard bytes.allSatisfy({ $0.isDottedKey || $0.isOne(of: " /=,") }) else { return false }
      var scanner = ShellWordScanner(scanner: Scanner(text.applying([splice]), at: span.lowerBound))
      return (try? scanner.word())?.text == new
    }
  }
}

extension Node {
  /// Whether it is a list in brackets, and not one of lines.
  var isArray: Bool { isList && layout == .bracketed }
}
