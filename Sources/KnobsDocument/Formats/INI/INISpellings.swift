/// The ways in which a value might be written in place of another, the most fitting first.
struct INISpellings {
  private let text: String
  private let old: String
  private let lineEnd: String

  init(of text: String, like old: String, lineEnd: String) {
    self.text = text
    self.old = old
    self.lineEnd = lineEnd
  }

  func all(in dialect: INIDialect) throws(DocumentError) -> [String] {
    switch dialect.values {
    case .literal: [text]
    case .optionallyQuoted: optionallyQuoted(mayBeEmpty: dialect.separator != .blank)
    case .git: forGit
    case .escaped: forKeyFile
    case .shell: try forShell()
    }
  }

  private var inDoubleQuotes: String { "\"\(text)\"" }
  private var inSingleQuotes: String { "'\(text)'" }

  private func optionallyQuoted(mayBeEmpty: Bool) -> [String] {
    var result: [String] = []
    if old.hasPrefix("\""), old.hasSuffix("\"") { result.append(inDoubleQuotes) }
    if old.hasPrefix("'"), old.hasSuffix("'") { result.append(inSingleQuotes) }
    if mayBeEmpty || !text.isEmpty { result.append(text) }
    result += [inDoubleQuotes, inSingleQuotes]
    // Not every reader knows continuation lines, so only a value that has them already gets them.
    if old.utf8.contains(where: \.isLineEnd), let last = old.lines.last {
      let indent = last.prefix(while: \.isWhitespace)
      result.append(text.lines.joined(separator: lineEnd + indent))
    }
    return result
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
    // "\;" is how a list has a semicolon in an item, and stays as it is.
    return [escaped.replacing("\\\\;", with: "\\;"), escaped]
  }

  private func forShell() throws(DocumentError) -> [String] {
    let hadLiveDollar = old.replacing("\\$", with: "").contains("$")
    if hadLiveDollar, old.contains("\\$"), text.contains("$") {
      throw DocumentError(.mixedDollars)
    }
    // A "$" stays live only in a value that had a live one; anywhere else a shell must not act on the new text.
    let expands = hadLiveDollar && !old.hasPrefix("'")
    let escaped = doubleQuoted(escaping: expands ? "\"\\`" : "\"\\`$")
    if old.hasPrefix("'") { return [inSingleQuotes, escaped] }
    if old.hasPrefix("\"") { return [escaped] }
    let needsNoQuotes = text.utf8.allSatisfy { byte in
      if byte.isOne(of: "${}") { return expands }
      return byte.isBareKey || byte >= 0x80 || byte.isOne(of: "./:,+@%=")
    }
    var result = needsNoQuotes ? [text] : []
    if !expands, escaped != inDoubleQuotes { result.append(inSingleQuotes) }
    return result + [escaped]
  }

  private func doubleQuoted(escaping special: String) -> String {
    var result = "\""
    for scalar in text.unicodeScalars {
      if special.unicodeScalars.contains(scalar) { result += "\\" }
      result.unicodeScalars.append(scalar)
    }
    return result + "\""
  }
}
