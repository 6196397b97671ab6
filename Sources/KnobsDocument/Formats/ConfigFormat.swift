/// The syntax of a config file. To learn what a format can hold, other modules ask for its ``traits``.
package struct ConfigFormat: Sendable {
  /// Those that belong to no program. The catalogue has the others.
  package static let builtIn: [ConfigFormat] = [.toml, .json, .yaml, .ini, .spaced, .shell]

  /// What `--format` and the remembered files call it.
  package let name: String
  package let traits: FormatTraits

  let syntax: any FormatSyntax

  /// Set for what stands in for a grammar that Knobs does not have.
  package internal(set) var foreignReason: ForeignFileReason?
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

extension ConfigFormat {
  /// The text that one value stands for as it is spelled, in a format of commands. Elsewhere it is the spelling itself.
  package func text(spelled spelling: String) -> String? {
    guard let commands = syntax as? SetCommandSyntax else { return spelling }
    return commands.word(spelling)
  }

  /// Whether its reader expands anything in a text.
  /// Whether several lines can make up one variable, as in a shell.
  package var buildsUpVariables: Bool { syntax is ShellSyntax }

  package var expands: Bool { syntax.writing(.literal) != nil }

  /// Where nothing is ever expanded, each text is literal already.
  func writing(_ expansion: Expansion) throws(DocumentError) -> ConfigFormat {
    guard let changed = syntax.writing(expansion) else {
      guard expansion == .literal else { throw DocumentError(.expandsNothing) }
      return self
    }
    return ConfigFormat(name: name, traits: traits, syntax: changed)
  }
}

/// When two lines are about the same setting.
extension ConfigFormat {
  /// A spelling that all names of one key share.
  package func folded(_ key: String) -> String { syntax.folded(key) }

  /// Whether the lines of this key add up, so that none of them takes the place of another.
  package func collects(_ key: String) -> Bool { syntax.collects(key) }

  /// The folded name of the switch that a key is the opposite of.
  package func opposite(of key: String) -> String? { syntax.lineDialect?.names.opposites[folded(key)] }

  /// The folded names of the keys of which only one counts, if this is among them.
  package func alternatives(to key: String) -> [String] {
    syntax.lineDialect?.names.exclusive.first { $0.contains(folded(key)) } ?? []
  }

  /// Whether the first of a key's lines counts, and not the last.
  package var firstLineWins: Bool { syntax.lineDialect?.repeats == .firstWins }

  /// Whether two lines with different keys may be about one setting, or one about another's.
  package var hasRelatedKeys: Bool {
    syntax.lineDialect.map { !$0.names.opposites.isEmpty || !$0.names.exclusive.isEmpty } ?? false
  }

  /// Whether a file may have commands that change its settings.
  package var hasCommands: Bool { syntax is ShellSyntax || syntax is SetCommandSyntax }
}
