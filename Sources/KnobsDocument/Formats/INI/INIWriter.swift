/// Spells keys, values and headers in one dialect. Whatever it writes it first reads back, and refuses if that differs.
struct INIWriter {
  let dialect: INIDialect
  var assignment: String
  var prefix: String
  var lineEnd: String = "\n"

  /// Finds the quote that the file puts around all values like this one.
  var quote: (String) -> String = { _ in "" }

  init(dialect: INIDialect) {
    self.dialect = dialect
    assignment = dialect.assignment
    prefix = dialect.indent
  }

  /// Takes up what a line of the file has between its key and its value.
  mutating func follow(separator: String) {
    guard let mark = separator.first(where: { !$0.isWhitespace }) else {
      if dialect.separatesByBlanks, let blank = separator.first {
        assignment = String(blank)
      }
      return
    }
    // Padding that lines values up fits only the key that it follows, so it counts as one space.
    let before = separator.first == mark ? "" : " "
    let after = separator.last == mark ? "" : " "
    assignment = "\(before)\(mark)\(after)"
  }

  /// The lines of one key; several for a list.
  func lines(_ key: String, _ value: ConfigValue) throws(DocumentError) -> [String] {
    let name = escaped(name: key)
    guard key.hasPrefix(dialect.names.start) else { throw dialect.refusal(.keyStart(dialect.names.start)) }
    guard dialect.names.new?.isFound(in: key) != false, reads(name + assignment + "x", as: key, "x") else {
      throw dialect.refusal(.key(key))
    }
    return try lines(spelledKey: name, value)
  }

  /// The same for a key as the file spells it.
  func lines(spelledKey key: String, _ value: ConfigValue) throws(DocumentError) -> [String] {
    guard value.list == nil || dialect.repeats(of: key) == .list else { throw dialect.refusal(.oneLine(key)) }
    return try (value.list ?? [value]).map { (item) throws(DocumentError) in
      guard let text = item.string else { throw dialect.refusal(.nesting) }
      if dialect.hasOnlyBareSwitches || dialect.isBare(key), text == dialect.flagValue {
        return prefix + key
      }
      let spelled = try spell(text, for: key, like: quotes(for: text))
      let start = prefix + key + assignment
      let wouldEndInBlank = spelled.isEmpty && assignment.hasSuffix("= ")
      return wouldEndInBlank ? String(start.dropLast()) : start + spelled
    }
  }

  /// The lines of a section and its subsections. Each header has an empty line before it.
  func section(_ parts: [String], _ table: ConfigTable) throws(DocumentError) -> [String] {
    let header = try header(parts)
    let ownKeys = table.filter { $0.value.table == nil }
    var result = table.isEmpty || !ownKeys.isEmpty ? ["", header] : []
    for (key, value) in ownKeys { result += try lines(key, value) }
    for (key, value) in table {
      if let inner = value.table { result += try section(parts + [key], inner) }
    }
    return result
  }

  func replaceValue(of node: Node, with new: String, in text: SourceText) throws(DocumentError) -> [Splice] {
    guard text.spansLines(node.span) else { return [try respell(node, as: new, in: text)] }
    let key = text.string(node.keySpan ?? node.span)
    let start = text.lineStart(at: node.entry.lowerBound)
    let entry = SourceText(Array(text.bytes[start..<text.lineEnd(at: node.span.upperBound)]))
    let patch = MinimalReplacement(from: node.value.plainText, to: new, newLine: newLine(in: text.string(node.span)))
    let style = dialect.quoting.quote(startingWith: text[node.span.lowerBound]) ?? dialect.quoting.bare
    let keepsStyle = style.exceptions?.isFound(in: new) != true
    let splice = (keepsStyle ? patch.splices(in: node.span, of: text) : []).first { splice in
      // A character that must be doubled reads back the same if it is not.
      guard !splice.bytes.contains(where: dialect.quoting.bare.doubled.contains) else { return false }
      let inEntry = splice.range.moved(by: -start)
      return reads(entry.applying([Splice(inEntry, bytes: splice.bytes)]).wholeString, as: key, new)
    }
    if let splice { return [splice] }
    return [text.insertLines(comments(inside: node, of: text), at: start), try respell(node, as: new, in: text)]
  }

  /// The comment lines between the lines of a value. Where it is written anew, they move above it.
  private func comments(inside node: Node, of text: SourceText) -> [String] {
    guard dialect.continuation != .none else { return [] }
    return text.string(node.span).lines.dropFirst().filter { line in
      dialect.comments.contains(line.utf8.first { !$0.isBlank })
    }
  }

  private func newLine(in old: String) -> String {
    let indent = old.lines.dropFirst().last?.prefix(while: \.isWhitespace)
    return lineEnd + (indent.map(String.init) ?? prefix + "    ")
  }

  private func respell(_ node: Node, as new: String, in text: SourceText) throws(DocumentError) -> Splice {
    let span = node.span
    let key = node.keySpan ?? span
    let keyEnd = key.upperBound
    let rest = text.string(span.upperBound..<text.lineEnd(at: span.upperBound))
    let comment = text.isBlankLine(at: span.upperBound) ? "" : rest
    let old = text.string(span)
    let wasText = text.isQuoted(node) || FileHabits.isText(old)
    var spelled = try spell(
      new, for: text.string(key), like: wasText || quotes(for: new).isEmpty ? old : quotes(for: new), before: comment)
    // A text that is typed with a comment of its own takes the place of the old one.
    if dialect.hasUnknownReader, !comment.isEmpty, !reads("k" + assignment + spelled, as: "k", new) {
      return Splice(text.withRestOfLine(span), spelled)
    }
    let wantsBlank = text[keyEnd]?.isOne(of: " \t:") == true
    if node.isFlag { return Splice(comment.isEmpty ? text.withRestOfLine(span) : span, assignment + spelled) }
    if span.isEmpty, wantsBlank, text[span.lowerBound - 1]?.isBlank == false {
      spelled = " " + spelled
    }
    return Splice(span, spelled)
  }

  private func quotes(for text: String) -> String { String(repeating: quote(text), count: 2) }

  private func escaped(name: String) -> String {
    guard dialect.names.hasEscapes else { return name }
    var escaper = Escaper(style: dialect.quoting.bare, isASCII: dialect.quoting.isASCII)
    let special = dialect.separators.union(dialect.comments)
    for scalar in name.unicodeScalars {
      escaper.append(scalar, isSpecial: scalar.isASCII && special.contains(UInt8(scalar.value)))
    }
    return escaper.result
  }

  private func header(_ parts: [String]) throws(DocumentError) -> String {
    guard dialect.sections != .none else { throw dialect.refusal(.sections) }
    guard parts.count <= dialect.sectionDepth else { throw dialect.refusal(.nesting) }
    let header =
      switch dialect.sections {
      case .keywords: parts.joined(separator: " ")
      case .subsections: "[" + parts[0] + parts.dropFirst().map { " \"\($0.backslashing("\"\\"))\"" }.joined() + "]"
      default: parts.map { "[\(escaped(name: $0))]" }.joined()
      }
    var scanner = INIScanner(SourceText(header), dialect: dialect)
    let read = (try? scanner.lines()) ?? []
    guard read.count == 1, case .header(let found) = read[0], found.parts == parts,
      parts.allSatisfy({ dialect.newSection?.isFound(in: $0) != false })
    else { throw dialect.refusal(.header(header)) }
    return header
  }

  /// The first spelling, of those that the dialect has, that reads back as `text`. `old` is the text that it replaces.
  private func spell(_ text: String, for key: String, like old: String, before comment: String = "")
    throws(DocumentError) -> String
  {
    guard !dialect.isBare(key) else { throw dialect.refusal(.bareKey(key)) }
    let values = INIValueWriter(
      dialect: dialect, key: key, old: old, hasComment: !comment.isEmpty, newLine: newLine(in: old))
    if dialect.hasUnknownReader, !text.holds(anyOf: "\n\r") { return values.asTyped(text) }
    // Only arguments are read by their key. Elsewhere a key that the file has may be one that could not be written.
    let name = dialect.values == .arguments ? key : dialect.names.start + "k"
    for spelling in try values.spellings(of: text) {
      if reads(name + assignment + spelling + (dialect.sharesLines ? "" : comment), as: name, text) {
        return spelling
      }
    }
    throw dialect.refusal(EditError.Limit(unwritable: text))
  }

  private func reads(_ line: String, as key: String, _ value: String) -> Bool {
    guard !line.utf8.contains(0) else { return false }
    // The second line shows up a value that would run on into the next.
    var scanner = INIScanner(SourceText(line + "\n\(dialect.names.start)z" + assignment + "1"), dialect: dialect)
    guard let lines = try? scanner.lines(), lines.count == 2,
      case .entry(let name, let entry) = lines[0]
    else { return false }
    let node = scanner.member(for: entry).node
    return name.hasSameBytes(as: key) && node.scalar == .string(value) && !node.hasAmbiguousEnd
  }
}
