/// The short options with which well-known commands take a password.
enum PasswordOptions {
  private struct Option {
    /// The starts of the commands' names.
    let commands: [String]
    let names: [String]
    /// Whether the value must follow without a blank, since the option alone asks for it.
    var isAttached: Bool = false
    /// What stands between the user and the password, if the value has both.
    var separator: ASCII?
  }

  private static let all: [Option] = [
    Option(commands: ["mysql", "mariadb", "7z"], names: ["-p"], isAttached: true),
    Option(commands: ["sshpass", "mongo", "login ", "login\"", "login'", "login\n"], names: ["-p"]),
    Option(commands: ["redis-cli", "valkey-cli"], names: ["-a"]),
    Option(commands: ["ldap"], names: ["-w"]),
    Option(commands: ["mosquitto_", "ipmitool", "sqlcmd"], names: ["-P"]),
    Option(commands: ["curl"], names: ["-u", "-U", "--user", "--proxy-user"], separator: ":"),
    Option(commands: ["smbclient", "rpcclient"], names: ["-U"], separator: "%"),
  ]

  /// A command is looked for this many bytes before its option.
  private static let reach: Int = 300

  /// The password that the option at `start` gives. The words may also be the items of a list.
  static func secret(ofOptionAt start: Int, in text: SourceText, limit: Int) -> Range<Int>? {
    guard text[start] == "-" else { return nil }
    return all.firstNonNil { option in
      guard let name = text.mark(among: option.names, at: start), follows(option.commands, at: start, in: text) else {
        return nil
      }
      let nameEnd = min(limit, start + name.utf8.count)
      let gap = text.bytes[nameEnd..<limit].prefix(20).prefix { $0.isOne(of: " \t=\"',") }
      let isApart = gap.contains { $0.isBlank || $0 == "," }
      guard !(isApart && option.isAttached), !(gap.isEmpty && name.utf8.count > 2) else { return nil }
      let quote = gap.last.flatMap { $0.isOne(of: "\"'") ? $0 : nil }
      let value = text.bytes[gap.endIndex..<limit].prefix { quote == nil ? !$0.isSpace : $0 != quote && !$0.isLineEnd }
      let password = option.separator.map { separator in value.drop { $0 != separator }.dropFirst() } ?? value
      return password.isEmpty ? nil : password.indices
    }
  }

  private static func follows(_ commands: [String], at start: Int, in text: SourceText) -> Bool {
    let command = text.bytes[max(0, start - reach)..<start].reversed().prefix { !$0.isOne(of: ";|&") }
    return (start - command.count..<start).contains { offset in
      text[offset - 1]?.isBareKey != true && text.mark(among: commands, at: offset) != nil
    }
  }
}
