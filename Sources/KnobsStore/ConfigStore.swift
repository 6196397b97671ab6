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
  private nonisolated let latest: ThreadSafeValue<Config>

  /// Reads the file at the path `file`, which need not exist yet. `form` declares the rows and their limits.
  ///
  /// The file's name tells its format: `.json`, `.yaml`, `.ini` and so on, and TOML where it tells none.
  ///
  /// The file lies over `systemFiles`, of which the first wins, and those lie over the defaults. They need not exist.
  /// They are followed like the user's file and never written, and a reset returns to them.
  ///
  /// This never fails: what cannot be used is listed in ``problems``, and the defaults stand in for it.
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
    for formError in formErrors { printError(formError.description) }
  }

  package init(
    defaults: Config, file: ConfigFile, systemFiles: [ConfigFile] = [], format: ConfigFormat,
    isLive: Bool, pages: [Page<Config>]
  ) {
    Localization.useCatalogue()
    var file = file
    file.isPrivate = pages.contains(where: \.hasSecrets)
    core = Store(FileBackend(file), format: format, isLive: isLive)
    model = StructModel(defaults: defaults, pages: pages, format: format, target: core)
    config = model.config.holding(core)
    let others = systemFiles.filter { $0.realPath != file.realPath }
    core.systemFiles = SystemDefaultFiles(others, format: format, use: model.useAsDefaults) { [weak core] in
      core?.renewForm()
    }
    core.use(model)
    latest = ThreadSafeValue(of: model.config)
  }

  /// What is wrong at present: why the file cannot be read or saved, and each value in it that cannot be used.
  public var problems: Derived<[StoreError]> {
    core.state.holding(core).map { [weak core, formErrors] state in
      let ofFile = [state.failure, state.refusal].compactMap { $0 }
      let ofValues = core?.messages.errors(for: state.problems) ?? []
      return ofFile + ofValues + state.systemProblems + formErrors
    }
  }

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
    model.isSet(model.keys(of: keyPath))
  }

  /// Makes changes that are saved like any other, but that Undo passes over: a window's size, for one.
  public func withoutUndo<Result, Failure>(_ changes: () throws(Failure) -> Result) throws(Failure) -> Result {
    try model.withoutUndo(changes)
  }

  private var formErrors: [StoreError] {
    model.formErrors.map { StoreError(.invalid, file: core.backend.name, $0) }
  }
}

extension ConfigStore where Config: Sendable {
  /// The config as its observers last heard of it. Any thread may read it.
  public nonisolated var snapshot: Config { latest.value }
}
