import KnobsDescription
import KnobsDocument

/// What the rows say about a file, whatever it holds. Its paths are shapes: index 0 stands for any item.
@MainActor
struct DeclaredKeys {
  /// The row of one key.
  struct Row {
    let description: SettingDescription
    let style: RowStyle
    let pattern: TextPattern?
    /// Whether its kind and its limits are those of the value in the file.
    let isLiteral: () -> Bool
  }

  var rows: [ConfigPath: Row] = [:]
  var templates: [ConfigPath: ConfigValue] = [:]
  var secrets: Set<ConfigPath> = []

  /// Those of a list come before those inside its items.
  var formerKeys: [FormerKey] = []
  var formErrors: [FormDeclarationError] = []
  var attachments: [@MainActor (any EditTarget) -> Void] = []

  init<Config>(of rows: [AnyRow<Config>], defaults: Config) {
    for row in rows.placed(in: defaults, defaults: defaults, at: .root, from: .example) {
      row.add(to: &self)
    }
  }

  /// Without the indexes, a secret is also known where the file has a table for a list.
  func isSecret(_ path: ConfigPath) -> Bool { secrets.contains { $0.keys == path.keys } }
}
