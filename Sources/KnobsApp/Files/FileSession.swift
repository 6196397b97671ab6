import KnobsDocument
import KnobsSchema
import KnobsStore

/// Another program's file, opened under its schema and the user's editing preferences.
@MainActor
final class FileSession {
  let store: Store
  let model: FileModel
  let schema: Observable<SchemaChoice>

  /// `schemaPath` and `format` override what would be found out.
  init(file: ConfigFile, format: ConfigFormat?, schemaPath: String?, preferences: Derived<AppConfig>, isLive: Bool)
    throws
  {
    let memory = RememberedFiles.entry(for: file)
    store = Store(file: file, format: try format ?? memory.format ?? Self.format(of: file))
    store.start(model: nil, isLive: isLive)
    let choice = SchemaFinder(file: file, document: store.sync.document).find(
      given: schemaPath, remembered: memory.schema)
    if schemaPath != nil, let failure = choice.failure { throw failure }
    schema = Observable(choice)
    model = FileModel(store: store, schema: choice.library, masksSecrets: preferences.value.editing.maskSecrets)
    store.attach(model)
    AppForm.keepHistory(of: store, as: preferences)
    combine(schema, preferences.editing.maskSecrets).subscribe(model) { model, new, _ in
      model.use(schema: new.first.library, masksSecrets: new.second)
    }
    preferences.editing.save.bind(to: store.saving, \.value) { $0 == .manual && isLive ? .manually : .afterEdit }
    // A file that could not be read at first may name its schema once it is mended.
    store.state.map { $0.failure?.kind == .unreadable }.subscribe(self) { session, isUnreadable, _ in
      if !isUnreadable, session.schema.value.library == nil {
        session.findSchema(chosen: RememberedFiles.entry(for: file).schema)
      }
    }
  }

  var file: ConfigFile { store.sync.file }

  /// Looks for the schema again, after a download or a choice.
  func findSchema(chosen: String?) {
    schema <~ SchemaFinder(file: file, document: store.sync.document).find(given: nil, remembered: chosen)
  }

  private static func format(of file: ConfigFile) throws -> ConfigFormat {
    if let format = ConfigFormat(path: file.path) { return format }
    let history = History(of: file)
    let bytes = try file.read() ?? history.numbers.last.flatMap { try? history.read($0).bytes }
    if let format = ConfigFormat(content: bytes ?? []) { return format }
    // Reading it as anything tells a binary file, or a broken encoding, from text of an unknown kind.
    guard (try? ConfigDocument(bytes: bytes ?? [], format: .spaced)) != nil else { return .spaced }
    let cause =
      bytes == nil
      ? "there is no such file, and its name does not tell a format"
      : "neither its name nor its content tells its format"
    throw StoreError(.unreadable, file: file.name, cause + "; name one with --format")
  }
}
