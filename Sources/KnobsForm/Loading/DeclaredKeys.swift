import KnobsDocument

/// What the rows say about a file, whatever it holds. Its paths are shapes: index 0 stands for any item.
struct DeclaredKeys {
  var templates: [ConfigPath: ConfigValue] = [:]
  var secrets: Set<ConfigPath> = []

  /// Those of a list come before those inside its items.
  var formerKeys: [FormerKey] = []
  var formErrors: [FormDeclarationError] = []

  @MainActor
  init<Config>(of rows: [AnyRow<Config>], defaults: Config) {
    for row in rows.placed(in: defaults, defaults: defaults, at: .root, from: .example) {
      row.add(to: &self)
    }
  }
}
