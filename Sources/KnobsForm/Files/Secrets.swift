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
  private static let verbs: Set<String> = ["max", "min", "show", "hide", "use", "ask", "indent", "stop", "separator"]
  private static let topics: Set<String> = [
    "command", "cmd", "file", "path", "dir",
    "url",
    "name", "type", "length", "ttl", "timeout", "lifetime", "expiry", "prompt", "helper", "enabled", "color", "count",
    "limit",
  ]

  /// `db_password` and `apiKey` are secrets; `password_command` and `max_tokens` are about one.
  package static func isSecret(_ path: ConfigPath) -> Bool {
    let keys = path.steps.compactMap(\.key)
    let words = Title.words(of: keys.last ?? "").map { $0.lowercased().filter { !$0.isNumber } }
    guard let first = words.first, let last = words.last, !verbs.contains(first), !topics.contains(last) else {
      return false
    }
    return words.contains { names.contains($0) || $0.hasSuffix("password") } || lastNames.contains(last)
      || keys.suffix(2).contains { tables.contains($0.lowercased()) }
      || (last == "key" && words.dropLast().last.map(keyKinds.contains) == true)
  }
}
