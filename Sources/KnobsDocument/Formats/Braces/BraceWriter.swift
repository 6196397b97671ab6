/// Spells statements and blocks. Whatever it writes it first reads back, and refuses if that differs.
struct BraceWriter {
  let dialect: BraceDialect

  /// One level of indent.
  let unit: String

  /// The lines of a key, without a margin. `start` are the words before it, if it stands outside its table's braces.
  func lines(_ key: String, _ value: ConfigValue, after start: String = "") throws(DocumentError) -> [String] {
    let name = start + (try word(for: key))
    switch value {
    case .list(let items):
      var all: [String] = []
      for item in items { all += try lines(key, item, after: start) }
      return all
    case .table(let table) where dialect.keyedStatements.contains(key):
      return try lines(of: table, after: name + " ")
    case .table(let table) where dialect.namedBlocks.contains(key):
      var all: [String] = []
      for (title, body) in table { all += try block(title, body, of: name) }
      return all
    case .table(let table):
      return try block(headed: name, table)
    default:
      let text = value.plainText
      guard !text.isEmpty || start.isEmpty else { throw dialect.refusal(.text(text)) }
      let arguments =
        text.isEmpty && dialect.assignment.isEmpty
        ? "" : dialect.separator(after: key) + (try spell(text, for: key, like: ""))
      return [name + arguments + dialect.terminator]
    }
  }

  /// The lines of a block that has a name: `location /a { … }`.
  func block(_ name: String, _ value: ConfigValue, of keyword: String) throws(DocumentError) -> [String] {
    guard let table = value.table else { throw dialect.refusal(.header("\(keyword) \(name)")) }
    let quoted = "\"" + name.backslashing("\"\\") + "\""
    let isPlain = !dialect.quotedBlocks.contains(keyword) && (dialect.quoting != nil || name.isWord(with: "*."))
    let header = (isPlain ? [name, quoted] : [quoted]).first { spelling in
      read("k \(spelling) {\n}")?[ConfigPath([.key("k"), .key(name)])] == .emptyTable
    }
    guard let header else { throw dialect.refusal(.header("\(keyword) \(name)")) }
    return try block(headed: "\(keyword) \(header)", table)
  }

  /// The first spelling of the arguments that reads back as `text`. `old` is the text that it replaces.
  func spell(_ text: String, for key: String, like old: String) throws(DocumentError) -> String {
    guard dialect.unwritable?.isFound(in: text) != true else { throw dialect.refusal(.text(text)) }
    let exact = try spellings(of: text, for: key, like: old).first { spelling in
      let expected = ConfigTable([("k", .string(text)), ("z", .string("1"))])
      return read("k \(spelling)\(dialect.terminator)\nz 1\(dialect.terminator)") == .table(expected)
    }
    // Quoting all of it would make one argument of several.
    let mayBeSeveral = text.holds(anyOf: " \t") && !isOneArgument(key, old: old)
    if dialect.quoting != nil, mayBeSeveral, exact != text {
      throw dialect.refusal(.unquotedArgument)
    }
    guard let exact else { throw dialect.refusal(EditError.Limit(unwritable: text)) }
    return exact
  }

  private func isOneArgument(_ key: String, old: String) -> Bool {
    key.isAmong(dialect.takeOneArgument) || isQuoted(old)
  }

  /// Whether the text is one argument in quotes.
  private func isQuoted(_ old: String) -> Bool {
    guard old.first == old.last, let value = read("k " + old + dialect.terminator)?[.key("k")] else { return false }
    return value != .string(old)
  }

  private func spellings(of text: String, for key: String, like old: String) throws(DocumentError) -> [String] {
    guard let quoting = dialect.quoting else { return text.isEmpty ? [] : [text] }
    let all = try QuotedValueWriter(quoting, writing: text, like: isQuoted(old) ? old : "").spellings
    let quoted = all.filter { quoting.quote(startingWith: $0.utf8.first) != nil && $0 != text }
    let needsQuotes =
      text.isEmpty || isQuoted(old) || quoting.bare.exceptions?.isFound(in: text) == true
      || (key.isAmong(dialect.takeOneArgument) && text.holds(anyOf: " \t"))
    return needsQuotes ? quoted : [text] + quoted
  }

  private func lines(of table: ConfigTable, after start: String) throws(DocumentError) -> [String] {
    var all: [String] = []
    for (key, value) in table { all += try lines(key, value, after: start) }
    return all
  }

  private func block(headed header: String, _ table: ConfigTable) throws(DocumentError) -> [String] {
    [header + " {"] + (try lines(of: table, after: "")).map { unit + $0 } + ["}"]
  }

  private func word(for key: String) throws(DocumentError) -> String {
    guard read("\(key) 1\(dialect.terminator)")?.table?.keys == [key] else { throw dialect.refusal(.key(key)) }
    return key
  }

  private func read(_ text: String) -> ConfigValue? {
    try? BraceTreeBuilder(SourceText(text), dialect: dialect).root.value
  }
}
