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
  /// The values that are in effect.
  public let config: Observable<Config>

  package let core: Store
  private let model: StructModel<Config>

  /// Reads the file at the path `file`, which need not exist yet. `form` declares the rows and their limits.
  ///
  /// The file's name tells its format: `.json`, `.yaml`, `.ini` and so on, and TOML where it tells none.
  ///
  /// This never fails: what cannot be used is listed in ``problems``, and the defaults stand in for it.
  public convenience init(
    defaults: Config, file: String, @FormBuilder<Page<Config>> form: () -> [Page<Config>] = { [] }
  ) {
    let format = ConfigFormat(path: file) ?? .toml
    self.init(defaults: defaults, file: ConfigFile(file), format: format, isLive: true, pages: form())
    if let failure = core.state.value.watchFailure { printError(failure.description) }
  }

  package init(defaults: Config, file: ConfigFile, format: ConfigFormat, isLive: Bool, pages: [Page<Config>]) {
    core = Store(file: file, format: format, isLive: isLive)
    model = StructModel(defaults: defaults, pages: pages, format: format, target: core)
    config = model.config
    core.use(model)
  }

  /// What is wrong at present: why the file cannot be read or saved, and each value in it that cannot be used.
  public var problems: Derived<[StoreError]> {
    core.state.map { [weak core] state in
      [state.failure, state.refusal].compactMap { $0 } + (core?.errors(for: state.problems) ?? [])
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
    model.keys(of: keyPath).contains { core.state.value.values[$0] != nil }
  }

}
