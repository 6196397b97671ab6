/// The syntax of a config file.
package enum ConfigFormat: String, CaseIterable, Sendable {
  case toml, json, yaml
  case ini, git, keyfile, systemd, env, spaced

  /// Whether this is one of the INI family, all of whose values are text.
  package var isTextual: Bool { syntax is INISyntax }

  /// How many levels of sections a member of the INI family has.
  package var sectionDepth: Int { self == .git ? 2 : self == .env || self == .spaced ? 0 : 1 }

  var syntax: any Syntax {
    switch self {
    case .toml: TOMLSyntax()
    case .json: JSONSyntax()
    case .yaml: YAMLSyntax()
    case .ini: INISyntax(dialect: .ini)
    case .git: INISyntax(dialect: .git)
    case .keyfile: INISyntax(dialect: .keyfile)
    case .systemd: INISyntax(dialect: .systemd)
    case .env: INISyntax(dialect: .env)
    case .spaced: INISyntax(dialect: .spaced)
    }
  }
}
