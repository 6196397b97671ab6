/// Spells keys, values and headers in one dialect. Whatever it writes it first reads back, and refuses if that differs.
struct INIWriter {
  let dialect: INIDialect
  var assignment: String
  var prefix: String
  var lineEnd: String = "\n"

  /// The quotes that the file puts around all its texts.
  var quotes: String = ""

  init(dialect: INIDialect) {
    self.dialect = dialect
    assignment = dialect.assignment
    prefix = dialect.indent
  }

  /// Takes up what a line of the file has between its key and its value.
  mutating func follow(separator: String) {
    guard let mark = separator.first(where: { !$0.isWhitespace }) else {
      if dialect.traits.separatesByBlanks, let blank = separator.first {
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
    guard canWrite(key: key) else { throw dialect.refusal(.key(key)) }
    return try (value.list ?? [value]).map { (item) throws(DocumentError) in
      guard let text = item.string else { throw dialect.refusal(.nesting) }
      if dialect.hasOnlyBareSwitches, text == dialect.flagValue {
        return prefix + key
      }
      let isText = BooleanWord(text) == nil && ConfigNumber(decimal: text) == nil
      let spelled = try spell(text, for: key, like: isText ? quotes : "")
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
    let splice = patch.splices(in: node.span, of: text).first { splice in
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
      dialect.commentMarks.contains(where: line.drop(while: \.isWhitespace).hasPrefix)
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
    if dialect.hasOnlyBareSwitches, new == dialect.flagValue {
      return Splice(keyEnd..<span.upperBound)
    }
    let rest = text.string(span.upperBound..<text.lineEnd(at: span.upperBound))
    let comment = text.isBlankLine(at: span.upperBound) ? "" : rest
    var spelled = try spell(new, for: text.string(key), like: text.string(span), before: comment)
    let wantsBlank = text[keyEnd]?.isOne(of: " \t:") == true
    if span.lowerBound == keyEnd {
      spelled = assignment + spelled
    } else if span.isEmpty, wantsBlank, text[span.lowerBound - 1]?.isBlank == false {
      spelled = " " + spelled
    }
    return Splice(span, spelled)
  }

  private func header(_ parts: [String]) throws(DocumentError) -> String {
    guard dialect.sections != .none else { throw dialect.refusal(.sections) }
    guard parts.count <= dialect.sectionDepth else { throw dialect.refusal(.nesting) }
    let subsections = parts.dropFirst().map { name in
      " \"" + name.escaping { $0 == "\"" || $0 == "\\" } + "\""
    }
    let header = dialect.hasBrackets ? "[\(parts[0])\(subsections.joined())]" : parts.joined(separator: " ")
    var scanner = INIScanner(SourceText(header), dialect: dialect)
    let read = (try? scanner.lines()) ?? []
    let isUnusual = parts[0].holds(anyOf: "[]") && dialect.values == .escaped
    guard read.count == 1, case .header(parts, _) = read[0], !isUnusual else { throw dialect.refusal(.header(header)) }
    return header
  }

  /// The first spelling, of those that the dialect has, that reads back as `text`. `old` is the text that it replaces.
  private func spell(_ text: String, for key: String, like old: String, before comment: String = "")
    throws(DocumentError) -> String
  {
    let spellings = INIQuoting(text: text, key: key, old: old, newLine: newLine(in: old))
    // Only ssh reads a value by its key. Elsewhere a key that the file has may be one that could not be written.
    let name = dialect.values == .ssh ? key : "k"
    for spelling in try spellings.all(in: dialect) {
      if reads(name + assignment + spelling + comment, as: name, text) {
        return spelling
      }
    }
    let bytes = text.utf8
    if bytes.contains(where: \.isLineEnd) { throw dialect.refusal(.lineEnd) }
    let hasBlankEnd = bytes.first?.isBlank == true || bytes.last?.isBlank == true
    throw dialect.refusal(hasBlankEnd ? .outerBlanks : .text(text))
  }

  private func canWrite(key: String) -> Bool {
    guard reads(key + assignment + "x", as: key, "x") else { return false }
    switch dialect.values {
    case .escaped:
      // GKeyFile has brackets only around a locale at the end.
      let locale = key.drop { $0 != "[" && $0 != "]" }
      if locale.isEmpty { return true }
      return locale.first == "[" && locale.last == "]" && String(locale.dropFirst().dropLast()).isWord(with: ".@")
    case .dotenv:
      return key.utf8.first?.isDigit == false
    case .postgres:
      return key.utf8.first?.isLetter == true && !key.holds(anyOf: "-")
    default:
      return true
    }
  }

  private func reads(_ line: String, as key: String, _ value: String) -> Bool {
    guard !line.utf8.contains(0) else { return false }
    // The second line shows up a value that would run on into the next.
    var scanner = INIScanner(SourceText(line + "\nz" + assignment + "1"), dialect: dialect)
    guard let lines = try? scanner.lines(), lines.count == 2,
      case .entry(let name, let entry) = lines[0]
    else { return false }
    let node = scanner.member(for: entry).node
    return name.hasSameBytes(as: key) && node.scalar == .string(value) && !node.hasAmbiguousEnd
  }
}
