/// Finds secrets in text whose grammar is not known: behind a secret's name or a command's option, and by
/// their shape.
struct SecretScanner {
  enum Kind {
    /// A value or a key, in which `/etc/passwd:ro` and `secret:latest` are no assignments.
    case value
    /// Comments, and lines that are not understood.
    case lines(separatedByBlanks: Bool)
  }

  let text: SourceText
  let kind: Kind
  /// Whether a key makes a secret of a value that starts with this word.
  let isSecret: (ConfigPath, _ word: ArraySlice<UInt8>) -> Bool

  /// In ascending order, and apart from each other.
  func secrets(in range: Range<Int>) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var offset = range.lowerBound
    var table = ConfigPath.root
    let shapes = SecretPatterns(text: text, limit: range.upperBound)
    while offset < range.upperBound {
      if case .lines = kind, let header = header(at: offset) { table = header }
      let name = offset..<min(range.upperBound, text.skipping(from: offset, while: \.isBareKey))
      let rest = name.upperBound..<range.upperBound
      if !name.isEmpty,
        let secret = shapes.secret(at: name) ?? value(
          of: name, in: rest, under: table, isFirst: offset == range.lowerBound)
          ?? PasswordOptions.secret(ofOptionAt: offset, in: text, limit: range.upperBound)
      {
        found.append(secret)
        offset = secret.upperBound
      } else {
        offset = name.upperBound + 1
      }
    }
    return found
  }

  /// The table of a line such as `[a.b]`.
  private func header(at offset: Int) -> ConfigPath? {
    guard text[offset] == "[", text.startsLine(offset) else { return nil }
    let start = text.skipping(from: offset) { $0 == "[" }
    let name = text.string(start..<text.skipping(from: start, while: \.isDottedKey))
    return ConfigPath(name.split(separator: ".").prefix(ConfigValue.depthLimit).map { .key(String($0)) })
  }

  private func value(of name: Range<Int>, in rest: Range<Int>, under table: ConfigPath, isFirst: Bool) -> Range<Int>? {
    guard let start = startOfValue(after: name, isFirst: isFirst), start <= rest.upperBound else { return nil }
    let word = text.bytes[start..<rest.upperBound].prefix(200).drop { $0.isSpace || $0.isOne(of: "\"'") }
      .prefix(while: \.isWordOfValue)
    guard isSecret(table.appending(.key(fullName(endingIn: name))), word),
      !isOnlySwitch(from: start, limit: rest.upperBound)
    else { return nil }
    let end = if case .value = kind { rest.upperBound } else { endOfLines(from: start, limit: rest.upperBound) }
    let first = text.skippingSpace(from: start)
    return first < end ? first..<end : nil
  }

  /// The word with what is joined to it by dots or brackets, as in `tls.key`.
  private func fullName(endingIn word: Range<Int>) -> String {
    let before = text.bytes[max(0, word.lowerBound - 40)..<word.lowerBound].reversed()
    return text.string(word.lowerBound - before.prefix { $0.isDottedKey || $0 == "[" }.count..<word.upperBound)
  }

  private func isOnlySwitch(from start: Int, limit: Int) -> Bool {
    let word = start..<min(limit, text.skipping(from: start, while: \.isLetter))
    let next = text.skippingBlanks(from: word.upperBound)
    let isLast = next >= limit || text[next]?.isLineEnd == true
    return isLast && BooleanWord.isSwitch(text.string(word))
  }

  /// Where the value begins, if this word stands as a key or an option does.
  private func startOfValue(after name: Range<Int>, isFirst: Bool) -> Int? {
    // As in `Password[$e]` and `env[DB_PASSWORD]`.
    let end = name.upperBound + (text.has("[$", at: name.upperBound) ? 4 : text[name.upperBound] == "]" ? 1 : 0)
    let next = text.skipping(from: end) { $0.isOne(of: " \t\"'\\") }
    if let start = startOfValue(besideNameEndingAt: name.upperBound) { return start }
    if text[next] == "=" { return text.skippingBlanks(from: next + 1) }
    if text[next] == ":" {
      let isSpaced = next > name.upperBound || text[next + 1]?.isSpace == true
      // As in ${PASSWORD:-default}.
      if text.has("${", at: name.lowerBound - 2) { return text[next + 1]?.isOne(of: "-=") == true ? next + 2 : nil }
      if case .value = kind, !isSpaced, !isCredentialOfHeader(at: next + 1) { return nil }
      return text.skippingBlanks(from: next + 1)
    }
    if text.has("--", at: name.lowerBound), let start = startOfArgument(afterOptionEndingAt: name.upperBound) {
      return start
    }
    guard text[name.upperBound]?.isBlank == true else { return nil }
    let start = text.skippingBlanks(from: name.upperBound)
    if isCredentialOfHeader(at: start) { return start }
    // A variable or a header is followed by its value, as in `fastcgi_param DB_PASSWORD …`, unless it is being read.
    let word = text.bytes[name]
    let isRead = text[name.lowerBound - 1] == "$" && !text.has("set $", at: name.lowerBound - 5)
    let isVariable = word.contains { $0.isOne(of: "_-") } || !word.contains(where: \.isLowercase)
    switch kind {
    case .value where isFirst && isVariable: return start
    case .lines(separatedByBlanks: true): break
    case .value where text.has("password ", at: name.lowerBound) && hasLogin(before: name.lowerBound): return start
    case .value, .lines: guard isVariable, !isRead, word.first != "-" else { return nil }
    }
    // Any sentence has words after a word, so only a quoted one or the last counts.
    let afterWord = text.skippingBlanks(from: text.skipping(from: start) { !$0.isSpace })
    let isLast = text[afterWord]?.isOne(of: "\r\n#") ?? true
    return isLast || text[start]?.isOne(of: "\"'") == true ? start : nil
  }

  /// As in a line of `.netrc`.
  private func hasLogin(before offset: Int) -> Bool {
    (max(0, offset - 100)..<offset).contains { text.has("login ", at: $0) }
  }

  /// The next word, also where that is the next item of a list.
  private func startOfArgument(afterOptionEndingAt end: Int) -> Int? {
    let gap = text.bytes[end...].prefix(100).prefix { $0.isSpace || $0.isOne(of: "\"',#") }
    let isItem = gap.contains(where: \.isLineEnd) && text.has("- ", at: gap.endIndex)
    let start = gap.endIndex + (isItem ? 2 : 0)
    let isApart = isItem || gap.contains { $0 == "," } || (!gap.isEmpty && !gap.contains(where: \.isLineEnd))
    return isApart && text[start] != "-" ? start : nil
  }

  /// As in `name: DB_PASSWORD`, with `value: …` as the next key.
  private func startOfValue(besideNameEndingAt end: Int) -> Int? {
    let key = text.bytes[end...].prefix(100).prefix { $0.isSpace || $0.isOne(of: "\"',#/;") }.endIndex
    guard key > end, text.mark(among: ["value", "Value"], at: key) != nil else { return nil }
    let sign = text.skipping(from: key + 5) { $0.isOne(of: " \"") }
    return text[sign]?.isOne(of: ":=") == true ? text.skippingBlanks(from: sign + 1) : nil
  }

  private func isCredentialOfHeader(at offset: Int) -> Bool {
    let start = text.skipping(from: offset) { $0.isOne(of: "\"'") }
    return text.mark(among: ["Basic ", "Bearer ", "Token "], at: start) != nil
  }

  /// The end of the lines that carry a value on: to its closing quotes, or for as long as they are indented further.
  private func endOfLines(from start: Int, limit: Int) -> Int {
    func lineEnd(at offset: Int) -> Int {
      text.bytes[min(offset, limit)..<limit].firstIndex(where: \.isLineEnd) ?? limit
    }
    if let quotes = text.mark(among: ["\"\"\"", "'''", "\"", "'"], at: start) {
      let close = (min(start + quotes.count, limit)..<limit).first { text.has(quotes, at: $0) }
      return lineEnd(at: close ?? start)
    }
    var end = lineEnd(at: start)
    guard end < limit else { return end }
    let margin = indent(at: start)
    while true {
      let next = text.skippingSpace(from: end)
      let isItem = text[text.lineStart(at: next) + indent(at: next)] == "-"
      guard next < limit, indent(at: next) + (isItem ? 1 : 0) > margin else { return end }
      end = lineEnd(at: next)
    }
  }

  /// How far a line is indented, with a comment's marks taken for blanks.
  private func indent(at offset: Int) -> Int {
    let start = text.lineStart(at: offset)
    return text.skipping(from: start) { $0.isOne(of: " \t#;/*") } - start
  }
}

extension UInt8 {
  fileprivate var isWordOfValue: Bool { !isSpace && !isOne(of: "\"',;") }
}
