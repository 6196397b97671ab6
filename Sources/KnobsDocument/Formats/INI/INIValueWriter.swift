/// The ways in which a value might be written in place of another, the most fitting first.
struct INIValueWriter {
  let dialect: INIDialect
  let key: String

  /// The spelling that is replaced, and whether a comment follows it.
  let old: String
  let hasComment: Bool

  /// What starts a further line of the value: a line end and an indent.
  let newLine: String

  func spellings(of text: String) throws(DocumentError) -> [String] {
    switch dialect.values {
    case .dotenv:
      return try DotenvRules.spellings(
        of: text, like: old, beforeComment: hasComment, expansion: dialect.quoting.chosenExpansion)
    case .gvariant where !GVariantText.isString(text, replacing: old):
      guard GVariantText.hasType(of: old, text) else { throw dialect.refusal(.otherType(than: old)) }
      return [text]
    case .arguments where staysAsWritten && !text.isEmpty:
      return dialect.separators.contains(text.utf8.first) ? [] : [text]
    case .text where dialect.names.folded(key).isAmong(dialect.takeLine):
      return [text]
    case .text where dialect.names.folded(key).isAmong(dialect.quotedKeys):
      return try quoted(text).filter { $0 != text }
    case .arguments where text.holds(anyOf: " \t"):
      // Bare, it would read back too, but as several arguments.
      return try quoted(text).filter { $0 != text }
    case .text, .gvariant, .arguments:
      return try quoted(text).map(continued)
    }
  }

  /// For a reader that is not known, the text as it is typed. The quotes of the old value stay, unless it has its own.
  func asTyped(_ text: String) -> String {
    let isQuoted = Array(old.utf8)[...].withoutQuotes("\"'").count < old.utf8.count
    let quote = isQuoted && !text.holds(anyOf: "\"'") ? String(old.prefix(1)) : ""
    return quote + text + quote
  }

  /// Whether the value is several arguments, or the rest of the line.
  private var staysAsWritten: Bool {
    let first = try? QuotedValueReader(dialect.quoting, in: SourceText(old)).value(at: 0)
    return dialect.names.folded(key).isAmong(dialect.takeSeveral + dialect.takeLine)
      || (first?.span.count ?? 0) < old.utf8.count
  }

  private func quoted(_ text: String) throws(DocumentError) -> [String] {
    var quoting = dialect.quoting
    if dialect.names.folded(key).isAmong(dialect.quotedKeys) { quoting.verbatim = nil }
    let all = try QuotedValueWriter(quoting, writing: text, like: old).spellings
    if dialect.values == .gvariant { return all.filter { $0 != text } }
    // "\;" is how a list has a semicolon in an item. In a plain string it is no escape.
    let isList = (text.hasSuffix(";") && !text.hasSuffix("\\;")) || old.replacing("\\\\", with: "").contains("\\;")
    return dialect.hasSeparatedLists && isList ? all.map { $0.replacing("\\\\;", with: "\\;") } + all : all
  }

  private func continued(_ spelling: String) -> String {
    // Where not every reader knows continuation lines, only a value that has them already gets them.
    let hasLines = dialect.continuation == .indented && old.utf8.contains(where: \.isLineEnd)
    guard hasLines || dialect.continuation == .deeper else { return spelling }
    let lineEnd = newLine.prefix(while: \.isNewline)
    let rest = spelling.lines.dropFirst().map { $0.isEmpty ? String(lineEnd) : newLine + $0 }
    return (spelling.lines.first ?? "") + rest.joined()
  }
}
