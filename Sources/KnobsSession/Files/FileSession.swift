import KnobsDescription
import KnobsDocument
import KnobsGLib
import KnobsGSettings
import KnobsManual
import KnobsPrograms
import KnobsSchema
import KnobsStore

/// Another program's file, opened under its profile, its schema and the user's editing preferences.
@MainActor
package final class FileSession {
  package let file: ConfigFile
  package let store: Store
  package let schema: Observable<ResolvedSchema>
  package let profile: Profile?
  /// The system's file that this one starts as a copy of, while it does not exist.
  package let template: ConfigFile?
  /// The settings have the manual's help from the moment that it is read.
  package let manual: ManualLoader
  /// Nil where nothing but a key's own line decides its value.
  let routing: EditRouting?

  /// `schemaPath`, `format` and `program` override what would be found out. With a `scope`, only that key is to be read.
  init(
    file given: ConfigFile, format: ConfigFormat?, schemaPath: String?, program: Profile?, scope: ConfigPath? = nil,
    preferences: Derived<AppConfig>, isLive: Bool, backend: (ConfigFile) -> any Backend
  ) throws(StoreError) {
    let memory = RememberedFiles.entry(for: given)
    let classification = try FileClassification(of: backend(given), format: format ?? memory.format, program: program)
    let isFormatNamed = format != nil || (program != nil && program?.file?.realPath != given.realPath)
    let (format, profile) = (classification.format, classification.profile)
    let file = profile?.file(at: given.name) ?? given
    self.file = file
    self.profile = profile
    template = profile?.template(for: file)
    let isGSettings = profile?.backend == .gsettings
    guard !isGSettings || profile?.file?.realPath == file.realPath else {
      throw StoreError(.unreadable, file: file.name, SessionError.notTheUsersDatabase)
    }
    store = Store(
      isGSettings ? try GSettingsBackend(at: file, scope: scope) : backend(file), format: format, isLive: isLive,
      template: template.flatMap { profile?.startingText(of: file, from: $0) } ?? profile?.startingText(
        of: file, in: format) ?? [])
    store.saveCheck = isGSettings ? nil : profile.map { ProgramCheck(of: $0, for: file) }
    manual = ManualLoader { [file] in ManualFiles(for: file, format: format, profile: profile) }
    routing = ProgramFiles(around: file, format: format, entry: classification.entry).map { [store] files in
      let tracker = PrecedenceTracker(of: store, files: files) { [weak store] (other) throws(StoreError) in
        let session = try FileSession(
          file: other, format: format, schemaPath: nil, program: profile, preferences: preferences, isLive: isLive
        ) { FileBackend($0) }
        if store?.saveCheck == nil { session.store.saveCheck = nil }
        return session
      }
      return EditRouting(tracker: tracker, store: store)
    }
    let finder = SchemaFinder(file: file, document: store.document, profile: profile)
    let choice = schemaPath.map(ResolvedSchema.init(pathOrURL:)) ?? finder.find(remembered: memory.schema)
    if schemaPath != nil, let failure = choice.failure { throw failure }
    schema = Observable(choice)

    combine(combine(schema, manual.isRead), preferences.editing.maskSecrets).observe(on: self) { session, state in
      session.describe(masksSecrets: state.second, isShown: isLive)
    }
    let reader = History.Reader(
      format: isFormatNamed ? format.name : nil, schema: schemaPath.map(ResolvedSchema.absolute))
    OwnSettings.keepHistory(of: store, as: preferences, readBy: reader)
    preferences.editing.save.bind(to: store.saveMode, \.value) { mode in
      mode == .manual && isLive ? .manually : .afterEdit
    }
    // A file that could not be read at first may name its schema once it is fixed.
    let isUnreadable = store.state.map { $0.failure?.kind == .unreadable }
    isUnreadable.subscribe(self) { session, isUnreadable, _ in
      if !isUnreadable, session.schema.value.library == nil { session.findSchema() }
    }
  }

  /// What its profile says of the settings. It does not wait for the manual.
  package private(set) lazy var descriptions: ProfileDescriptions? =
    manual.isRead.value ? manual.files.descriptions : try? profile?.descriptions

  /// Patterns for the keys at the top that a window shows in a way of its own.
  var hiddenKeys: [String] = [] {
    didSet { (store.model as? FileModel)?.hiddenKeys = hiddenKeys }
  }

  package var isMainFile: Bool { profile?.file?.realPath == file.realPath }

  package var precedence: PrecedenceTracker? { routing?.tracker }

  /// For a window: its rows show what is in force, and their edits go where they win.
  func follow() {
    reachOtherFiles()
    precedence?.follow()
  }

  /// Lets edits go to the user's other files where they win: to any, if this is the program's own file.
  package func reachOtherFiles() {
    precedence?.reach = isMainFile ? .allFiles : .laterFiles
  }

  /// Looks for the schema again, after a download.
  package func findSchema() {
    findSchema(chosen: RememberedFiles.entry(for: file).schema)
  }

  /// Remembers the path of the user's schema for this file: empty for none, and nil for whichever is found.
  package func chooseSchema(_ path: String?) {
    RememberedFiles.update(file) { $0.schema = path }
    findSchema(chosen: path)
  }

  /// The files besides its own that its settings are described from.
  var dependencies: [String] {
    let schemaFile = schema.value.address.flatMap { $0.isAbsolutePath ? $0 : URI.file(at: $0) }
    let others = store.backend is GSettingsBackend ? GSettingsBackend.files : []
    return manual.files.sources + [schemaFile, template?.path].compactMap { $0 } + others
  }

  /// What the manual is called, if it has been found to describe this file.
  package var manualName: String? { manualSource == nil ? nil : manual.name }

  private var manualSource: ManualDescriptionSource? {
    manual.manual.flatMap { ManualDescriptionSource($0, conventions: manual.files.conventions, for: store.document) }
  }

  /// Every source of descriptions. The first to speak on a point settles it.
  ///
  /// What only helps a user waits for the manual, which a command that prints a value does not read.
  private var sources: [any DescriptionSource] {
    let isRead = manual.isRead.value
    let descriptions = isRead ? manual.files.descriptions : nil
    let sources: [(any DescriptionSource)?] = [
      (store.backend as? GSettingsBackend).map { [profile] backend in
        GSettingsDescriptionSource(backend.schemas, hasHelp: isRead) { (try? profile?.descriptions.pages) ?? [] }
      },
      schema.value.library.map(SchemaDescriptionSource.init),
      GrammarDescriptionSource(),
      CommentDescriptionSource(),
      descriptions.map(KeywordSource.init),
      descriptions.map(ProfileOutline.init),
      isRead ? InstalledChoices(for: descriptions) : nil,
      manualSource,
      GuessDescriptionSource(),
    ]
    return sources.compactMap { $0 }
  }

  private func describe(masksSecrets: Bool, isShown: Bool) {
    let model = FileModel(
      format: store.document.format, sources: sources, masksSecrets: masksSecrets, target: routing ?? store,
      precedence: routing)
    (model.putsSetFirst, model.hiddenKeys) = (isShown, hiddenKeys)
    precedence?.changes.subscribe(model) { model, change, _ in
      model.precedenceDidChange(isFromOutside: change.isFromOutside)
    }
    store.use(model)
  }

  private func findSchema(chosen: String?) {
    schema <~ SchemaFinder(file: file, document: store.document, profile: profile).find(remembered: chosen)
  }
}
