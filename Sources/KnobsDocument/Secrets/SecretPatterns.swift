/// Finds the secrets that their look gives away, whatever they are called.
struct SecretPatterns {
  /// An address or a command is not looked through beyond this many bytes.
  private static let reach: Int = 2000

  private static let tokenPrefixes: [String] = [
    "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "gldt-", "xoxb-", "xoxp-", "xoxa-",
    "xoxs-", "xapp-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "sk-ant-", "sk-proj-", "dop_v1_", "tskey-",
    "shpat_", "dckr_pat_", "AGE-SECRET-KEY-",
  ]
  /// Ordinary words start like these too, so what follows must be long and look random.
  private static let doubtfulPrefixes: [String] = [
    "sk-", "npm_", "pypi-", "hf_", "gsk_", "AKIA", "ASIA", "AIza", "eyJ", "SG.", "hvs.", "ya29.",
  ]
  private static let hashPrefixes: [String] = ["$1$", "$2a$", "$2b$", "$2y$", "$5$", "$6$", "$y$", "$apr1$", "$argon2"]

  /// Whoever has the rest of an address that starts like this can post to it.
  private static let hooks: [String] = [
    "hooks.slack.com/", "hooks.zapier.com/", "discord.com/api/webhooks/", "discordapp.com/api/webhooks/",
    "api.telegram.org/bot", "maker.ifttt.com/", "hc-ping.com/",
  ]
  private static let hookFolders: [String] = ["/webhook", "/hooks/", "/hook/"]
  private static let parameters: Set<String> = ["key", "sig", "signature"]
  /// The addresses that these give out for cloning have the user's name.
  private static let hostsWithUsers: [String] = ["bitbucket.org/", "dev.azure.com/"]
  /// After these, `a:b@c` is no user with a password.
  private static let schemes: Set<String> = ["mailto", "sip", "sips", "xmpp", "acct", "npm", "jsr", "github", "smtp"]

  let text: SourceText
  /// Nothing beyond this offset is looked at.
  let limit: Int

  /// The secret that starts in this word or that it leads up to.
  func secret(at word: Range<Int>) -> Range<Int>? {
    let found =
      switch text[word.upperBound] {
      case ":": text.has("://", at: word.upperBound) ? secretOfAddress(scheme: word) : passwordBeforeHost(user: word)
      case "=": parameter(named: word)
      default: Range<Int>?.none
      }
    let secret = found ?? token(at: word) ?? hash(at: word) ?? privateKey(after: word)
    return secret.map { $0.clamped(to: 0..<limit) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  /// Whether a whole value looks like a key that a machine has made, rather than like a name or a shortcut.
  static func looksRandom(_ bytes: some Collection<UInt8>, runLength: Int = 8) -> Bool {
    guard bytes.allSatisfy({ $0.isDottedKey || $0.isOne(of: "+/=:") }), !bytes.starts(with: "XF86".utf8) else {
      return false
    }
    return bytes.split { !$0.isLetter && !$0.isDigit }.contains { run in
      let steps = zip(run, run.dropFirst())
      let digitEdges = steps.count { $0.isDigit != $1.isDigit }
      let humps = steps.count { $0.isLowercase && $1.isUppercase }
      let isMixed = digitEdges > 1 || (digitEdges == 1 && run.count >= 12) || humps * 5 >= run.count
      return run.count >= runLength && (isMixed || run.count >= 32)
    }
  }

  private func run(from start: Int, while accepts: (UInt8) -> Bool) -> ArraySlice<UInt8> {
    text.bytes[min(start, limit)..<min(limit, start + Self.reach)].prefix(while: accepts)
  }

  private func restOfWord(from start: Int) -> ArraySlice<UInt8> {
    run(from: start) { !$0.isSpace && $0 != "\"" }
  }

  private func token(at word: Range<Int>) -> Range<Int>? {
    let start = word.lowerBound
    if text.has("Bearer ", at: start) {
      let token = run(from: word.upperBound + 1) { $0.isDottedKey || $0.isOne(of: "+/=~") }
      return Self.looksRandom(token) ? token.indices : nil
    }
    guard text[start + 11] != nil, word.count >= 12 || text[word.upperBound] == "." else { return nil }
    let prefix = text.mark(among: Self.tokenPrefixes, at: start)
    guard prefix != nil || text.mark(among: Self.doubtfulPrefixes, at: start) != nil else { return nil }
    let token = run(from: start, while: \.isDottedKey)
    let isAccessKey = token.count == 20 && token.allSatisfy { $0.isUppercase || $0.isDigit }
    return prefix != nil || isAccessKey || Self.looksRandom(token, runLength: 16) ? token.indices : nil
  }

  private func hash(at word: Range<Int>) -> Range<Int>? {
    let start = word.lowerBound - 1
    guard text[start] == "$", text.mark(among: Self.hashPrefixes, at: start) != nil else { return nil }
    let hash = run(from: word.lowerBound) { $0.isDottedKey || $0.isOne(of: "$/+=,") }
    return hash.count >= 20 ? hash.indices : nil
  }

  /// What stands between `-----BEGIN PRIVATE KEY-----` and its end.
  private func privateKey(after word: Range<Int>) -> Range<Int>? {
    // After an escaped line end, its `n` is the start of the word.
    guard text.mark(among: ["-----BEGIN", "n-----BEGIN"], at: word.lowerBound) != nil else { return nil }
    let label = run(from: word.upperBound) { $0.isUppercase || $0.isBlank }.indices
    guard text.string(label).contains("PRIVATE KEY") else { return nil }
    let start = min(limit, text.skipping(from: label.upperBound) { $0 == "-" || $0.isSpace })
    return start..<((start..<limit).first { text.has("-----END", at: $0) } ?? limit)
  }

  /// That of `?key=…`.
  private func parameter(named word: Range<Int>) -> Range<Int>? {
    guard text[word.lowerBound - 1]?.isOne(of: "?&") == true, word.count < 20 else { return nil }
    guard Self.parameters.contains(text.string(word).lowercaseWordsOfKey.last ?? "") else { return nil }
    return restOfWord(from: word.upperBound + 1).prefix { $0 != "&" }.indices
  }

  private func secretOfAddress(scheme: Range<Int>) -> Range<Int>? {
    let address = restOfWord(from: scheme.upperBound + 3)
    let isOnTheWeb = text.has("http", at: scheme.lowerBound)
    return credentials(in: address, isOnTheWeb: isOnTheWeb) ?? (isOnTheWeb ? pathOfHook(in: address) : nil)
  }

  /// The secret part of `user:password@host` or `token@host`. A password may hold an @ itself.
  private func credentials(in address: ArraySlice<UInt8>, isOnTheWeb: Bool) -> Range<Int>? {
    guard let firstSign = address.firstIndex(where: { $0 == "@" }) else { return nil }
    let user = address.prefix { !$0.isOne(of: ":/['") }
    guard text[user.endIndex] == ":", user.endIndex < firstSign || hasPasswordAfterMailAddress(user, in: address) else {
      return user.endIndex > firstSign ? token(before: firstSign, in: address, isOnTheWeb: isOnTheWeb) : nil
    }
    let rest = address[(user.endIndex + 1)...]
    let isVariable = rest.first == "$"
    let port = rest.prefix { $0.isDigit || (isVariable && ($0.isUppercase || $0.isOne(of: "${_}"))) }
    if !port.isEmpty, text[port.endIndex] == "," || (isOnTheWeb && text[port.endIndex] == "/") { return nil }
    guard let next = rest.firstIndex(where: { $0 == "@" }) else { return nil }
    let sign = rest[next...].prefix { !$0.isOne(of: "/?,") }.lastIndex { $0 == "@" } ?? next
    let password = text.string(rest.startIndex..<sign)
    // Some servers take a token in the place of the user, with a password that is a fixed word.
    let isUserSecret = ["", "x", "X", "x-oauth-basic", "api_token"].contains(password) || Self.looksRandom(user)
    return (isUserSecret ? user.startIndex : rest.startIndex)..<sign
  }

  /// As in `me@example.org:password@host`, and not in `me@host:22/a@b`.
  private func hasPasswordAfterMailAddress(_ user: ArraySlice<UInt8>, in address: ArraySlice<UInt8>) -> Bool {
    address[user.endIndex...].first { $0.isOne(of: "@/") } == "@"
  }

  private func token(before sign: Int, in address: ArraySlice<UInt8>, isOnTheWeb: Bool) -> Range<Int>? {
    let name = address[..<sign]
    if Self.looksRandom(name, runLength: 16) { return name.indices }
    let isInLetters = name.allSatisfy { $0.isLetter || $0.isOne(of: "._-") } && name.contains(where: \.isLowercase)
    let isPersonsName = name.count < 20 && isInLetters && !Self.looksRandom(name)
    let isUser = isPersonsName || name.first == "$" || text.mark(among: Self.hostsWithUsers, at: sign + 1) != nil
    return isOnTheWeb && !isUser ? name.indices : nil
  }

  private func pathOfHook(in address: ArraySlice<UInt8>) -> Range<Int>? {
    if let hook = text.mark(among: Self.hooks, at: address.startIndex) {
      return address.dropFirst(hook.utf8.count).indices
    }
    guard let folder = address.indices.first(where: { text.mark(among: Self.hookFolders, at: $0) != nil }) else {
      return nil
    }
    let path = address[(folder + 1)...].drop { $0 != "/" }.dropFirst()
    return path.split { !$0.isDottedKey }.contains { Self.looksRandom($0) } ? path.indices : nil
  }

  /// That of `user:password@host`, without a scheme.
  private func passwordBeforeHost(user: Range<Int>) -> Range<Int>? {
    let rest = run(from: user.upperBound + 1) { !$0.isSpace && !$0.isOne(of: "\"'/:") }
    guard let sign = rest.lastIndex(where: { $0 == "@" }), rest.first != "$" else { return nil }
    let host = rest[(sign + 1)...].prefix(while: \.isDottedKey)
    let isAddress = host.first?.isLetter == true || host.count { $0 == "." } == 3
    let isQualified = host.contains { $0 == "." } || text[host.endIndex]?.isOne(of: ":(/") == true
    guard isAddress, isQualified, !host.starts(with: "sha256".utf8) else { return nil }
    return Self.schemes.contains(text.string(user).inLowerCase) ? nil : rest.startIndex..<sign
  }
}
