/// Tells passwords and tokens by the words of their keys' names.
package enum SecretNames {
  /// What a name says about its value.
  enum Secrecy {
    case secret
    /// It is a key of the cryptographic kind, or else the path of one.
    case secretUnlessPath
    /// Only the look of the value can tell.
    case doubtful
    case harmless
  }

  package static let mask: String = "••••••"

  /// Words that make a secret wherever they stand. The endings do so also at the end of a longer word.
  private static let anyWords: Set<String> = ["psk", "credential", "creds", "authorization", "mnemonic"]
  private static let endings: [String] = [
    "password", "passwd", "passphrase", "passcode", "passwort", "secret", "token",
  ]
  /// These do so only at the end of a name.
  private static let lastWords: Set<String> = ["pat", "auth", "masterauth", "salt", "pepper", "webhook"]
  private static let lastEndings: [String] = ["pass", "pwd", "pw"]
  private static let otherPasses: Set<String> = [
    "bypass", "compass", "lowpass", "highpass", "bandpass", "allpass", "multipass", "askpass", "overpass", "underpass",
    "twopass", "firstpass", "prepass", "subpass", "renderpass", "oldpwd",
  ]
  /// After these, `pass` hands a request on or is a step.
  private static let passKinds: Set<String> = [
    "proxy", "fastcgi", "uwsgi", "scgi", "grpc", "memcached", "ask", "low", "high", "first", "two", "multi", "render",
  ]

  /// Most keys are on a keyboard, in a table or in a file. Those after these words are not.
  private static let keyKinds: Set<String> = [
    "api", "app", "private", "priv", "access", "license", "licence", "encryption", "signing", "master", "preshared",
    "shared", "auth", "account", "session", "service", "subscription", "consumer", "jwt", "hmac", "secret", "s",
    "stripe", "openai", "sendgrid",
  ]
  /// Those after these are given as they are, or by their file.
  private static let storedKeyKinds: Set<String> = ["ssh", "tls", "ssl", "rsa", "deploy", "client", "server", "ca"]
  private static let publicKeyKinds: Set<String> = ["public", "pub", "publishable"]
  /// In the name of a variable, a key is a secret unless it follows one of these.
  private static let plainKeyKinds: Set<String> = [
    "menu", "hot", "mod", "modifier", "meta", "prefix", "leader", "toggle", "exit", "quit", "escape", "compose",
    "sort", "primary", "foreign", "partition", "cache",
  ]

  /// Right before the word for a secret, these make a key one about it.
  private static let verbs: Set<String> = [
    "max", "min", "num", "show", "hide", "use", "ask", "indent", "stop", "separator", "permit", "no",
  ]
  /// So do these at the end of its name.
  private static let topics: Set<String> = [
    "command", "cmd", "file", "path", "dir", "url", "uri", "endpoint", "name", "type", "length", "ttl",
    "timeout", "lifetime", "expiry", "prompt", "helper", "enabled", "color", "count", "limit",
    "authentication", "prompts", "encryption", "program", "script", "process", "size", "min", "max", "in",
    "expiration", "age", "days", "hours", "minutes", "seconds", "interval",
  ]
  /// An address may have a secret in it.
  private static let addresses: Set<String> = ["url", "uri", "endpoint"]
  /// These only tell which of several secrets is meant, or how it is written.
  private static let qualifiers: Set<String> = [
    "prod", "production", "dev", "development", "stage", "staging", "test", "live", "local", "old", "new", "backup",
    "base", "b", "hex", "pem", "json", "v", "raw", "value", "string",
  ]
  /// In these tables, keys are the names that people have given to hosts, branches and packages.
  private static let namingTables: [String] = [
    "host", "match", "branch", "remote", "submodule", "location", "services", "dependencies",
  ]
  /// In these, so are names such as `test:auth` and `vendor/token`.
  private static let packageTables: Set<String> = ["scripts", "require", "paths", "imports", "exports"]

  /// `db_password` and `apiKey` are secrets; `password_command` and `max_tokens` are about one.
  package static func isSecret(_ path: ConfigPath) -> Bool { secrecy(of: path) == .secret }

  static func secrecy(of path: ConfigPath) -> Secrecy {
    let keys = path.keys
    guard let name = keys.last else { return .harmless }
    let own = words(of: name)
    let outer = keys.dropLast()
    let isInTableOfSecrets = outer.indices.contains {
      !isGivenName(at: $0, of: keys) && namesTable(words(of: keys[$0]))
    }
    if isInTableOfSecrets {
      return topics.subtracting(addresses).contains(own.last ?? "") ? .harmless : .secret
    }
    if isGivenName(at: keys.count - 1, of: keys) { return .harmless }
    let parent = outer.last.map(words) ?? []
    // That of git's user only says which key to take.
    if parent == ["user"], own.joined() == "signingkey" { return .harmless }
    if own == ["value"], !outer.isEmpty { return secrecy(of: ConfigPath(outer.map { .key($0) })) }
    let isVariable = own.count > 1 && !name.utf8.contains(where: \.isLowercase)
    return secrecy(of: own == ["key"] ? parent.suffix(1) + own : own, isVariable: isVariable)
  }

  private static func secrecy(of words: [String], isVariable: Bool) -> Secrecy {
    guard let last = words.last else { return .harmless }
    let before = words.dropLast().last ?? ""
    if before == "webhook" && last == "url" || before == "key" && last == "data" { return .secret }
    if topics.contains(last) { return addresses.contains(last) && words.contains("secret") ? .doubtful : .harmless }
    if let place = words.lastIndex(where: isSecretWord) ?? (endsInSecretWord(words) ? words.count - 1 : nil) {
      let isCount = last.hasSuffix("s") && !isSecretWord(last) && verbs.contains(words[0])
      return isCount || (place > 0 && verbs.contains(words[place - 1])) ? .doubtful : .secret
    }
    guard let ending = ["key", "keys"].first(where: last.hasSuffix) else {
      return words.contains("apikey") ? .secret : secrecy(ofQualified: words, isVariable: isVariable)
    }
    let kind = last == ending ? before : String(last.dropLast(ending.count))
    let isGlued = last != ending && keyKinds.contains { $0.utf8.count > 3 && kind.hasSuffix($0) }
    if keyKinds.contains(kind) || isGlued { return verbs.contains(words.dropLast(2).last ?? "") ? .doubtful : .secret }
    if publicKeyKinds.contains(kind) { return .harmless }
    let isStored = storedKeyKinds.contains(kind) || (isVariable && last == ending && !plainKeyKinds.contains(kind))
    return isStored && ending == "key" ? .secretUnlessPath : .doubtful
  }

  /// Of a name that goes on after that of a secret, as `DB_PASS_PROD` and `API_KEY_MAPS` do.
  private static func secrecy(ofQualified words: [String], isVariable: Bool) -> Secrecy {
    let head = words.lastIndex { ["key", "pass", "pwd", "pw"].contains($0) || isPluralOfSecretWord($0) }
    guard let head, head < words.count - 1 else { return words.last == "jwt" ? .doubtful : .harmless }
    let own = secrecy(of: Array(words[...head]), isVariable: isVariable)
    guard own != .harmless else { return .harmless }
    return words[(head + 1)...].allSatisfy(qualifiers.contains) ? own : .doubtful
  }

  private static func isGivenName(at index: Int, of keys: [String]) -> Bool {
    guard index > 0, case let table = words(of: keys[index - 1]), let last = table.last else { return false }
    if table.contains(where: packageTables.contains), keys[index].holds(anyOf: "/:") { return true }
    // A plain value under such a key is a setting, as in `host.password`, unless it is a package's version.
    guard index < keys.count - 1 else { return last == "dependencies" }
    return namingTables.contains(last) && !words(of: keys[index]).allSatisfy(isPluralOfSecretWord)
  }

  /// git's `credential` holds the settings of its helpers.
  private static func namesTable(_ words: [String]) -> Bool {
    guard let last = words.last, last != "credential", last != "authorization" else { return false }
    let isTelling = last == "keys" || isSecretWord(last) || isPluralOfSecretWord(last)
    return isTelling && secrecy(of: words, isVariable: false) == .secret
  }

  private static func endsInSecretWord(_ words: [String]) -> Bool {
    guard let last = words.last else { return false }
    if lastWords.contains(last) || isPluralOfSecretWord(last) { return true }
    if last == "pass", words.count == 2, passKinds.contains(words[0]) { return false }
    return lastEndings.contains(where: last.hasSuffix) && !otherPasses.contains(last)
  }

  private static func isPluralOfSecretWord(_ word: String) -> Bool {
    word.hasSuffix("s") && isSecretWord(String(word.dropLast()))
  }

  private static func isSecretWord(_ word: String) -> Bool {
    anyWords.contains(word) || endings.contains { $0.utf8.count <= word.utf8.count && word.hasSuffix($0) }
  }

  /// In lower case, without digits and without a mark such as KDE's `[$e]`. Of a very long name, those at its end.
  private static func words(of name: String) -> [String] {
    var bytes = Array(name.utf8.suffix(200))
    if bytes.last == "]", let open = bytes.lastIndex(where: { $0 == "[" }), open > 0, bytes[open + 1] == "$" {
      bytes.removeSubrange(open...)
    }
    let letters = bytes.map { $0.isLetter ? $0 : UInt8(ascii: " ") }
    return String(decoding: letters, as: UTF8.self).lowercaseWordsOfKey
  }
}
