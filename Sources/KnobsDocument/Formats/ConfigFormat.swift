/// The syntax of a config file. Code outside a format's folder asks for its ``traits``, never which format it is.
package struct ConfigFormat: Sendable {
  /// Every format. Where two fit a file equally well, the first is taken.
  package static let all: [ConfigFormat] = [
    .toml, .json, .yaml, .ini, .git, .keyfile, .systemd, .env, .spaced,
  ]

  /// What `--format` and the remembered files call it.
  package let name: String
  package let traits: FormatTraits

  let syntax: any Syntax
  let signs: FormatSigns
}

extension ConfigFormat {
  package init?(name: String) {
    guard let format = Self.all.first(where: { $0.name == name }) else { return nil }
    self = format
  }

  /// The format that a file's name and place tell, if they do.
  package init?(path: String) {
    let name = FileName(path: path)
    self.init(likeliestBy: { $0.signs.likeness(to: name) })
  }

  /// The format that a file's content suggests. Nil for a file without any line that looks like a setting.
  package init?(content bytes: [UInt8]) {
    guard let sample = TextSample(bytes) else { return nil }
    self.init(likeliestBy: { $0.signs.content(sample) })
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
