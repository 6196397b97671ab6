/// The syntax of a config file. To learn what a format can hold, other modules ask for its ``traits``.
package struct ConfigFormat: Sendable {
  typealias ContentTest = @Sendable (FormatSample) -> FormatConfidence?

  /// Every format. Where two fit a file equally well, the first is taken.
  package static let all: [ConfigFormat] = [
    .toml, .json, .yaml, .ini, .git, .keyfile, .systemd, .env, .spaced,
    .ssh, .sshd, .shell, .userDirs, .nginx, .sway, .tmux, .nano,
    .configparser, .php, .mysql, .postgresql, .samba, .mpv, .dunst, .kitty, .pacman, .sysctl,
    .btop,
  ]

  /// What `--format` and the remembered files call it.
  package let name: String
  package let traits: FormatTraits

  let syntax: any FormatSyntax
  /// How much the start of a file speaks for this format.
  var confidence: ContentTest = { _ in nil }

  /// Set for what stands in for a grammar that Knobs does not have.
  package internal(set) var foreignReason: ForeignFileReason?
}

extension ConfigFormat {
  package init?(name: String) {
    let name = name == "i3" ? "sway" : name
    guard let format = Self.all.first(where: { $0.name == name }) else { return nil }
    self = format
  }
}

extension ConfigFormat: Hashable, CustomStringConvertible {
  package var description: String { name }

  package static func == (left: ConfigFormat, right: ConfigFormat) -> Bool {
    left.name == right.name
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(name)
  }
}

/// When two lines are about the same setting.
extension ConfigFormat {
  /// A spelling that all names of one key share.
  package func folded(_ key: String) -> String { syntax.folded(key) }

  /// Whether the lines of this key add up, so that none of them takes the place of another.
  package func collects(_ key: String) -> Bool { syntax.collects(key) }

  /// Whether a line in the table `outer` holds in another table too, as that of `Host *` does in every host.
  package func table(_ outer: [String], covers other: [String]) -> Bool {
    syntax.table(outer, covers: other)
  }

  /// The first words of the other tables that a table may cover. Nil if it may cover any.
  package func names(coveredBy table: [String]) -> [String]? { syntax.names(coveredBy: table) }
}
