/// How OpenSSH reads the arguments of each keyword. All names are in lower case.
enum SSHKeywords {
  /// Their value is the rest of the line, with its quotes and any `#`.
  private static let commands: Set<String> = [
    "proxycommand", "localcommand", "remotecommand", "knownhostscommand",
    "forcecommand", "authorizedkeyscommand", "authorizedprincipalscommand",
    "versionaddendum",
  ]

  /// They take several words. Any other keyword takes one, which needs quotes if it has a blank.
  private static let several: Set<String> = [
    "host", "match", "include", "sendenv", "setenv", "acceptenv", "subsystem",
    "localforward", "remoteforward", "permitremoteopen", "permitopen",
    "permitlisten", "listenaddress", "userknownhostsfile", "globalknownhostsfile",
    "authorizedkeysfile", "allowusers", "denyusers", "allowgroups", "denygroups",
    "authenticationmethods", "canonicaldomains", "canonicalizepermittedcnames",
    "rekeylimit", "ipqos", "addkeystoagent", "logverbose", "channeltimeout",
    "persourcepenalties",
  ]

  /// Each of their lines counts. Of any other keyword only the first does.
  static let repeatable: Set<String> = [
    "include", "sendenv", "acceptenv", "subsystem", "identityfile",
    "certificatefile", "localforward", "remoteforward", "dynamicforward",
    "listenaddress", "hostkey", "hostcertificate", "allowusers", "denyusers",
    "allowgroups", "denygroups",
  ]

  /// The keywords that look like an English word.
  private static let plainWords: Set<String> = [
    "port", "user", "hostname", "compression", "ciphers", "tunnel", "banner",
  ]

  private static let renamed: [String: String] = [
    "challengeresponseauthentication": "kbdinteractiveauthentication",
    "skeyauthentication": "kbdinteractiveauthentication",
    "dsaauthentication": "pubkeyauthentication",
    "pubkeyacceptedkeytypes": "pubkeyacceptedalgorithms",
    "hostbasedacceptedkeytypes": "hostbasedacceptedalgorithms",
    "hostbasedkeytypes": "hostbasedacceptedalgorithms",
    "keepalive": "tcpkeepalive",
  ]

  static func currentName(of key: String) -> String { renamed[key] ?? key }

  /// The usual spelling of a keyword that starts a block.
  static func block(named key: String) -> String? {
    ["Host", "Match"].first { $0.utf8.count == key.utf8.count && $0.lowercased() == key.lowercased() }
  }

  static func isCommand(_ key: String) -> Bool {
    commands.contains(key.lowercased())
  }
  static func takesSeveralWords(_ key: String) -> Bool {
    several.contains(key.lowercased())
  }

  static func spellings(of text: String, for key: String, like old: String) -> [String] {
    guard !text.isEmpty, !text.hasPrefix("=") else { return [] }
    if isCommand(key) || takesSeveralWords(key) { return [text] }
    let quoted = "\"" + text.backslashing("\"\\") + "\""
    return old.hasPrefix("\"") || text.holds(anyOf: " \t\"'\\") ? [quoted] : [text, quoted]
  }

  /// Any sentence is a keyword with arguments, so a comment must look like a real one.
  static func isSetting(_ line: CommentLine, key: String, value: String) -> Bool {
    guard key.first?.isUppercase == true, !value.hasSuffix(".") else { return false }
    let hasInnerCapital = key.dropFirst().contains(where: \.isUppercase) && key.contains(where: \.isLowercase)
    let isKnown = plainWords.contains(key.lowercased()) || several.contains(key.lowercased())
    guard hasInnerCapital || isKnown || line.gap == 0 else { return false }
    let words = value.split(whereSeparator: \.isWhitespace).count
    return words == 1 || isCommand(key) || (takesSeveralWords(key) && words <= 3)
  }

  /// One word is read without its quotes. Several stay as they are written. Nil where ssh would refuse the line.
  static func value(of key: String, at start: Int, in text: SourceText) -> Token? {
    var scanner = Scanner(text, at: start)
    var words: [Token] = []
    while let byte = scanner.current, !byte.isLineEnd, byte != "#" {
      let wordStart = scanner.offset
      let bytes = scanner.takeQuotedWord(spanningLines: false) { next, quote in
        next.isOne(of: quote == nil ? "\"'\\ " : "\"'\\")
      }
      guard let bytes else { return nil }
      words.append(Token(text: String(utf8: bytes), span: wordStart..<scanner.offset))
      scanner.skip(while: \.isBlank)
    }
    guard let first = words.first, let last = words.last else { return nil }
    if isCommand(key) { return text.token(text.trimmed(start..<text.lineEnd(at: start))) }
    return words.count == 1 && !takesSeveralWords(key)
      ? first : text.token(first.span.lowerBound..<last.span.upperBound)
  }
}
