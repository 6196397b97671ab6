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
