/// The variables of a shell file: its assignments outside functions, loops and conditions. An array is a list.
struct ShellSyntax: Syntax {
  let commentMarks: [String] = ["#"]

  /// Each value is a folder in double quotes, in which only a leading `$HOME` is live.
  var holdsFolders: Bool = false

  func parse(_ text: SourceText) throws(DocumentError) -> Node {
    let scanner = try ShellScanner(reading: text)
    let root = Node(.table, layout: .block, span: 0..<0)
    // Assigning a variable again is no mistake here.
    var repeats: [Node.Warning] = []
    for setting in scanner.settings {
      root.addEntry(setting.node, for: setting.name, warnings: &repeats)
    }
    root.warnings = scanner.unclosed.map { [($0, .unclosedBlock)] } ?? []
    return root
  }

  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue {
    guard value != .null else { throw refusal(.null) }
    guard !value.isScalar else {
      return value.asText(over: old, wordForTrue: "true")
    }
    guard value.list?.allSatisfy(\.isScalar) != false else {
      throw refusal(.nestedArray)
    }
    return try value.mappingMembers { (step, member) throws(DocumentError) in
      try stored(member, over: old?[step])
    }
  }

  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    path.joiningKeys
  }

  func replace(at site: Site, with value: ConfigValue) throws(DocumentError) -> [Splice]? {
    guard !site.path.isRoot else { return nil }
    let old = site.node.isList ? "" : site.text.lenientString(site.node.span)
    let isItem = site.parent.node.isList
    if let patch = patch(site, to: value), !isItem { return [patch] }
    return [Splice(site.node.span, try spell(value, like: old, isItem: isItem))]
  }

  /// A new variable goes to the end, where no other line can override it, unless a line before that uses it.
  func add(_ key: String, _ value: ConfigValue, toTable site: Site) throws(DocumentError) -> [Splice] {
    let text = site.text
    guard self.value(of: key + "=1")?.table?.keys == [key] else {
      throw refusal(.key(key))
    }
    let scanner = try ShellScanner(reading: text)
    if let start = scanner.unclosed { throw text.error(.unclosedBlock, at: start) }
    let last = scanner.settings.last
    let prefix = last.map { text.has("export ", at: $0.command.lowerBound) } == true ? "export " : ""
    let quotesAll = last != nil && scanner.settings.allSatisfy { text[$0.node.span.lowerBound] == "\"" }
    let line = prefix + key + "=" + (try spell(value, like: quotesAll ? "\"\"" : "", isItem: false))
    return [text.insertLines([line], at: place(ofNew: key, in: scanner))]
  }

  private func place(ofNew key: String, in scanner: ShellScanner) -> Int {
    let text = scanner.text
    let uses = ["$" + key, "${" + key].compactMap { text.find($0, from: 0) }
    let before = uses.min().flatMap { use in
      scanner.settings.last { $0.command.upperBound < text.lineStart(at: use) }
    }
    if let before { return text.nextLine(after: before.command.upperBound) }
    return scanner.exit.map(text.lineStart) ?? text.count
  }

  func insert(_ value: ConfigValue, at index: Int, inList site: Site) throws(DocumentError) -> [Splice]? {
    let (text, items) = (site.text, site.node.children)
    guard let model = items.dropFirst(index).first ?? items.last else {
      return [Splice(at: site.node.span.lowerBound + 1, try spell(value, like: "", isItem: true))]
    }
    let quote = text.mark(among: ["'", "\""], at: model.span.lowerBound) ?? ""
    let item = try spell(value, like: quote + quote, isItem: true)
    let isAppended = index == items.count
    guard text.hasOwnLines(model.span) else {
      if isAppended { return [Splice(at: model.span.upperBound, " " + item)] }
      return [Splice(at: model.span.lowerBound, item + " ")]
    }
    let line = text.indent(at: model.span.lowerBound) + item
    let start = text.startOfComments(above: model.span.lowerBound, marks: commentMarks)
    return [text.insertLines([line], at: isAppended ? text.nextLine(after: model.span.upperBound) : start)]
  }

  func remove(at site: Site) throws(DocumentError) -> [Splice] {
    let text = site.text
    let settings = try ShellScanner(reading: text).settings
    guard let setting = settings.first(where: { $0.node.entry == site.node.entry }), setting.isAlone else {
      return removal(of: site.node.entry, in: text)
    }
    let command = setting.command
    let next = text.skippingBlanks(from: command.upperBound)
    return removal(of: text[next] == ";" ? command.lowerBound..<next + 1 : command, in: text)
  }

  func move(from source: Int, to destination: Int, inList site: Site) -> [Splice] {
    let text = site.text
    let spans = site.node.children.map(\.span)
    let areLines = spans.allSatisfy { text.hasOwnLines($0) }
    let slots = areLines ? spans.map { $0.lowerBound..<text.lineEnd(at: $0.upperBound) } : spans
    return text.rotate(slots, from: source, to: destination)
  }

  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    let enclosed = (try? ShellScanner(reading: text))?.enclosed ?? []
    let places = enclosed + root.entries.map(\.span)
    return comments.compactMap { line in
      guard line.content.contains("="), !places.contains(where: { $0.contains(line.offset) }),
        let settings = (try? ShellScanner(reading: SourceText(line.content)))?.settings,
        let only = settings.first, settings.count == 1, only.command.lowerBound == 0
      else { return nil }
      return CommentedDefault(path: ConfigPath([.key(only.name)]), value: only.node.value, line: line)
    }
  }

  func caution(at site: Site) -> Caution? {
    let mentions = (try? ShellScanner(reading: site.text))?.mentions ?? []
    let later = mentions.first { $0.name == site.path.lastKey && $0.offset > site.node.span.lowerBound }
    return later.map { .changedAgain(line: site.text.location(of: $0.offset).line) }
  }

  /// Takes out a word or a command with the blanks on one side of it, or with its line if it has that to itself.
  private func removal(of span: Range<Int>, in text: SourceText) -> [Splice] {
    if text.hasOwnLines(span) { return text.removeLines([span]) }
    let isFirst = text.startsLine(span.lowerBound) || text[span.lowerBound - 1]?.isBlank == false
    guard isFirst else {
      return [Splice(text.skippingBack(from: span.lowerBound, while: \.isBlank)..<span.upperBound)]
    }
    let next = text.skippingBlanks(from: span.upperBound)
    return [Splice(span.lowerBound..<(text[next] == "#" ? span.upperBound : next))]
  }

  /// A change within one line of a value that has several, if it needs no quoting.
  private func patch(_ site: Site, to value: ConfigValue) -> Splice? {
    let (text, span) = (site.text, site.node.span)
    guard text.spansLines(span),
      let old = site.node.scalar?.string,
      let new = value.string
    else { return nil }
    return Patch(from: old, to: new, newLine: "\n").splices(in: span, of: text).first { splice in
      let bytes = text.bytes[splice.range] + splice.bytes
      guard bytes.allSatisfy({ $0.isDottedKey || $0.isOne(of: " /=,") }) else {
        return false
      }
      var scanner = ShellScanner(text.applying([splice]), at: span.lowerBound)
      return (try? scanner.word())?.text == new
    }
  }

  private func spell(_ value: ConfigValue, like old: String, isItem: Bool) throws(DocumentError) -> String {
    if let items = value.list, !isItem, !holdsFolders {
      let words = try items.map { (item) throws(DocumentError) in try spell(item, like: "", isItem: true) }
      return "(" + words.joined(separator: " ") + ")"
    }
    guard let text = value.string else {
      throw refusal(value.table == nil ? .nestedArray : .sections)
    }
    if holdsFolders { return try folder(text) }
    let spelling = try ShellSpelling(of: text, like: old, isInArray: isItem)
    let exact = spelling.all.first { candidate in
      let words = ShellScanner.words(in: candidate)
      guard let word = words.first else { return text.isEmpty && !isItem }
      return words.count == 1 && word.text.hasSameBytes(as: text) && word.expands == spelling.expands
    }
    guard let exact else { throw refusal(.text(text)) }
    return exact
  }

  private func folder(_ text: String) throws(DocumentError) -> String {
    let rest = text.hasPrefix("$HOME") ? String(text.dropFirst(5)) : text
    let isRooted = rest.hasPrefix("/") || (rest.isEmpty && !text.isEmpty)
    guard isRooted, !rest.holds(anyOf: "$`\"\\\n\r") else {
      throw refusal(.relativeFolder)
    }
    return "\"\(text)\""
  }

  private func refusal(_ limit: EditFault.Limit) -> DocumentError {
    DocumentError(.beyond(.of(program: holdsFolders ? "xdg-user-dirs" : "sh"), limit))
  }
}
