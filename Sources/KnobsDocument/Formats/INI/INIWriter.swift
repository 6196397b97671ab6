/// Spells keys, values and headers in one dialect. Whatever it writes it first reads back, and refuses if that differs.
struct INIWriter {
  let dialect: INIDialect
  var assignment: String
  var prefix: String
  var lineEnd: String = "\n"

  init(dialect: INIDialect) {
    self.dialect = dialect
    assignment = dialect.assignment
    prefix = dialect.indent
  }

  /// Takes up what a line of the file has between its key and its value.
  mutating func follow(separator: String) {
    guard let mark = separator.first(where: { !$0.isWhitespace }) else { return }
    // Padding that lines values up fits only the key that it follows, so it counts as one space.
    let before = separator.first == mark ? "" : " "
    let after = separator.last == mark ? "" : " "
    assignment = "\(before)\(mark)\(after)"
  }

  /// The lines of one key; several for a list.
  func lines(_ key: String, _ value: ConfigValue) throws(DocumentError) -> [String] {
    guard reads(key + assignment + "x", as: key, "x") else { throw dialect.refusal(.key(key)) }
    return try (value.list ?? [value]).map { (item) throws(DocumentError) in
      guard let text = item.string else { throw dialect.refusal(.nesting) }
      let spelled = try spell(text, like: "")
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

  func replaceValue(of node: Node, with new: String, in text: SourceText) throws(DocumentError) -> Splice {
    let span = node.span
    let keyEnd = node.keySpan?.upperBound ?? 0
    let hasComment = !text.isBlankLine(at: span.upperBound)
    var spelled = try spell(new, like: text.lenientString(span), beforeComment: hasComment)
    let wantsBlank = text[keyEnd]?.isOne(of: " \t:") == true
    if span.lowerBound == keyEnd {
      spelled = assignment + spelled
    } else if span.isEmpty, wantsBlank, text[span.lowerBound - 1]?.isBlank == false {
      spelled = " " + spelled
    }
    // A value that was in Latin-1 stays so, because its reader expects that.
    let wasLatin = String(validating: text.bytes[span], as: UTF8.self) == nil
    let latin = spelled.unicodeScalars.compactMap { UInt8(exactly: $0.value) }
    guard wasLatin, String(lenient: latin).hasSameBytes(as: spelled) else { return Splice(span, spelled) }
    return Splice(span, bytes: latin)
  }

  private func header(_ parts: [String]) throws(DocumentError) -> String {
    guard dialect.sections != .none else { throw dialect.refusal(.sections) }
    guard parts.count <= dialect.sectionDepth else { throw dialect.refusal(.nesting) }
    let subsections = parts.dropFirst().map { name in
      " \"" + name.escaping { $0 == "\"" || $0 == "\\" } + "\""
    }
    let header = "[\(parts[0])\(subsections.joined())]"
    let read = scan(header)
    guard read.count == 1, case .header(parts, _) = read[0] else {
      throw dialect.refusal(.header(header))
    }
    return header
  }

  /// The first spelling, of those that the dialect has, that reads back as `text`. `old` is the text that it replaces.
  private func spell(_ text: String, like old: String, beforeComment: Bool = false) throws(DocumentError) -> String {
    let suffix = beforeComment ? " # comment" : ""
    let spellings = INISpellings(of: text, like: old, lineEnd: lineEnd)
    for spelling in try spellings.all(in: dialect) {
      if reads("k" + assignment + spelling + suffix, as: "k", text) { return spelling }
    }
    let bytes = text.utf8
    if bytes.contains(where: \.isLineEnd) { throw dialect.refusal(.lineEnd) }
    let hasBlankEnd = bytes.first?.isBlank == true || bytes.last?.isBlank == true
    throw dialect.refusal(hasBlankEnd ? .outerBlanks : .text(text))
  }

  private func reads(_ line: String, as key: String, _ value: String) -> Bool {
    guard !line.utf8.contains(0) else { return false }
    // The second line shows up a value that would run on into the next.
    let lines = scan(line + "\nz" + assignment + "1")
    guard lines.count == 2, case .entry(let name, let node) = lines[0] else { return false }
    return name.hasSameBytes(as: key) && node.scalar == .string(value)
  }

  private func scan(_ text: String) -> [INIScanner.Line] {
    var scanner = INIScanner(SourceText(text), dialect: dialect)
    return (try? scanner.lines()) ?? []
  }
}
