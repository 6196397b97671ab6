/// The syntax of a config file. Code outside a format's folder asks for its ``traits``, never which format it is.
package struct ConfigFormat: Sendable {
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

  let syntax: any Syntax
  let signs: FormatSigns

  /// Set for what stands in for a grammar that Knobs does not have.
  package internal(set) var foreignSign: ForeignSign?
}

extension ConfigFormat {
  package init?(name: String) {
    let name = name == "i3" ? "sway" : name
    guard let format = Self.all.first(where: { $0.name == name }) else {
      return nil
    }
    self = format
  }

  /// The format that a file's name and place tell, if they do.
  package init?(path: String) {
    let name = FileName(path: path)
    self.init(likeliestBy: { $0.signs.likeness(to: name) })
  }

  /// The format that a file's content suggests, which may be a foreign one. Nil if it tells nothing at all.
  package init?(content bytes: [UInt8]) {
    guard let sample = TextSample(bytes) else { return nil }
    let likeliest = ConfigFormat(likeliestBy: { format in
      guard let likeness = format.signs.content(sample) else { return nil }
      return !sample.activeLines.isEmpty || format.findsDefaults(in: bytes) ? likeness : nil
    })
    if likeliest?.isProven(by: sample) != true, let sign = sample.foreignSign {
      self = .foreign(sign)
    } else if likeliest == .yaml, sample.onlyLooksLikeYAML {
      self = .foreign(.statements)
    } else if let likeliest {
      self = likeliest
    } else {
      return nil
    }
  }

  private func findsDefaults(in bytes: [UInt8]) -> Bool {
    let document = try? ConfigDocument(bytes: bytes, format: self)
    return document?.commentedDefaults.isEmpty == false
  }

  /// Whether what speaks for this format outweighs any sign of a foreign one.
  private func isProven(by sample: TextSample) -> Bool {
    guard sample.interpreter == nil || self == .shell else { return false }
    if signs.content(sample) ?? .possible >= .strong { return true }
    return !traits.isTextual && (try? syntax.parse(sample.text))?.value.isScalar == false
  }

  private init?(likeliestBy likeness: (ConfigFormat) -> Likeness?) {
    let candidates = Self.all.compactMap { format in
      likeness(format).map { (format: format, likeness: $0) }
    }
    let best = candidates.max { $0.likeness < $1.likeness }
    guard let best else { return nil }
    self = best.format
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
