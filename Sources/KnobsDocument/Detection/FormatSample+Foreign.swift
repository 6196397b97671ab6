/// The signs that a text is no list of keys and values, although some of its lines may look like that.
extension FormatSample {
  private static let codeWords: Set<String> = [
    "end", "endif", "fi", "esac", "done", "else", "function", "def", "local", "let",
    "return", "import", "require", "if", "$if", "$include", "#define", "#include",
    "set", "setlocal", "alias", "source", "exec", ".",
  ]

  var foreignReason: ForeignFileReason? {
    if interpreter != nil { return .code }
    guard !activeLines.isEmpty else { return nil }
    if hasTags { return .tags }
    if hasBraces { return .braces }
    if hasNestedHeaders || hasNestedMappings { return .nesting }
    if hasColumns { return .columns }
    // Under headers, semicolons are a key file's lists, and odd lines belong to long values.
    guard !startsWithHeader else { return hasNoSettings ? .noSettings : nil }
    if share(of: { $0.last == ";" }) > 0.5 { return .statements }
    if share(of: Self.appends) > 0.25 { return .statements }
    if hasIndentedBlocks || hasResources || hasCommands || hasVariables { return .statements }
    if isCode || share(of: { $0.last == "," }) > 0.5 { return .code }
    if share(of: { $0.drop(while: \.isLetter).starts(with: "://".utf8) }) > 0.5 { return .noSettings }
    return hasNoSettings || isProse ? .noSettings : nil
  }

  /// Whether a line opens a block, and another closes one.
  var hasBraces: Bool {
    let isOneLineBlock: (Line) -> Bool = { line in
      let words = line.split(whereSeparator: \.isBlank)
      return words.prefix(3).contains([0x7B]) && !line.prefix { $0 != "{" }.contains { $0 == "=" }
    }
    let opens = activeLines.contains { $0.last == "{" }
    let closes = activeLines.contains { $0.first == "}" }
    return (opens && closes) || activeLines.contains(where: isOneLineBlock)
  }

  /// Whether lines of words are set in under others, as HAProxy's are under the names of their sections.
  private var hasIndentedBlocks: Bool {
    guard assignments == 0, count(.mapping) == 0 else { return false }
    // A line's indexes are those of the text.
    let isIndented = activeLines.map { text[$0.startIndex - 1]?.isBlank == true }
    return isIndented.first == false && isIndented.count { $0 } >= 2
  }

  /// Whether the first word of most lines is a verb, as in `set a=b` or `bind x y`, and not the name of a setting.
  private var hasCommands: Bool {
    guard !hasHeaders, isMostlyWords else { return false }
    let rows = activeLines.map { $0.split(whereSeparator: \.isBlank).map(Array.init) }
    let uses = Dictionary(rows.map { ($0[0], 1) }, uniquingKeysWith: +)
    let commands = rows.count { row in
      let hasOperator = row.joined().contains { $0.isOne(of: "=;&|") } || row.dropFirst().first == [0x2B]
      let hasOption = row.dropFirst().contains { $0.first == "-" && $0.drop { $0 == "-" }.first?.isLetter == true }
      return hasOperator || hasOption || (row.count > 2 && uses[row[0]] != 1)
    }
    return commands * 2 > rows.count
  }

  /// As in `$name = value`, or in the `${name}` of a template.
  private var hasVariables: Bool {
    activeLines.contains { $0.first == "$" && (LineShape($0) == .assignment || $0.dropFirst().first == "{") }
  }

  var hasNestedHeaders: Bool {
    activeLines.contains { $0.last == "]" && $0.starts(with: "[[".utf8) && $0.dropFirst(2).first?.isBlank == false }
  }

  /// Whether it has what `key: value` lines have in YAML, and not in INI: lists, lines under others, or repeated keys.
  private var hasNestedMappings: Bool {
    guard !hasHeaders, count(.mapping) > assignments else { return false }
    let keys = activeLines.map { Array($0.prefix { $0 != ":" }) }
    return Set(keys).count < keys.count
      || activeLines.contains { $0.first == "-" || text[$0.startIndex - 1]?.isBlank == true }
  }

  var startsWithTag: Bool { activeLines.first?.first == "<" && hasTags }

  private var hasTags: Bool { hasLine(startingWithAnyOf: "</", "<?", "<!") }

  /// X resources have `!` for comments and `*` in their keys.
  private var hasResources: Bool { count(.mapping) > assignments && hasLine(startingWithAnyOf: "!", "*") }

  private var hasColumns: Bool {
    let rows = activeLines.map { $0.split(whereSeparator: \.isBlank).map { String(utf8: $0) } }
    if rows.contains(where: Self.isRowOfKnownTable) { return true }
    let hasCommaInKey: (Line) -> Bool = { $0.prefix { $0 != "=" }.prefix { !$0.isBlank }.contains { $0 == "," } }
    if !hasHeaders, share(of: hasCommaInKey) > 0.1 { return true }
    let widths = rows.map { row in row.prefix(2).contains { $0.contains("=") } ? 0 : row.count }
    return widths.count >= 3 && widths.allSatisfy { $0 >= 4 }
  }

  /// The rows of fstab, a crontab, sudoers and PAM, each of which also reads as a key and a value.
  private static func isRowOfKnownTable(_ row: [String]) -> Bool {
    guard row.count >= 2, row[1] != "=" else { return false }
    let isMount = row.count >= 4 && row.count <= 6 && row.dropFirst(4).allSatisfy { Int($0) != nil }
    if isMount, row[1].hasPrefix("/") || row[1] == "none", row[2].isWord(with: ".") { return true }
    if row.count > 5, row.prefix(4).allSatisfy({ $0.allSatisfy("0123456789*/,-".contains) }) { return true }
    if row[0] == "@reboot" || row[0] == "Defaults" || row[1].hasPrefix("ALL=") {
      return true
    }
    let isPAMType = ["auth", "account", "password", "session"].contains(row[0])
    return isPAMType && row.contains { $0.hasPrefix("pam_") }
  }

  private var isCode: Bool {
    let isCall: (Line) -> Bool = { line in
      line.first?.isLetter == true && line.drop(while: \.isDottedKey).first == "("
    }
    let startsWithKeyword: (Line) -> Bool = { line in
      let words = line.split(whereSeparator: \.isBlank)
      return words.dropFirst().first?.first != "=" && Self.codeWords.contains(String(utf8: words[0]))
    }
    if hasLine(startingWithAnyOf: "FROM ", "-- ", "/*", "[ -", "[ !", "[ \"", "[[ ") { return true }
    if ["end", "endif", "fi", "esac", "done"].contains(where: hasLine(_:)) { return true }
    return share { isCall($0) || startsWithKeyword($0) } > 0.25
  }

  private var hasNoSettings: Bool {
    let shaped = activeLines.map { (shape: LineShape($0), line: $0) }
    let settings = shaped.count { shape, line in
      switch shape {
      case .header, .assignment, .variable: true
      case .mapping: line.first != "*"
      case .words: line.first?.isLetter == true && !Self.isSentence(line)
      case .flag: false
      case .other: line.prefix { !$0.isBlank }.dropFirst().contains { $0 == "=" }
      }
    }
    let flags = count(.flag)
    guard settings * 10 > flags || hasCommentedAssignments else { return true }
    return Double(settings + flags) < Double(shaped.count) * (startsWithHeader ? 0.2 : 0.7)
  }

  /// Whether its lines are names, titles or sentences, and few have the key or the value of a setting.
  private var isProse: Bool {
    guard !hasHeaders, isMostlyWords else { return false }
    let settings = share { line in
      let key = line.prefix { !$0.isBlank }
      let hasHump = zip(key, key.dropFirst()).contains { $0.isLetter && !$0.isUppercase && $1.isUppercase }
      let isKey =
        key.contains { $0 == "_" } || hasHump || (key.first?.isLetter == true && key.first?.isUppercase == false)
      let value = line.dropFirst(key.count).drop(while: \.isBlank)
      return isKey || value.first.map { $0.isDigit || $0.isOne(of: "/~#\"") } == true
        || BooleanWord(String(utf8: value)) != nil
    }
    return settings < 0.3
  }

  private static func appends(_ line: Line) -> Bool {
    line.drop(while: \.isDottedKey).drop(while: \.isBlank).starts(with: "+=".utf8)
  }

  private static func isSentence(_ line: Line) -> Bool {
    let words = line.split(whereSeparator: \.isBlank)
    return words.count > 5 && words.count { $0.allSatisfy(\.isLetter) } * 4 > words.count * 3
  }

  private func share(of isCounted: (Line) -> Bool) -> Double {
    Double(activeLines.count(where: isCounted)) / Double(activeLines.count)
  }
}
