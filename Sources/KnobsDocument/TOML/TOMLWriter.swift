/// Spells keys and values as TOML 1.0, in the manner of the text around them.
struct TOMLWriter {
  /// The text of the value that is replaced, or of a neighbour.
  var model: String = ""
  var assignment: String = " = "
  var indent: String = ""
  var lineEnd: String = "\n"

  func key(_ parts: some Sequence<String>) -> String {
    parts.map { !$0.isEmpty && $0.utf8.allSatisfy(\.isBareKey) ? $0 : $0.quoted() }.joined(separator: ".")
  }

  func value(_ value: ConfigValue) -> String {
    switch value {
    case .null, .bool: value.description
    case .number(let number): NumberStyle.spell(number, like: model)
    case .date(let text): withSeconds(text)
    case .string(let text): string(text)
    case .list(let items): "[" + items.map(self.value).joined(separator: ", ") + "]"
    case .table(let table):
      table.isEmpty ? "{}" : "{ " + table.map { pair([$0.key], $0.value) }.joined(separator: ", ") + " }"
    }
  }

  func pair(_ parts: [String], _ value: ConfigValue) -> String {
    key(parts) + assignment + self.value(value)
  }

  /// Lines of dotted keys, one for each value inside `value`.
  func dottedLines(_ parts: [String], _ value: ConfigValue) -> [String] {
    guard let table = value.table, !table.isEmpty else { return [indent + pair(parts, value)] }
    return table.flatMap { dottedLines(parts + [$0.key], $0.value) }
  }

  /// The lines of a table, or of a list of tables, under headers. Each header has an empty line before it.
  func sections(_ parts: [String], _ value: ConfigValue, isItem: Bool = false) -> [String] {
    guard let table = value.table else { return (value.list ?? []).flatMap { sections(parts, $0, isItem: true) } }
    let lines = table.filter { !$0.value.takesHeader }.map { indent + pair([$0.key], $0.value) }
    let header = isItem ? ["", "[[\(key(parts))]]"] : lines.isEmpty && !table.isEmpty ? [] : ["", "[\(key(parts))]"]
    return header + lines + table.filter(\.value.takesHeader).flatMap { sections(parts + [$0.key], $0.value) }
  }

  private func string(_ text: String) -> String {
    let scalars = text.unicodeScalars
    let isLong = model.hasPrefix("'''") || model.hasPrefix("\"\"\"")
    let isPlain = !scalars.contains { $0.isControl && $0 != "\t" && !(isLong && $0 == "\n") }
    let isLiteral = model.hasPrefix("'") && isPlain && (isLong ? !text.contains("''") : !scalars.contains("'"))
    guard isLong else { return isLiteral ? "'\(text)'" : text.quoted() }
    let escapesQuotes = text.contains("\"\"")
    let body =
      isLiteral
      ? text
      : text.escaping { ($0.isControl && $0 != "\n" && $0 != "\t") || $0 == "\\" || ($0 == "\"" && escapesQuotes) }
    // A line end right after the opening quotes is not part of the string.
    let opensLine = scalars.first == "\n" || model.utf8.dropFirst(3).first?.isLineEnd == true
    let quotes = isLiteral ? "'''" : "\"\"\""
    return quotes + (opensLine ? lineEnd : "") + body.lines.joined(separator: lineEnd) + quotes
  }

  /// TOML 1.0 requires the seconds that 1.1 lets a time leave out.
  private func withSeconds(_ text: String) -> String {
    var bytes = Array(text.utf8)
    if let colon = bytes.firstIndex(where: { $0 == ":" }), colon + 3 <= bytes.count,
      bytes.dropFirst(colon + 3).first != ":"
    {
      bytes.insert(contentsOf: ":00".utf8, at: colon + 3)
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}

extension ConfigValue {
  /// Whether TOML would write this under a `[header]` or a `[[header]]`.
  var takesHeader: Bool { table != nil || list.map { !$0.isEmpty && $0.allSatisfy { $0.table != nil } } == true }
}

extension String {
  /// The text split at each line feed, also at one that follows a carriage return.
  package var lines: [String] {
    utf8.split(separator: 0x0A, omittingEmptySubsequences: false).map { String(decoding: $0, as: UTF8.self) }
  }
}
