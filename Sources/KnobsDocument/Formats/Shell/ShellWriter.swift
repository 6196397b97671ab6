/// Spells the values and the assignments of a shell file. Whatever it writes it first reads back.
struct ShellWriter {
  let dialect: ShellDialect

  /// The words before the variable of an assignment, such as `export`, and its value as it is spelled.
  static func parts(of command: String) -> (prefix: String, value: String)? {
    let text = SourceText(command)
    guard let setting = (try? ShellScanner(reading: text))?.settings.first else { return nil }
    let node = setting.member.node
    return (text.string(setting.command.lowerBound..<node.entry.lowerBound), text.string(node.span))
  }

  /// Without a `model`, it follows the habits of the file that the `scanner` has read.
  func line(_ key: String, _ value: ConfigValue, like model: String?, among scanner: ShellScanner)
    throws(DocumentError) -> String
  {
    guard (try? ShellScanner(reading: SourceText(key + "=1")))?.settings.map(\.name) == [key] else {
      throw dialect.refusal(.key(key))
    }
    var (prefix, old) = model.flatMap(Self.parts) ?? habits(of: scanner)
    // A switch that the file shows is for the file itself.
    let isOwn = scanner.settings.contains { $0.name == key } || (model != nil && BooleanWord.isSwitch(value.plainText))
    if prefix.isEmpty, value.isScalar, dialect.exports(key), !isOwn { prefix = "export " }
    let words = ShellWordScanner.words(in: old)
    let isSame = dialect.chosenExpansion == nil && words.count == 1 && .string(words[0].text) == value
    return prefix + key + "=" + (isSame && !old.hasPrefix("(") ? old : try spell(value, like: old, isItem: false))
  }

  func spell(_ value: ConfigValue, like old: String, isItem: Bool) throws(DocumentError) -> String {
    if let items = value.list, !isItem, !dialect.holdsFolders {
      let words = try items.map { (item) throws(DocumentError) in try spell(item, like: "", isItem: true) }
      return "(" + words.joined(separator: " ") + ")"
    }
    guard let text = value.string else { throw dialect.refusal(value.table == nil ? .nestedArray : .sections) }
    if dialect.holdsFolders { return try folder(text) }
    let quoting = try ShellQuoting(of: text, like: old, isInArray: isItem, expansion: dialect.chosenExpansion)
    let exact = quoting.all.first { candidate in
      let words = ShellWordScanner.words(in: candidate)
      guard let word = words.first else { return text.isEmpty && !isItem }
      return words.count == 1 && quoting.isSpelled(by: word)
    }
    guard let exact else { throw dialect.refusal(.text(text)) }
    return exact
  }

  private func habits(of scanner: ShellScanner) -> (prefix: String, value: String) {
    guard let last = scanner.settings.last else { return ("", "") }
    let areQuoted = scanner.settings.allSatisfy { scanner.text[$0.member.span.lowerBound] == "\"" }
    return (scanner.text.has("export ", at: last.command.lowerBound) ? "export " : "", areQuoted ? "\"\"" : "")
  }

  private func folder(_ text: String) throws(DocumentError) -> String {
    let rest = text.hasPrefix("$HOME") ? String(text.dropFirst(5)) : text
    let isRooted = rest.hasPrefix("/") || (rest.isEmpty && !text.isEmpty)
    guard isRooted, !rest.holds(anyOf: "$`\"\\\n\r") else { throw dialect.refusal(.relativeFolder) }
    return "\"\(text)\""
  }
}

extension ShellDialect {
  func refusal(_ limit: EditError.Limit) -> DocumentError {
    DocumentError(.beyond(kind, limit))
  }
}
