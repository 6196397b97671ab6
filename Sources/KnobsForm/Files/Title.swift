/// Turns the names of keys, and comments, into what a person reads.
enum Title {
  private static let capitals: Set<String> = [
    "api", "aws", "cpu", "css", "db", "dns", "dpi", "fps", "gpg", "gpu", "gui", "html", "http", "https", "id", "ip",
    "json",
    "lfs", "os", "ram", "rgb", "smtp", "sql", "ssh", "ssl", "tcp", "tls", "toml", "ttl", "udp", "ui", "uri", "url",
    "vcs", "xml", "yaml",
  ]
  private static let small: Set<String> = [
    "a", "an", "and", "as", "at", "by", "for", "if", "in", "of", "on", "or", "per", "the", "to",
  ]

  /// The words of `font_size`, `font-size`, `fontSize` or `FONT_SIZE`.
  static func words(of key: String) -> [String] {
    let bytes = Array(key.utf8)
    func isUpper(_ index: Int) -> Bool { bytes[index] &- 0x41 < 26 }
    func isLower(_ index: Int) -> Bool { index < bytes.count && bytes[index] &- 0x61 < 26 }
    var (words, start): ([String], Int) = ([], 0)
    for index in 0...bytes.count {
      let isGap =
        index == bytes.count || bytes[index] == 0x5F || bytes[index] == 0x2D || bytes[index] == 0x20
        || bytes[index] == 0x2E
      let isHump =
        !isGap && index > start && isUpper(index) && (isLower(index - 1) || (isLower(index + 1) && isLower(index + 2)))
      guard isGap || isHump else { continue }
      if index > start { words.append(String(decoding: bytes[start..<index], as: UTF8.self)) }
      start = isGap ? index + 1 : index
    }
    return words
  }

  /// "Font Size". A key that is not made of words, such as `*.[ch]`, stays as it is.
  static func readable(_ key: String) -> String {
    let isWordy = key.utf8.allSatisfy {
      ($0 | 0x20) &- 0x61 < 26 || $0 &- 0x30 < 10 || $0 >= 0x80 || "_-. ".utf8.contains($0)
    }
    let words = words(of: key)
    guard isWordy, key.first?.isLetter == true else { return key.isEmpty ? "(empty)" : key }
    let isShouted = key.count > 4 && !key.contains(where: \.isLowercase)
    guard key.utf8.count != 2 || capitals.contains(key) else { return key }
    return words.enumerated().map { index, word in
      let lower = word.lowercased()
      if capitals.contains(lower) { return word.uppercased() }
      if index > 0, index < words.count - 1, small.contains(lower) { return lower }
      return word.prefix(1).uppercased() + (isShouted && !word.contains(where: \.isNumber) ? lower : word).dropFirst()
    }.joined(separator: " ")
  }

  /// Joins the lines that were broken only to fit an editor, and drops rulers. Nil if no words are left.
  static func prose(_ text: String) -> String? {
    var (result, wasLong) = ("", false)
    for line in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
      let content = line.drop(while: \.isWhitespace)
      guard content.contains(where: { $0.isLetter || $0.isNumber }) else {
        wasLong = false
        continue
      }
      let continues =
        wasLong && content.first.map("-*•".contains) == false && !content.drop(while: \.isNumber).hasPrefix(". ")
      result += result.isEmpty ? content : (continues ? " " : "\n") + content
      wasLong = line.count > 50
    }
    return result.isEmpty ? nil : result
  }
}
