/// Finds secrets in text whose grammar is not known: behind a secret's name, in the address of a server, and in
/// the armour of a private key.
struct SecretSpotter {
  enum Kind {
    /// A value or a key, in which `/etc/passwd:ro` and `secret:latest` are no assignments.
    case value
    /// Comments, and lines that are not understood.
    case lines(separatedByBlanks: Bool)
  }

  /// An address is not looked through for its @ beyond this many bytes.
  private static let passwordLimit: Int = 2000

  let text: SourceText
  let kind: Kind
  let isSecret: (ConfigPath) -> Bool

  /// In ascending order, and apart from each other.
  func secrets(in range: Range<Int>) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var offset = range.lowerBound
    var table = ConfigPath.root
    while offset < range.upperBound {
      if case .lines = kind, let header = header(at: offset) { table = header }
      let name = offset..<min(range.upperBound, text.skipping(from: offset, while: \.isBareKey))
      let rest = name.upperBound..<range.upperBound
      if !name.isEmpty,
        let secret = privateKey(after: name, in: rest) ?? passwordOfAddress(in: rest)
          ?? value(of: name, in: rest, under: table)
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

  /// What stands between `-----BEGIN PRIVATE KEY-----` and its end.
  private func privateKey(after name: Range<Int>, in rest: Range<Int>) -> Range<Int>? {
    // After an escaped line end, its `n` is the start of the word.
    guard text.mark(among: ["-----BEGIN", "n-----BEGIN"], at: name.lowerBound) != nil else { return nil }
    let label = rest.lowerBound..<text.skipping(from: rest.lowerBound) { $0.isUppercase || $0.isBlank }
    guard text.string(label).contains("PRIVATE KEY") else { return nil }
    let start = min(rest.upperBound, text.skipping(from: label.upperBound) { $0 == "-" || $0.isSpace })
    let end = (start..<rest.upperBound).first { text.has("-----END", at: $0) } ?? rest.upperBound
    return start < end ? start..<end : nil
  }

  /// That of `://user:password@host`. It may hold an @ itself.
  private func passwordOfAddress(in rest: Range<Int>) -> Range<Int>? {
    guard text.has("://", at: rest.lowerBound) else { return nil }
    let colon = text.skipping(from: rest.lowerBound + 3) { !$0.isSpace && !$0.isOne(of: ":/[\"'") }
    guard text[colon] == ":", colon < rest.upperBound else { return nil }
    let isVariable = text[colon + 1] == "$"
    let afterPort = text.skipping(from: colon + 1) {
      $0.isDigit || (isVariable && ($0.isUppercase || $0.isOne(of: "${_}")))
    }
    if afterPort > colon + 1, text[afterPort]?.isOne(of: "/,") == true { return nil }
    let limit = min(rest.upperBound, colon + Self.passwordLimit)
    let word = text.bytes[colon + 1..<limit].prefix { !$0.isSpace && $0 != "\"" }
    guard let firstSign = word.firstIndex(where: { $0 == "@" }) else { return nil }
    let sign = word[firstSign...].prefix { !$0.isOne(of: "/?,") }.lastIndex { $0 == "@" } ?? firstSign
    return sign > colon + 1 ? colon + 1..<sign : nil
  }

  private func value(of name: Range<Int>, in rest: Range<Int>, under table: ConfigPath) -> Range<Int>? {
    guard let start = startOfValue(after: name), start <= rest.upperBound,
      isSecret(table.appending(.key(text.string(name)))), !isOnlySwitch(from: start, limit: rest.upperBound)
    else { return nil }
    let end = if case .value = kind { rest.upperBound } else { endOfLines(from: start, limit: rest.upperBound) }
    let first = text.skippingSpace(from: start)
    return first < end ? first..<end : nil
  }

  private func isOnlySwitch(from start: Int, limit: Int) -> Bool {
    let word = start..<min(limit, text.skipping(from: start, while: \.isLetter))
    let next = text.skippingBlanks(from: word.upperBound)
    let isLast = next >= limit || text[next]?.isLineEnd == true
    return isLast && SwitchWord.isSwitch(text.string(word))
  }

  /// Where the value begins, if this word stands as a key or an option does.
  private func startOfValue(after name: Range<Int>) -> Int? {
    let next = text.skipping(from: name.upperBound) { $0.isOne(of: " \t\"'\\") }
    if text[next] == "=" { return text.skippingBlanks(from: next + 1) }
    if text[next] == ":" {
      let isSpaced = next > name.upperBound || text[next + 1]?.isSpace == true
      // As in ${PASSWORD:-default}.
      if text.has("${", at: name.lowerBound - 2) { return text[next + 1]?.isOne(of: "-=") == true ? next + 2 : nil }
      if case .value = kind, !isSpaced, !isCredentialOfHeader(at: next + 1) { return nil }
      return text.skippingBlanks(from: next + 1)
    }
    guard text[name.upperBound]?.isBlank == true else { return nil }
    let start = text.skippingBlanks(from: name.upperBound)
    let isOption = text.has("--", at: name.lowerBound) && text[start] != "-"
    if isOption || isCredentialOfHeader(at: start) { return start }
    guard case .lines(separatedByBlanks: true) = kind else { return nil }
    // Any sentence has words after a word, so only a quoted one or the last counts.
    let afterWord = text.skippingBlanks(from: text.skipping(from: start) { !$0.isSpace })
    let isLast = text[afterWord]?.isOne(of: "\r\n#") ?? true
    return isLast || text[start]?.isOne(of: "\"'") == true ? start : nil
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
