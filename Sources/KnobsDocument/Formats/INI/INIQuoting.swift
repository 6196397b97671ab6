/// The ways in which a value might be written in place of another, the most fitting first.
struct INIQuoting {
  let text: String
  let key: String
  let old: String

  /// What starts a further line of the value: a line end and an indent.
  let newLine: String

  func all(in dialect: INIDialect) throws(DocumentError) -> [String] {
    switch dialect.values {
    case .literal where dialect.continuation == .python: forPython
    // kitty is written in Python, too.
    case .literal where dialect.separator == .blank: text.isEmpty || text.holds(anyOf: "\n") ? [] : forPython
    case .literal, .samba: [text]
    case .optionallyQuoted: optionallyQuoted(mayBeEmpty: dialect.separator != .blank)
    case .git: forGit
    case .escaped: forKeyFile
    case .dotenv: try DotenvRules.spellings(of: text, like: old)
    case .php: forPHP
    case .mysql: forMySQL
    case .postgres: forPostgres
    case .mpv: byHabit(bare: text, quoted: [inDoubleQuotes, inSingleQuotes, "%\(text.utf8.count)%\(text)"])
    case .dunst: byHabit(bare: text.holds(anyOf: "\"") || text.isEmpty ? nil : text, quoted: [inDoubleQuotes])
    case .btop: byHabit(bare: text.isEmpty ? nil : text, quoted: [inDoubleQuotes])
    case .ssh: SSHKeywords.spellings(of: text, for: key, like: old)
    }
  }

  private var inDoubleQuotes: String { "\"\(text)\"" }
  private var inSingleQuotes: String { "'\(text)'" }

  /// The quotes that the old value had come first, and otherwise none.
  private func byHabit(bare: String?, quoted: [String]) -> [String] {
    let habitual = quoted.filter { $0.utf8.first == old.utf8.first }
    return habitual + [bare].compactMap { $0 } + quoted
  }

  private func optionallyQuoted(mayBeEmpty: Bool) -> [String] {
    var result: [String] = []
    if old.hasPrefix("\""), old.hasSuffix("\"") { result.append(inDoubleQuotes) }
    if old.hasPrefix("'"), old.hasSuffix("'") { result.append(inSingleQuotes) }
    if mayBeEmpty || !text.isEmpty { result.append(text) }
    result += [inDoubleQuotes, inSingleQuotes]
    // Not every reader knows continuation lines, so only a value that has them already gets them.
    if old.utf8.contains(where: \.isLineEnd) {
      result.append(text.lines.joined(separator: newLine))
    }
    return result
  }

  /// Python strips each line of all that Unicode takes for a blank.
  private var forPython: [String] {
    let ends = text.lines.flatMap { [$0.first, $0.last] }
    guard !ends.contains(where: { $0?.isWhitespace == true }) else { return [] }
    let lineEnd = newLine.prefix(while: \.isNewline)
    let rest = text.lines.dropFirst().map { $0.isEmpty ? String(lineEnd) : newLine + $0 }
    return [(text.lines.first ?? "") + rest.joined()]
  }

  private var forGit: [String] {
    let escaped = text.escaping(where: "\"\\\n\t".unicodeScalars.contains)
    let quoted = "\"\(escaped)\""
    return old.hasPrefix("\"") ? [quoted] : [escaped, quoted]
  }

  private var forKeyFile: [String] {
    var escaped = text.escaping(where: "\\\n\t\r".unicodeScalars.contains)
    if escaped.utf8.first == " " {
      escaped.unicodeScalars.removeFirst()
      escaped = "\\s" + escaped
    }
    // "\;" is how a list has a semicolon in an item. In a plain string GKeyFile refuses it.
    let isList = text.hasSuffix(";") && !text.hasSuffix("\\;")
    guard isList || old.replacing("\\\\", with: "").contains("\\;") else { return [escaped] }
    return [escaped.replacing("\\\\;", with: "\\;"), escaped]
  }

  /// Without quotes PHP reads `none` as nothing and `E_ALL & ~E_NOTICE` as a number. Only the second is ever meant.
  private var forPHP: [String] {
    let words = text.split { "&|~^!() ".contains($0) }
    if !words.isEmpty, words.allSatisfy({ $0.hasPrefix("E_") && String($0).isWord() }) { return [text] }
    let isLive = old.contains("${") && !old.contains("\\${") && !old.hasPrefix("'")
    var escaped = text.backslashing("\"\\")
    if !isLive { escaped = escaped.replacing("${", with: "\\${") }
    let isNothing = ["none", "null"].contains(text.lowercased())
    let canBeBare = text.isEmpty || (text.isWord(with: "./:,@+*") && !isNothing)
    let inSingle = text.isEmpty || isLive ? [] : [inSingleQuotes]
    return byHabit(bare: canBeBare ? text : nil, quoted: ["\"\(escaped)\""] + inSingle)
  }

  private var forMySQL: [String] {
    let escaped = text.escaping(where: "\"\\\n\t\r".unicodeScalars.contains)
    let canBeBare = !text.holds(anyOf: "\"'\\#")
    let inSingle = text.holds(anyOf: "'\\") ? [] : [inSingleQuotes]
    return byHabit(bare: canBeBare ? text : nil, quoted: ["\"\(escaped)\""] + inSingle)
  }

  /// Only one word, or a number with its unit, can do without quotes.
  private var forPostgres: [String] {
    let bytes = text.utf8
    let isName = bytes.first?.isLetter == true && text.isWord()
    let unit = bytes.dropFirst(bytes.first == "-" ? 1 : 0).drop(while: \.isDigit)
    let isNumber = bytes.contains(where: \.isDigit) && unit.allSatisfy(\.isLetter)
    let isFraction = unit.first == "." && unit.count > 1 && unit.dropFirst().allSatisfy(\.isDigit)
    let escaped = text.escaping(where: "\\\n\t\r".unicodeScalars.contains).replacing("'", with: "''")
    return byHabit(bare: isName || isNumber || isFraction ? text : nil, quoted: ["'\(escaped)'"])
  }
}
