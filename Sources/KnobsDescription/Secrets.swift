import KnobsDocument

/// Tells passwords and tokens by the names of their keys.
package enum Secrets {
  package static let mask: String = "••••••"

  private static let names: Set<String> = [
    "passwd", "passphrase", "psk", "secret", "token", "apikey", "credential", "authorization",
  ]
  private static let lastNames: Set<String> = ["pass", "pwd", "auth", "requirepass", "masterauth", "authtoken"]
  private static let tables: Set<String> = ["passwords", "secrets", "tokens", "credentials"]
  private static let keyKinds: Set<String> = [
    "api", "app", "private", "access", "license", "encryption", "signing", "master",
  ]

  /// First and last words that make a key one about a secret.
  private static let verbs: Set<String> = [
    "max", "min", "show", "hide", "use", "ask", "indent", "stop", "separator", "permit",
  ]
  private static let topics: Set<String> = [
    "command", "cmd", "file", "path", "dir", "url", "name", "type", "length", "ttl",
    "timeout", "lifetime", "expiry", "prompt", "helper", "enabled", "color", "count", "limit",
    "authentication", "prompts", "encryption", "program", "script",
  ]

  /// `db_password` and `apiKey` are secrets; `password_command` and `max_tokens` are about one.
  package static func isSecret(_ path: ConfigPath) -> Bool {
    let keys = path.keys
    let words = Title.words(of: keys.last ?? "").map { word in
      word.lowercased().filter { !$0.isNumber }
    }
    guard let first = words.first, let last = words.last else { return false }
    if verbs.contains(first) || topics.contains(last) { return false }
    if words.contains(where: isSecretWord) || lastNames.contains(last) { return true }
    if keys.suffix(2).contains(where: { tables.contains($0.lowercased()) }) { return true }
    return last == "key" && keyKinds.contains(words.dropLast().last ?? "")
  }

  private static func isSecretWord(_ word: String) -> Bool {
    names.contains(word) || word.hasSuffix("password")
  }
}

extension ConfigValue {
  /// The value with dots for the secrets in it.
  package func masked(at path: ConfigPath, where isSecret: (ConfigPath) -> Bool) -> ConfigValue {
    switch self {
    case .table, .list: mappingMembers { $1.masked(at: path.appending($0), where: isSecret) }
    case .null, .bool, .date, .string(""): self
    case .string, .number: isSecret(path) ? .string(Secrets.mask) : self
    }
  }
}
