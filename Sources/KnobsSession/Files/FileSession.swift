import KnobsDescription
import KnobsDocument
import KnobsSchema
import KnobsStore

/// Another program's file, opened under its schema and the user's editing preferences.
@MainActor
package final class FileSession {
  package let store: Store
  package let schema: Observable<SchemaChoice>

  /// `schemaPath` and `format` override what would be found out.
  package init(
    file: ConfigFile, format: ConfigFormat?, schemaPath: String?,
    preferences: Derived<AppConfig>, isLive: Bool
  ) throws(StoreError) {
    let memory = RememberedFiles.entry(for: file)
    let format = if let known = format ?? memory.format { known } else { try Self.format(of: file) }
    store = Store(file: file, format: format, isLive: isLive)
    let finder = SchemaFinder(file: file, document: store.document)
    let choice = schemaPath.map(SchemaChoice.init(pathOrURL:)) ?? finder.find(remembered: memory.schema)
    if schemaPath != nil, let failure = choice.failure { throw failure }
    schema = Observable(choice)
    combine(schema, preferences.editing.maskSecrets).observe(on: store) { store, state in
      let sources = Self.sources(schema: state.first.library)
      store.use(FileModel(format: format, sources: sources, masksSecrets: state.second, target: store))
    }
    AppForm.keepHistory(of: store, as: preferences)
    preferences.editing.save.bind(to: store.saving, \.value) { mode in
      mode == .manual && isLive ? .manually : .afterEdit
    }
    // A file that could not be read at first may name its schema once it is mended.
    let isUnreadable = store.state.map { $0.failure?.kind == .unreadable }
    isUnreadable.subscribe(self) { session, isUnreadable, _ in
      if !isUnreadable, session.schema.value.library == nil { session.findSchema() }
    }
  }

  package var file: ConfigFile { store.file }

  /// Looks for the schema again, after a download.
  package func findSchema() {
    findSchema(chosen: RememberedFiles.entry(for: file).schema)
  }

  /// Remembers the path of the user's schema for this file: empty for none, and nil for whichever is found.
  package func chooseSchema(_ path: String?) {
    RememberedFiles.update(file) { $0.schema = path }
    findSchema(chosen: path)
  }

  /// Every source of descriptions. The first to speak on a point settles it.
  private static func sources(schema: SchemaLibrary?) -> [any DescriptionSource] {
    let sources: [(any DescriptionSource)?] = [
      schema.map(SchemaSource.init),
      GrammarSource(),
      CommentSource(),
      GuessSource(),
    ]
    return sources.compactMap { $0 }
  }

  private func findSchema(chosen: String?) {
    schema <~ SchemaFinder(file: file, document: store.document).find(remembered: chosen)
  }

  private static func format(of file: ConfigFile) throws(StoreError) -> ConfigFormat {
    let named = KnownFiles.format(ofPaths: [file.path, file.realPath])
    if let named, named != .env { return named }
    let history = History(of: file)
    let bytes = try file.read() ?? history.numbers.last.flatMap { try? history.read($0).bytes }
    let likeliest = ConfigFormat(content: bytes ?? [])
    // A file of variables is read as dotenv libraries do, unless it has what only a shell understands.
    if let named { return likeliest == .shell ? .shell : named }
    if let likeliest { return likeliest }
    if bytes != nil { return .foreign(.nothing) }
    throw StoreError(.unreadable, file: file.name, SessionFault.unknownFormat)
  }
}
