/// Tells passwords and tokens by the names of their keys.
package enum Secrets {
  package static let mask: String = "••••••"

  /// Words that make a secret wherever they stand. The endings do so also at the end of a longer word.
  private static let anyWords: Set<String> = ["psk", "credential", "authorization"]
  private static let endings: [String] = [
    "password", "passwd", "passphrase", "secret", "token", "apikey", "accesskey", "secretkey", "privatekey",
    "presharedkey",
  ]
  private static let lastWords: Set<String> = [
    "pass", "pwd", "pw", "pat", "auth", "requirepass", "masterauth", "bindpw", "rootpw", "salt",
  ]
  private static let tables: Set<String> = ["passwords", "secrets", "tokens", "credentials"]

  /// With these nginx passes a request on.
  private static let forwarders: Set<String> = [
    "proxy_pass", "fastcgi_pass", "uwsgi_pass", "scgi_pass", "grpc_pass", "memcached_pass",
  ]

  /// Most keys are on a keyboard, in a table or in a file. Those after these words are not.
  private static let keyKinds: Set<String> = [
    "api", "app", "private", "access", "license", "encryption", "signing", "master", "preshared", "shared", "auth",
    "account", "session", "service", "subscription", "consumer", "jwt", "hmac", "stripe", "openai", "sendgrid",
  ]
  /// In the name of a variable, a key is a secret unless it follows one of these.
  private static let harmlessKeyKinds: Set<String> = [
    "menu", "hot", "mod", "modifier", "meta", "prefix", "leader", "toggle", "exit", "quit", "escape", "compose",
    "sort", "primary", "foreign", "partition", "cache", "public", "pub", "publishable", "gpg", "ssh", "tls", "ssl",
  ]

  /// First and last words that make a key one about a secret.
  private static let verbs: Set<String> = [
    "max", "min", "show", "hide", "use", "ask", "indent", "stop", "separator", "permit", "no",
  ]
  private static let topics: Set<String> = [
    "command", "cmd", "file", "path", "dir", "url", "name", "type", "length", "ttl",
    "timeout", "lifetime", "expiry", "prompt", "helper", "enabled", "color", "count", "limit",
    "authentication", "prompts", "encryption", "program", "script", "process", "size", "min", "max",
  ]

  /// `db_password` and `apiKey` are secrets; `password_command` and `max_tokens` are about one.
  package static func isSecret(_ path: ConfigPath) -> Bool {
    let keys = path.keys
    let name = keys.last ?? ""
    let parts = words(of: name)
    let outer = keys.dropLast()
    if outer.contains(where: isTableOfSecrets) { return !topics.contains(parts.last ?? "") || parts.last == "url" }
    if parts == ["value"], !outer.isEmpty { return isSecret(ConfigPath(outer.map { .key($0) })) }
    if parts.suffix(2) == ["webhook", "url"] { return true }
    // The keys of npm's dependencies are the names of packages.
    if outer.last?.hasSuffix("ependencies") == true { return false }
    let isTelling = namesPassword(parts) || namesKey(parts, isVariable: !name.utf8.contains(where: \.isLowercase))
    return isTelling && !isOnlyAboutOne(parts) && !forwarders.contains(name)
  }

  private static func isTableOfSecrets(_ key: String) -> Bool {
    key.utf8.count < 12 && tables.contains(key.inLowerCase)
  }

  private static func namesPassword(_ parts: [String]) -> Bool {
    guard let last = parts.last else { return false }
    let isPlural = last.hasSuffix("s") && isSecretWord(String(last.dropLast()))
    return isPlural || lastWords.contains(last) || parts.contains(where: isSecretWord)
  }

  private static func namesKey(_ parts: [String], isVariable: Bool) -> Bool {
    guard let last = parts.last, let kind = parts.dropLast().last else { return false }
    switch last {
    case "data": return kind == "key"
    case "keys": return keyKinds.contains(kind)
    case "key": return keyKinds.contains(kind) || (isVariable && !harmlessKeyKinds.contains(kind))
    default: return false
    }
  }

  private static func isOnlyAboutOne(_ parts: [String]) -> Bool {
    guard let first = parts.first, let last = parts.last else { return false }
    return verbs.contains(first) || verbs.contains(parts.dropLast().last ?? "") || topics.contains(last)
  }

  /// In lower case and without digits. Of a name that is no name for its length, those at its end.
  private static func words(of name: String) -> [String] {
    let end = name.utf8.count > 200 ? String(decoding: name.utf8.suffix(200), as: UTF8.self) : name
    let words = end.lowercaseWordsOfKey.map { $0.utf8.contains(where: \.isDigit) ? $0.filter { !$0.isNumber } : $0 }
    return words.filter { !$0.isEmpty }
  }

  private static func isSecretWord(_ word: String) -> Bool {
    anyWords.contains(word) || endings.contains { $0.utf8.count <= word.utf8.count && word.hasSuffix($0) }
  }
}
