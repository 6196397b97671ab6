/// The members of the INI family: each is a dialect, and the signs of its files.
extension ConfigFormat {
  package static let ini: ConfigFormat = ConfigFormat(
    name: "ini",
    dialect: INIDialect(
      kind: .ini, commentMarks: ["#", ";"], separator: .equalsOrColon,
      values: .optionallyQuoted, continuation: .indented, flagValue: "true",
      hasTrailingComments: true, allowsKeysAboveSections: true, hasUnknownReader: true),
    signs: FormatSigns(
      names: ["editorconfig"], endings: ["ini", "editorconfig"],
      content: { $0.looksLikeINI ? .possible : nil }))

  package static let git: ConfigFormat = ConfigFormat(
    name: "git",
    dialect: INIDialect(
      kind: .git, commentMarks: ["#", ";"], sections: .git, values: .git,
      keyNames: .ignoringCase, sectionNames: .ignoringCase,
      flagValue: "true", assignment: " = ", indent: "\t"),
    signs: FormatSigns(
      names: ["gitconfig", "gitmodules"], endings: ["gitconfig"],
      place: { file in
        let isInGit = file.folder == "git" || file.folder.hasSuffix(".git")
        return isInGit && file.name == "config" ? .certain : nil
      }))

  package static let keyfile: ConfigFormat = ConfigFormat(
    name: "keyfile",
    dialect: INIDialect(kind: .keyfile, values: .escaped, hasOnePairOfWords: true),
    signs: FormatSigns(
      names: ["mimeapps.list"], endings: ["desktop", "directory", "nmconnection"],
      place: { file in
        file.name == "settings.ini" && file.folder.hasPrefix("gtk-") ? .certain : nil
      },
      content: { sample in
        let first = sample.activeLines.first ?? []
        return first.elementsEqual("[Desktop Entry]".utf8) ? .strong : nil
      }))

  package static let systemd: ConfigFormat = ConfigFormat(
    name: "systemd",
    dialect: INIDialect(
      kind: .systemd, commentMarks: ["#", ";"], values: .literal,
      continuation: .backslash),
    signs: FormatSigns(
      endings: [
        "service", "socket", "timer", "mount", "automount", "target", "slice",
        "path", "network", "netdev", "link",
      ],
      place: { file in
        guard file.ending == "conf", file.folder != "environment.d" else { return nil }
        return file.folders.suffix(3).contains("systemd") ? .certain : nil
      },
      content: { $0.hasLine("[Unit]") || $0.hasLine("[Service]") ? .strong : nil }))

  package static let env: ConfigFormat = ConfigFormat(
    name: "env",
    dialect: INIDialect(kind: .env, sections: .none, values: .dotenv),
    signs: FormatSigns(
      names: [
        "env", "envrc", "environment", "os-release", "user-dirs.dirs",
        "locale.conf", "vconsole.conf",
      ],
      endings: ["env"],
      place: { file in
        if file.ending == "conf", file.folder == "environment.d" { return .certain }
        if file.fullName.hasPrefix(".env.") { return .possible }
        return file.folders == ["etc", "default"] ? .possible : nil
      },
      content: { sample in
        guard !sample.hasHeaders, !sample.isMostlyWords else { return nil }
        return sample.count(.variable) > sample.count(.assignment) ? .likely : nil
      }))

  package static let spaced: ConfigFormat = ConfigFormat(
    name: "spaced",
    dialect: INIDialect(
      kind: .spaced, sections: .none, separator: .blank,
      values: .optionallyQuoted, flagValue: "", hasUnknownReader: true, assignment: " "),
    signs: FormatSigns(
      names: ["kitty.conf", "valkey.conf", "redis.conf", "sshd_config", "ssh_config"],
      place: { $0.name == "config" && $0.folder == ".ssh" ? .certain : nil },
      content: { !$0.hasHeaders && $0.isMostlyWords ? .likely : nil }))

  init(name: String, dialect: INIDialect, signs: FormatSigns = FormatSigns()) {
    let syntax = INISyntax(dialect: dialect)
    self.init(name: name, traits: dialect.traits, syntax: syntax, signs: signs)
  }
}
