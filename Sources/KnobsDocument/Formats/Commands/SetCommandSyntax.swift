/// Files of commands. What `set` gives is a setting, and so is a key binding. All else is kept.
struct SetCommandSyntax: FormatSyntax {
  typealias Command = SetCommandScanner.Command

  var dialect: SetCommandDialect
  var commentMarks: [String] { ["#"] + dialect.commentLines.characters }

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    let root = Node(.table, layout: .block, span: 0..<0)
    var warnings: [Node.Warning] = []
    var others: [Range<Int>] = []
    var scanner = SetCommandScanner(text, dialect: dialect)
    while let command = try scanner.next() {
      if let (path, leaf) = bindings?.binding(of: command, in: text) {
        root.impliedTable(at: path.parent)?.addEntry(.leaf(leaf), for: path.lastKey ?? "", warnings: &warnings)
        continue
      }
      guard let (key, leaf) = setting(of: command), key != dialect.bindings?.name else {
        others.append(command.span)
        continue
      }
      if dialect.listKeys.contains(key) || dialect.arrays.contains(key) {
        root.addRepeatable(.leaf(leaf), for: key)
      } else {
        root.addEntry(.leaf(leaf), for: key, warnings: &warnings)
      }
    }
    (root.ownRareData.warnings, root.ownRareData.otherCommands) = (warnings, others)
    return root
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    guard value != .null else { throw dialect.refusal(.null) }
    guard !value.isScalar else {
      // To a reader with one pair of truth words, any new option that is given a truth value is a switch.
      let old = dialect.words.isOnlyPair ? old ?? .string(dialect.words.wordForTrue) : old
      return dialect.words.text(of: value, over: old)
    }
    if let items = value.list {
      guard !items.isEmpty, items.allSatisfy(\.isScalar) else { throw dialect.refusal(.nestedList) }
      if items.count == 1 { return try stored(items[0], over: old) }
    }
    return try value.mappingMembers { (step, member) throws(DocumentError) in
      try stored(member, over: old?[step])
    }
  }

  func hasOptions(inStatement statement: String) -> Bool {
    (try? commands(in: SourceText(statement)))?.first?.parts.first.flatMap { dialect.bindings?.hasOptions(in: $0) }
      == true
  }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    guard bindings(at: path) == nil else { return path }
    let joined = ConfigPath(path.joiningKeys.steps.map { $0.key.map { .key(dialect.folded($0)) } ?? $0 })
    // A program's own arrays have their index in the name.
    guard document.node(at: joined.parent)?.isList != true, let index = joined.lastIndex,
      let key = joined.keys.first, !dialect.listKeys.contains(key)
    else { return joined }
    if index <= 1, dialect.arrays.contains(key), document.node(at: joined.parent) != nil { return joined }
    return ConfigPath([.key("\(key)[\(index)]")])
  }

  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    if let bindings = bindings(at: site.path), site.node.scalar != nil {
      return [Splice(site.node.span, try bindings.spelled(value))]
    }
    guard let new = value.string, let statement = site.node.statements.first, let key = site.path.keys.last else {
      return nil
    }
    let (text, span) = (site.text, site.node.span)
    let isSwitch = site.node.scalar?.string.flatMap(Bool.init) != nil && switchLine(key, new) != nil
    guard !span.isEmpty, !isSwitch else { return [Splice(statement.lowerBound..<span.upperBound, try line(key, new))] }
    return [Splice(span, try spell(new, for: key, like: text.string(span)))]
  }

  /// A new line follows the last setting, since a command that runs plugins has to stay at the end.
  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice] {
    let path = site.path.appending(.key(key))
    let lines = try lines(at: path, value)
    let settings = site.root.entries.filter { !$0.isTable }.flatMap(\.plainValues)
    let last = bindings(at: path)?.end(in: site.text) ?? settings.map(\.span.upperBound).max()
    if let last { return [site.text.insertSetting(lines, below: last)] }
    let statements = site.root.otherCommands + site.root.plainValues.flatMap(\.statements)
    let first = statements.map(\.lowerBound).min()
    return [site.text.insertLines(lines, at: site.text.endOfPreamble(before: first, marks: commentMarks))]
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]? {
    let (text, items) = (site.text, site.node.children)
    let lines = try lines(site.path.lastKey ?? "", value)
    guard index < items.count else { return [text.insertLines(lines, below: items[index - 1].span.upperBound)] }
    return [text.insertLines(lines, at: text.lineStart(at: items[index].entry.lowerBound))]
  }

  func remove(at site: EditSite) -> [Splice] {
    site.text.removeLines((site.node.isTable ? site.node.plainValues : site.repetitions).flatMap(\.statements))
  }

  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] {
    let spans = site.node.children.flatMap(\.statements)
    let slots = spans.map { $0.lowerBound..<site.text.lineEnd(at: $0.upperBound) }
    return site.text.rotate(slots, from: source, to: destination)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    comments.compactMap { line in
      // Prose may be set apart by two marks.
      guard !text.has("##", at: line.offset), !root.otherCommands.contains(where: { $0.contains(line.offset) }),
        let (key, value) = value(of: line.content)?.table?.first, value.table == nil
      else { return nil }
      return CommentedDefault(path: ConfigPath([.key(key)]), value: value, line: line)
    }
  }

  func folded(_ key: String) -> String { dialect.folded(key) }

  func collects(_ key: String) -> Bool { dialect.listKeys.contains(key) }

  func buildsUp(_ key: String, by node: Node, in text: SourceText) -> Bool {
    guard dialect.arrays.contains(key), let statement = node.statements.first else { return false }
    let options = text.string(statement).shellWords.dropFirst().prefix { $0.hasPrefix("-") }
    return options.joined().contains(where: dialect.appendOption.contains)
  }

  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite)
    throws(DocumentError) -> Splice?
  {
    let lines = try lines(at: path, value)
    guard case .below(let offset) = place else { return site.text.insertLines(lines, at: site.text.count) }
    let command = try commands(in: site.text).first { $0.span.contains(offset) }?.span
    return site.text.insertSetting(lines, below: command?.upperBound ?? offset)
  }

  func otherLines(in text: SourceText) -> [PlacedLine] {
    let others = ((try? commands(in: text)) ?? []).filter { setting(of: $0) == nil }
    return others.flatMap(SetCommandEffects(dialect: dialect).lines) + (bindings?.effects(of: others, in: text) ?? [])
  }

  func writing(_ expansion: Expansion) -> SetCommandSyntax? {
    var syntax = self
    syntax.dialect.quoting.chosenExpansion = expansion
    return dialect.quoting.expansion == nil ? nil : syntax
  }

  private var bindings: KeyBindingLines? { dialect.bindings.map { KeyBindingLines(commands: $0, syntax: self) } }

  private func bindings(at path: ConfigPath) -> KeyBindingLines? {
    path.steps.first?.key == dialect.bindings?.name ? bindings : nil
  }

  func commands(in text: SourceText) throws(DocumentError) -> [Command] {
    var scanner = SetCommandScanner(text, dialect: dialect)
    var commands: [Command] = []
    while let command = try scanner.next() { commands.append(command) }
    return commands
  }

  private func setting(of command: Command) -> (key: String, leaf: ScalarNode)? {
    guard command.isPlain, let verb = command.words.first?.text else { return nil }
    guard dialect.isSetter(verb) else { return nil }
    let options = command.words.dropFirst().prefix { $0.text.hasPrefix("-") }
    let letters = options.flatMap { $0.text.dropFirst() }
    let hasScope = dialect.scopeOptions.isEmpty || letters.contains(where: dialect.scopeOptions.contains)
    let rest = command.words.dropFirst(1 + options.count)
    let isArray = rest.first.map { dialect.arrays.contains($0.text) } == true
    let known = dialect.scopeOptions + dialect.otherOptions + (isArray ? dialect.appendOption : "")
    guard hasScope, letters.allSatisfy(known.contains) else { return nil }
    guard let name = rest.first, name.text.isWord(with: "@[]."), let last = rest.last else { return nil }
    var (key, leaf) = (dialect.folded(name.text), ScalarNode(.string(last.text), span: last.span))
    if rest.count == 1, let bare = dialect.setting(named: key, by: verb) {
      (key, leaf) = (bare.key, ScalarNode(.string(bare.value), span: last.span.upperBound..<last.span.upperBound))
    } else if rest.count != 2 || verb == dialect.unsetter {
      return nil
    }
    (leaf.keySpan, leaf.statement) = (name.span, command.span)
    return key.isEmpty || key.isAmong(dialect.otherKeys) ? nil : (key, leaf)
  }

  private func lines(at path: ConfigPath, _ value: ConfigValue) throws(DocumentError) -> [String] {
    guard let bindings = bindings(at: path) else { return try lines(path.lastKey ?? "", value) }
    return try bindings.lines(at: path, value)
  }

  private func lines(_ key: String, _ value: ConfigValue) throws(DocumentError) -> [String] {
    // Only a user's own option may have a dot.
    guard key.isWord(with: key.hasPrefix("@") ? "@[]." : "[]"), !key.isAmong(dialect.otherKeys) else {
      throw dialect.refusal(.key(key))
    }
    return try (value.list ?? [value]).map { (item) throws(DocumentError) in
      guard let text = item.string else { throw dialect.refusal(.sections) }
      return try line(key, text)
    }
  }

  private func line(_ key: String, _ text: String) throws(DocumentError) -> String {
    if let line = switchLine(key, text) { return line }
    let option = dialect.arrays.contains(key) ? dialect.appendOption : ""
    return "\(dialect.newLine)\(option) \(key)\(dialect.assignment ?? " ")\(try spell(text, for: key, like: ""))"
  }

  /// Nil where a switch has a value like any other setting.
  private func switchLine(_ key: String, _ text: String) -> String? {
    guard dialect.hasBareSwitches, dialect.assignment == nil, let isOn = Bool(text) else { return nil }
    if isOn { return "\(dialect.newLine) \(key)" }
    return dialect.unsetter.map { "\($0) \(key)" } ?? "\(dialect.newLine) \(dialect.negation ?? "")\(key)"
  }

  func spell(_ text: String, for key: String, like old: String) throws(DocumentError) -> String {
    let spellings = try QuotedValueWriter(dialect.quoting, writing: text, like: old).spellings
    let exact = spellings.first { word($0, for: key)?.hasSameBytes(as: text) == true }
    guard let exact else { throw dialect.refusal(EditError.Limit(unwritable: text)) }
    return exact
  }

  /// The value that a spelling gives a key.
  func word(_ spelling: String, for key: String = "k") -> String? {
    let line = [dialect.setters.first ?? "", " ", key, dialect.assignment ?? " ", spelling].joined()
    let all = (try? commands(in: SourceText(line))) ?? []
    return all.count == 1 && all[0].isPlain && all[0].words.count == 3 ? all[0].words[2].text : nil
  }
}
