/// Spells keys, values and headers in one dialect. Whatever it writes it first reads back, and refuses if that differs.
struct INIWriter {
  let dialect: INIDialect
  var assignment: String
  var prefix: String
  var lineEnd: String = "\n"

  /// The lines of one key; several for a list.
  func lines(_ key: String, _ value: ConfigValue) throws(DocumentError) -> [String] {
    guard reads(key + assignment + "x", as: key, "x") else {
      throw DocumentError("\(dialect.name) cannot have the key \(key.quoted())")
    }
    return try (value.list ?? [value]).map { (item) throws(DocumentError) in
      guard let text = item.string else { throw tooDeep }
      let spelled = try spell(text, like: "")
      return prefix + key + (spelled.isEmpty && assignment.hasSuffix("= ") ? String(assignment.dropLast()) : assignment)
        + spelled
    }
  }

  /// The lines of a section and its subsections. Each header has an empty line before it.
  func section(_ parts: [String], _ table: ConfigTable) throws(DocumentError) -> [String] {
    guard dialect.sections != .none else {
      throw DocumentError("\(dialect.name) has no sections; put a key with dots in quotes")
    }
    guard parts.count <= (dialect.sections == .git ? 2 : 1) else { throw tooDeep }
    let header =
      "[" + parts[0] + parts.dropFirst().map { " \"" + $0.escaping { $0 == "\"" || $0 == "\\" } + "\"" }.joined() + "]"
    var scanner = INIScanner(SourceText(Array(header.utf8)), dialect: dialect)
    guard let read = try? scanner.lines(), read.count == 1, case .header(parts, _) = read[0] else {
      throw DocumentError("\(dialect.name) cannot have the section \(header.quoted())")
    }
    var result = table.isEmpty || table.contains { $0.value.table == nil } ? ["", header] : []
    for (key, value) in table where value.table == nil { result += try lines(key, value) }
    for (key, value) in table {
      if let inner = value.table { result += try section(parts + [key], inner) }
    }
    return result
  }

  /// The first spelling, of those that the dialect has, that reads back as `text`. `old` is the text that it replaces.
  func spell(_ text: String, like old: String, beforeComment: Bool = false) throws(DocumentError) -> String {
    if dialect.values == .shell, text.contains("$"), old.contains("\\$"), old.replacing("\\$", with: "").contains("$") {
      throw DocumentError(
        "this value has both a $ that a shell expands and an escaped one, which its text does not tell apart")
    }
    let suffix = beforeComment ? " # comment" : ""
    if let good = spellings(of: text, like: old).first(where: { reads("k" + assignment + $0 + suffix, as: "k", text) })
    {
      return good
    }
    let hasBlankEnd = text.utf8.first?.isBlank == true || text.utf8.last?.isBlank == true
    let what =
      text.utf8.contains(where: \.isLineEnd)
      ? "a line end in a value" : hasBlankEnd ? "blanks around a value" : ConfigValue.string(text).excerpt
    throw DocumentError("\(dialect.name) cannot hold \(what)")
  }

  private var tooDeep: DocumentError {
    DocumentError("\(dialect.name) cannot nest values this deep; put a key with dots in quotes, as in section.\"a.b\"")
  }

  private func spellings(of text: String, like old: String) -> [String] {
    let (double, single) = ("\"\(text)\"", "'\(text)'")
    switch dialect.values {
    case .literal:
      return [text]
    case .optionallyQuoted:
      var result = text.isEmpty && dialect.separator == .blank ? [double] : [text, double, single]
      if old.hasPrefix("\""), old.hasSuffix("\"") { result.insert(double, at: 0) }
      if old.hasPrefix("'"), old.hasSuffix("'") { result.insert(single, at: 0) }
      // Not every reader knows continuation lines, so only a value that has them already gets them.
      guard old.utf8.contains(where: \.isLineEnd), let last = old.lines.last else { return result }
      return result + [text.lines.joined(separator: lineEnd + last.prefix(while: \.isWhitespace))]
    case .git:
      let escaped = text.escaping { "\"\\\n\t".unicodeScalars.contains($0) }
      return (old.hasPrefix("\"") ? [] : [escaped]) + ["\"\(escaped)\""]
    case .escaped:
      // "\;" is how a list has a semicolon in an item, and stays as it is.
      let escaped = text.escaping { "\\\n\t\r".unicodeScalars.contains($0) }
      return [escaped.replacing("\\\\;", with: "\\;"), escaped].map {
        $0.utf8.first == " " ? "\\s" + $0.unicodeScalars.dropFirst().map(String.init).joined() : $0
      }
    case .shell:
      // A "$" stays live only in a value that had a live one; anywhere else a shell must not act on the new text.
      let expands = !old.hasPrefix("'") && old.replacing("\\$", with: "").contains("$")
      let isSafe = text.utf8.allSatisfy {
        $0.isBareKey || $0 >= 0x80 || $0.isOne(of: "./:,+@%=") || (expands && $0.isOne(of: "${}"))
      }
      let special = expands ? "\"\\`" : "\"\\`$"
      let escaped =
        "\"" + text.unicodeScalars.map { special.unicodeScalars.contains($0) ? "\\\($0)" : "\($0)" }.joined() + "\""
      let prefersSingle = old.hasPrefix("'") || (!old.hasPrefix("\"") && !expands && escaped != double)
      let isQuoted = old.hasPrefix("'") || old.hasPrefix("\"")
      return (isSafe && !isQuoted ? [text] : []) + (prefersSingle ? [single] : []) + [escaped]
    }
  }

  private func reads(_ line: String, as key: String, _ value: String) -> Bool {
    // The second line shows up a value that would run on into the next.
    var scanner = INIScanner(SourceText(Array((line + "\nz" + assignment + "1").utf8)), dialect: dialect)
    guard !line.utf8.contains(0), let lines = try? scanner.lines(), lines.count == 2,
      case .entry(let name, let node) = lines[0]
    else { return false }
    return name.hasSameBytes(as: key) && node.scalar == .string(value)
  }
}
