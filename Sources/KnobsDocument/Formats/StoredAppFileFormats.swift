/// The format that `ConfigStore` gives an app's file by its name, and so the one that the app's users have their data in.
///
/// No entry may change or go, and no dialect may come to read a file differently. That is why these are not the
/// catalogue's, which follow the programs whose names they bear: the reader of such a file is the app itself.
package enum StoredAppFileFormats {
  private enum Name {
    case toml, json, yaml, ini, git, keyfile, systemd, env, spaced
  }

  private static let byName: KeyValuePairs<Name, [String]> = [
    .toml: ["pipfile"],
    .yaml: ["clang-format", "clang-tidy"],
    .ini: ["editorconfig"],
    .git: ["gitconfig", "gitmodules"],
    .keyfile: ["mimeapps.list"],
    .env: ["env", "envrc", "environment", "os-release", "user-dirs.dirs", "locale.conf", "vconsole.conf"],
    .spaced: ["kitty.conf", "valkey.conf", "redis.conf", "sshd_config", "ssh_config"],
  ]

  private static let byEnding: KeyValuePairs<Name, [String]> = [
    .toml: ["toml"],
    .json: ["json", "jsonc"],
    .yaml: ["yaml", "yml"],
    .ini: ["ini", "editorconfig"],
    .git: ["gitconfig"],
    .keyfile: ["desktop", "directory", "nmconnection"],
    .systemd: [
      "service", "socket", "timer", "mount", "automount", "target", "slice", "path", "network", "netdev", "link",
    ],
    .env: ["env"],
  ]

  /// Nil if the path tells none.
  package static func format(ofFileAt path: String) -> ConfigFormat? { name(ofFileAt: path).map(format) }

  private static func name(ofFileAt path: String) -> Name? {
    var folders = path.lowercased().split(separator: "/").map(String.init)
    let fullName = folders.popLast() ?? ""
    let (folder, name) = (folders.last ?? "", String(fullName.drop { $0 == "." }))
    let ending = name.contains(".") ? String(name.split(separator: ".").last ?? "") : ""
    if name == "config", folder == "git" || folder.hasSuffix(".git") { return .git }
    if name == "config", folder == ".ssh" { return .spaced }
    if name == "settings.ini", folder.hasPrefix("gtk-") { return .keyfile }
    if ending == "conf", folder == "environment.d" { return .env }
    if ending == "conf", folders.suffix(3).contains("systemd") { return .systemd }
    if let entry = byName.first(where: { $0.value.contains(name) }) { return entry.key }
    if let entry = byEnding.first(where: { $0.value.contains(ending) }) { return entry.key }
    return fullName.hasPrefix(".env.") || folders == ["etc", "default"] ? .env : nil
  }

  private static func format(named name: Name) -> ConfigFormat {
    switch name {
    case .toml: .toml
    case .json: .json
    case .yaml: .yaml(showingTags: false)
    case .ini: ConfigFormat(name: "ini", dialect: .general)
    case .spaced: ConfigFormat(name: "spaced", dialect: .spaced)
    case .git: ConfigFormat(name: "git", dialect: withSubsections)
    case .keyfile: ConfigFormat(name: "keyfile", dialect: keyFile)
    case .systemd:
      ConfigFormat(name: "systemd", dialect: INIDialect(comments: "#;", continuation: .backslash, repeats: .list))
    case .env: ConfigFormat(name: "env", dialect: variables)
    }
  }

  private static var withSubsections: INIDialect {
    let bare = QuoteStyle(escapes: "ntb\"\\", otherEscapes: .invalid, joins: .lines)
    var quoted = bare
    quoted.mark = "\""
    return INIDialect(
      comments: "#;", isStrict: true, sections: .subsections,
      names: NameRules(signs: "-", new: #"\A[A-Za-z]"#, ignoresKeyCase: true, ignoresSectionCase: true), repeats: .list,
      flagValue: "true", quoting: Quoting(comments: "#;", bare: bare, quotes: [quoted]), assignment: " = ", indent: "\t"
    )
  }

  private static var keyFile: INIDialect {
    INIDialect(
      newSection: #"\A[^][]*\z"#, names: NameRules(new: #"\A[^][]*(?:\[[\w.@-]+\])?\z"#), repeats: .list,
      quoting: Quoting(blanks: .kept, bare: QuoteStyle(escapes: "sntr\\")), words: TruthWords(isOnlyPair: true),
      hasSeparatedLists: true)
  }

  private static var variables: INIDialect {
    INIDialect(
      isStrict: true, sections: .none, names: NameRules(prefixes: ["export "], signs: "_-.", new: #"\A\D"#),
      repeats: .list,
      values: .dotenv)
  }
}
