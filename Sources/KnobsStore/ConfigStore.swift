import KnobsDocument
import KnobsGLib

/// Keeps a `Codable` struct and a config file in step.
///
/// The file is laid over the defaults, and followed while other programs change it. A change to ``config`` is saved
/// about half a second later, and alters only the bytes of that setting. It needs no window.
///
/// ```swift
/// let store = ConfigStore(defaults: MyConfig(), file: path) {
///   Page("Server") { Group { NumberRow("Port", \.server.port, in: 1...65535) } }
/// }
/// store.config.server.port <~ 8080
/// ```
@MainActor
public final class ConfigStore<Config: Codable & Equatable> {
  /// The values that are in effect. It keeps the file followed and saved, even if the store itself is let go.
  public let config: Observable<Config>

  package let core: Store
  private let model: StructModel<Config>
  private var formErrors: [StoreError] = []
  /// Reads another file as this one would be.
  private let open: @MainActor (ConfigFile) -> ConfigStore
  private nonisolated let latest: ThreadSafeValue<Config>

  /// Reads the file at the path `file`, which need not exist yet. `form` declares the rows and their limits.
  ///
  /// The file's name tells its format: `.json`, `.yaml`, `.ini` and so on, and TOML where it tells none.
  ///
  /// The file lies over `systemFiles`, of which the first wins, and those lie over the defaults. They need not exist.
  /// They are followed like the user's file and never written, and a reset returns to them.
  ///
  /// This never fails: what cannot be used is listed in ``problems``, and the defaults stand in for it. A file that
  /// cannot be parsed has the values that it last had.
  public convenience init(
    defaults: Config, file: String, systemFiles: [String] = [],
    @FormBuilder<Page<Config>> form: () -> [Page<Config>] = { [] }
  ) {
    self.init(
      defaults: defaults, file: ConfigFile(file), systemFiles: systemFiles.map(ConfigFile.init(_:)),
      format: StoredAppFileFormats.format(ofFileAt: file) ?? .toml, isLive: true, pages: form())
    if let failure = core.state.value.watchFailure {
      printError(failure.description)
    }
    tellAuthor()
  }

  /// Makes a store without a file, for a test or a preview. `defaults` is what it starts with, and what a reset gives.
  public convenience init(inMemory defaults: Config, @FormBuilder<Page<Config>> form: () -> [Page<Config>] = { [] }) {
    self.init(
      defaults: defaults, core: Store(MemoryBackend(), format: .json, isLive: false), systemFiles: [], isLive: true,
      pages: form())
    tellAuthor()
  }

  package convenience init(
    defaults: Config, file: ConfigFile, systemFiles: [ConfigFile] = [], format: ConfigFormat,
    isLive: Bool, pages: [Page<Config>]
  ) {
    var file = file
    file.isPrivate = pages.contains(where: \.hasSecrets)
    self.init(
      defaults: defaults, core: Store(FileBackend(file), format: format, isLive: isLive, keepsLastGood: isLive),
      systemFiles: systemFiles.filter { $0.realPath != file.realPath }, isLive: isLive, pages: pages)
  }

  private init(defaults: Config, core: Store, systemFiles: [ConfigFile], isLive: Bool, pages: [Page<Config>]) {
    Localization.useCatalogue()
    let format = core.document.format
    self.core = core
    model = StructModel(defaults: defaults, pages: pages, format: format, target: core)
    config = model.config.holding(core)
    core.systemFiles = SystemDefaultFiles(systemFiles, format: format, isLive: isLive, use: model.useAsDefaults) {
      [weak core] in
      core?.renewForm()
    }
    core.use(model)
    latest = ThreadSafeValue(of: model.config)
    open = {
      ConfigStore(defaults: defaults, file: $0, systemFiles: systemFiles, format: format, isLive: false, pages: pages)
    }
    guard isLive else { return }
    core.state.observe(on: model) { model, state in
      if state.failure == nil, state.restriction == nil { model.saveGivenIDs() }
    }
    for attach in model.declaration.attachments { attach(core) }
  }

  /// What is wrong at present: why the file cannot be read or saved, and each value in it that cannot be used.
  public var problems: Derived<[StoreError]> {
    core.state.holding(core).map { [weak core, formErrors] state in
      let ofFile = [state.failure, state.refusal].compactMap { $0 }
      let ofValues = core?.messages.errors(for: state.problems) ?? []
      return ofFile + ofValues + state.systemProblems + formErrors
    }
  }

  /// What would be wrong with the file at `path`, if it took the place of this store's. Nothing is written.
  ///
  /// It also lists the values that a migration by version would change, since whoever writes one means it as it stands.
  public func problems(inFileAt path: String) -> [StoreError] {
    let other = open(ConfigFile(path))
    if let failure = other.core.state.value.failure { return [failure] }
    return other.core.messages.errors(for: other.core.state.value.problems + other.model.migratedValues)
  }

  /// A JSON Schema of the file, with the types of the struct and the titles, help, defaults, choices and ranges of its rows.
  public var jsonSchema: String { model.declaration.jsonSchema.json(indent: "  ") + "\n" }

  /// Saves now what would be saved in a moment. Call it before a program without an `Application` exits.
  public func flush() throws(StoreError) {
    model.sendChanges()
    try core.flush()
  }

  /// Takes a field's key out of the file, so that its default is in effect again.
  public func reset<Value: Codable & Equatable>(_ keyPath: WritableKeyPath<Config, Value>) {
    do {
      try model.reset(model.keys(of: keyPath))
    } catch {
      core.report(error)
    }
  }

  /// Whether the file sets this field, even if only to its default.
  public func isSet<Value: Codable & Equatable>(_ keyPath: WritableKeyPath<Config, Value>) -> Bool {
    let keys = model.keys(of: keyPath)
    // Asked by way of the state, it can be tracked.
    return core.state.map { [weak model] _ in model?.isSet(keys) == true }.value
  }

  /// Makes changes that are saved like any other, but that Undo passes over: a window's size, for one.
  public func withoutUndo<Result, Failure>(_ changes: () throws(Failure) -> Result) throws(Failure) -> Result {
    try model.withoutUndo(changes)
  }

  private func tellAuthor() {
    formErrors = model.declaration.errors.map { StoreError(.invalid, file: core.backend.name, $0) }
    for error in formErrors { printError(error.description) }
  }
}

extension ConfigStore where Config: Sendable {
  /// The config as its observers last heard of it. Any thread may read it.
  public nonisolated var snapshot: Config { latest.value }
}
