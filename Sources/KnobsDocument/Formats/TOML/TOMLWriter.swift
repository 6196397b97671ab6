/// Spells keys and values as TOML 1.0, in the manner of the text around them.
struct TOMLWriter {
  /// The text of the value that is replaced, or of a neighbour.
  var model: String = ""
  var assignment: String = " = "
  var indent: String = ""
  var lineEnd: String = "\n"

  func key(_ parts: some Sequence<String>) -> String {
    let spelled = parts.map { part in
      !part.isEmpty && part.utf8.allSatisfy(\.isBareKey) ? part : part.quoted()
    }
    return spelled.joined(separator: ".")
  }

  func value(_ value: ConfigValue) -> String {
    switch value {
    case .null, .bool: value.description
    case .number(let number): NumberStyle.spell(number, like: model)
    case .date(let text): withSeconds(text)
    case .string(let text): string(text)
    case .list(let items): "[" + items.map(self.value).joined(separator: ", ") + "]"
    case .table(let table): inline(table)
    }
  }

  private func inline(_ table: ConfigTable) -> String {
    let pairs = table.map { pair([$0.key], $0.value) }
    return pairs.isEmpty ? "{}" : "{ \(pairs.joined(separator: ", ")) }"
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
    let plain = table.filter { !$0.value.takesHeader }
    var lines: [String] = []
    if isItem {
      lines = ["", "[[\(key(parts))]]"]
    } else if !plain.isEmpty || table.isEmpty {
      lines = ["", "[\(key(parts))]"]
    }
    lines += plain.map { indent + pair([$0.key], $0.value) }
    for (key, inner) in table where inner.takesHeader {
      lines += sections(parts + [key], inner)
    }
    return lines
  }

  private func string(_ text: String) -> String {
    if model.hasPrefix("'''") || model.hasPrefix("\"\"\"") { return longString(text) }
    let canBeLiteral = !text.hasControls(except: "\t") && !text.unicodeScalars.contains("'")
    return model.hasPrefix("'") && canBeLiteral ? "'\(text)'" : text.quoted()
  }

  private func longString(_ text: String) -> String {
    let canBeLiteral = !text.hasControls(except: "\t\n") && !text.contains("''")
    var (quotes, body) = ("'''", text)
    if !model.hasPrefix("'") || !canBeLiteral {
      let special = text.contains("\"\"") ? "\\\"" : "\\"
      quotes = "\"\"\""
      body = text.escaping(where: special.unicodeScalars.contains).escapingControls(except: "\t\n")
    }
    // A line end right after the opening quotes is not part of the string.
    let modelOpensLine = model.utf8.dropFirst(3).first?.isLineEnd == true
    let opening = modelOpensLine || text.unicodeScalars.first == "\n" ? lineEnd : ""
    return quotes + opening + body.lines.joined(separator: lineEnd) + quotes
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
  var takesHeader: Bool {
    guard let list else { return table != nil }
    return !list.isEmpty && list.allSatisfy { $0.table != nil }
  }
}

extension ConfigValue {
  /// As one line of TOML. Nil if that cannot hold it.
  package var tomlText: String? {
    let text = TOMLWriter(model: string?.holds(anyOf: "\"\\") == true ? "'" : "").value(self)
    let read = try? ConfigDocument(bytes: Array("a = \(text)".utf8), format: .toml).value[.key("a")]
    return read == self ? text : nil
  }
}
