import KnobsDocument
import KnobsText

/// Turns the names of keys, and comments, into what a person reads.
package enum TitleFormatter {
  private static let capitals: Set<String> = [
    "acl", "alsa", "api", "ascii", "aws", "cpu", "crlf", "csd", "css", "cvs", "db", "dhcp", "dns", "dpi", "drm", "dvd",
    "fps", "ftp", "gpg", "gpu", "gtk", "gui", "hdr", "html", "http", "https", "icc", "id", "imap", "ip", "ipc", "json",
    "ldap", "lfs", "mime", "os", "osd", "pgp", "pid", "ram", "rgb", "rgba", "smtp", "sql", "ssh", "ssl", "tcp", "tls",
    "toml", "ttl", "tty", "udp", "ui", "uri", "url", "vcs", "xdg", "xkb", "xml", "yaml",
  ]
  private static let small: Set<String> = [
    "a", "an", "and", "as", "at", "by", "for", "if", "in", "of", "on", "or", "per",
    "the", "to",
  ]

  /// What stands for a key or a choice that has no text.
  package static var empty: String { tr("(empty)") }

  /// A value as a choice: "On" for true.
  package static func of(_ value: ConfigValue) -> String {
    guard let flag = value.bool else { return value.plainText }
    return flag ? tr("On") : tr("Off")
  }

  /// "Font Size". A key that is not made of words, such as `*.[ch]`, stays as it is.
  package static func readable(_ key: String) -> String { readable(key, glossary: [:]) }

  /// The same with what a `glossary` has for the key, or for its words, in lower case.
  package static func readable(_ key: String, glossary: [String: String]) -> String {
    guard let first = key.first else { return empty }
    if !glossary.isEmpty, let title = glossary[key.inLowerCase] { return title }
    let isWordy = key.utf8.allSatisfy { $0.isDottedKey || $0 == 0x20 || $0 >= 0x80 }
    guard isWordy, first.isLetter else { return key }
    guard key.utf8.count != 2 || capitals.contains(key) else { return key }
    let isShouted = !key.contains(where: \.isLowercase) && key.count > 4
    let words = key.wordsOfKey
    return words.enumerated().map { index, word in
      let lower = word.inLowerCase
      if let spelledOut = glossary[lower] { return spelledOut }
      if capitals.contains(lower) { return word.uppercased() }
      if index > 0, index < words.count - 1, small.contains(lower) { return lower }
      let isCalmed = isShouted && !word.contains(where: \.isNumber)
      return (isCalmed ? lower : word).capitalizingFirst
    }.joined(separator: " ")
  }

  /// Joins the lines that were broken only to fit an editor, and drops rulers.
  static func prose(_ text: String) -> String {
    var result = ""
    var wasLong = false
    for line in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
      let content = line.drop(while: \.isWhitespace)
      guard content.contains(where: { $0.isLetter || $0.isNumber }) else {
        wasLong = false
        continue
      }
      if !result.isEmpty { result += wasLong && !isListItem(content) ? " " : "\n" }
      result += content
      wasLong = line.count > 50
    }
    return result
  }

  private static func isListItem(_ line: Substring) -> Bool {
    line.prefix(1).allSatisfy("-*•".contains) || line.drop(while: \.isNumber).hasPrefix(". ")
  }
}
