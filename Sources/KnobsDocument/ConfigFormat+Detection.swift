extension ConfigFormat {
  private static let byName: [String: ConfigFormat] = [
    "gitconfig": .git, "gitmodules": .git, "env": .env, "envrc": .env, "environment": .env, "os-release": .env,
    "user-dirs.dirs": .env, "locale.conf": .env, "vconsole.conf": .env, "mimeapps.list": .keyfile,
    "kitty.conf": .spaced, "valkey.conf": .spaced, "redis.conf": .spaced, "sshd_config": .spaced, "ssh_config": .spaced,
    "editorconfig": .ini, "clang-format": .yaml, "clang-tidy": .yaml, "pipfile": .toml,
  ]

  private static let byExtension: [String: ConfigFormat] = [
    "toml": .toml, "json": .json, "jsonc": .json, "yaml": .yaml, "yml": .yaml, "ini": .ini, "editorconfig": .ini,
    "gitconfig": .git, "env": .env, "desktop": .keyfile, "directory": .keyfile, "nmconnection": .keyfile,
    "service": .systemd, "socket": .systemd, "timer": .systemd, "mount": .systemd, "automount": .systemd,
    "target": .systemd, "slice": .systemd, "path": .systemd, "network": .systemd, "netdev": .systemd, "link": .systemd,
  ]

  /// The format that a file's name and place tell, if they do.
  package init?(path: String) {
    let parts = path.lowercased().split(separator: "/").map(String.init)
    let name = String((parts.last ?? "").drop { $0 == "." })
    let folder = parts.dropLast().last ?? ""
    let ending = name.contains(".") ? name.split(separator: ".").last.map(String.init) ?? "" : ""
    if name == "config", folder == "git" || folder.hasSuffix(".git") {
      self = .git
    } else if name == "settings.ini", folder.hasPrefix("gtk-") {
      self = .keyfile
    } else if name == "config", folder == ".ssh" {
      self = .spaced
    } else if ending == "conf", folder == "environment.d" {
      self = .env
    } else if ending == "conf", parts.dropLast().suffix(3).contains("systemd") {
      self = .systemd
    } else if let format = Self.byName[name] ?? Self.byExtension[ending] {
      self = format
    } else if parts.last?.hasPrefix(".env.") == true || parts.dropLast() == ["etc", "default"] {
      self = .env
    } else {
      return nil
    }
  }

  /// The format that a file's content suggests. Nil for a file without any line that looks like a setting.
  package init?(content bytes: [UInt8]) {
    guard let text = try? TextEncoding(of: bytes).decode(bytes) else { return nil }
    let all = text.bytes.prefix(1 << 18).split(whereSeparator: \.isLineEnd).map { $0.drop(while: \.isBlank) }.filter {
      !$0.isEmpty
    }
    let active = all.filter { $0.first != "#" && $0.first != ";" }
    // A file of nothing but commented-out defaults shows its syntax in those.
    let lines = (active.isEmpty ? all.map { $0.drop { $0.isOne(of: "#; \t") } } : active).map(LineShape.init)
    func count(_ shape: LineShape) -> Int { lines.count { $0 == shape } }
    func parses(as format: ConfigFormat) -> Bool { (try? format.syntax.parse(text)) != nil }
    let assignments = count(.assignment) + count(.variable)
    if let first = active.first,
      first.first?.isOne(of: "{/") == true || (first.first == "[" && (lines.first != .header || parses(as: .json)))
    {
      self = .json
    } else if active.first?.elementsEqual("[Desktop Entry]".utf8) == true {
      self = .keyfile
    } else if active.contains(where: { $0.elementsEqual("[Unit]".utf8) || $0.elementsEqual("[Service]".utf8) }) {
      self = .systemd
    } else if count(.header) == 0, count(.mapping) > assignments, count(.mapping) >= count(.words) || parses(as: .yaml)
    {
      self = .yaml
    } else if count(.header) == 0, count(.words) > assignments, !active.isEmpty {
      self = .spaced
    } else if count(.header) == 0, count(.variable) > count(.assignment) {
      self = .env
    } else if assignments + count(.header) + count(.flag) > 0 {
      // Many INI files happen to be valid TOML. One that quotes its text or has lists is taken to mean it.
      let looksTyped = active.contains {
        $0.drop { $0 != "=" }.dropFirst().first { !$0.isBlank }?.isOne(of: "\"'[{") == true
      }
      self = looksTyped && parses(as: .toml) ? .toml : .ini
    } else {
      return nil
    }
  }
}

/// What a line looks like, before its format is known.
private enum LineShape {
  case header, assignment, variable, mapping, words, flag, other

  init(_ line: ArraySlice<UInt8>) {
    let isExported = line.starts(with: "export ".utf8)
    let line = line.dropFirst(isExported ? 7 : 0)
    let key = line.prefix { !$0.isBlank && $0 != "=" && $0 != ":" }
    let rest = line.dropFirst(key.count)
    if line.first == "[" {
      self = line.contains { $0 == "]" } && line.dropFirst().first?.isOne(of: "{\"") == false ? .header : .other
    } else if line.starts(with: "---".utf8) || line.starts(with: "- ".utf8) {
      self = .mapping
    } else if rest.first(where: { !$0.isBlank }) == "=" {
      let isUpperCase = key.allSatisfy { $0.isDigit || $0 == "_" || (0x41...0x5A).contains($0) }
      self = isExported || (isUpperCase && rest.first == "=") ? .variable : .assignment
    } else if rest.first == ":" {
      self = rest.dropFirst().first?.isBlank ?? true ? .mapping : .other
    } else {
      self =
        key.isEmpty || !key.allSatisfy({ $0.isBareKey || $0 == "." })
        ? .other : rest.allSatisfy(\.isBlank) ? .flag : .words
    }
  }
}
