import KnobsDocument

/// Tells passwords and tokens by the names of their keys.
package enum Secrets {
  package static let mask: String = "••••••"

  private static let names: Set<String> = [
    "password", "passwords", "passwd", "pass", "passphrase", "pwd", "psk", "secret", "secrets", "token", "tokens",
    "apikey",
    "credential", "credentials",
  ]
  private static let keyKinds: Set<String> = ["api", "secret", "private", "access", "license", "encryption", "signing"]

  /// `db_password` and `apiKey` are secrets; `password_command` and `max_tokens` are about one.
  package static func isSecret(_ path: ConfigPath) -> Bool {
    guard let name = path.steps.last(where: { $0.key != nil })?.key else { return false }
    let words = Title.words(of: name).map { $0.lowercased() }
    guard let last = words.last,
      !["max", "min", "show", "hide", "use", "ask", "indent", "stop", "separator"].contains(words[0])
    else { return false }
    return names.contains(last)
      || ["password", "requirepass", "authtoken", "masterauth"].contains(where: last.hasSuffix)
      || (last == "key" && words.dropLast().last.map(keyKinds.contains) == true)
  }
}
