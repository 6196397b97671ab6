import KnobsDocument

/// Keeps a `Codable` struct and a store's values in step.
@MainActor
final class CodableModel<Config: Codable & Equatable>: StoreModel {
  let loadsAfterEdit: Bool = false
  let unfinished: ValueProblem? = nil

  private let config: Observable<Config>
  private let defaults: Config
  private let encodedDefaults: ConfigValue?
  private weak var store: Store?

  /// The config as the store last saw it. What differs from this is a change to be saved.
  private var known: EncodedValue?

  init(config: Observable<Config>, defaults: Config, store: Store) {
    self.config = config
    self.defaults = defaults
    self.store = store
    known = try? EncodedValue(defaults)
    encodedDefaults = known?.value
    config.subscribe(self) { model, _, _ in model.reportChanges() }
    config.handleUserEdits { [weak self] keyPath in self?.reportChanges(editing: keyPath) }
  }

  func reportChanges() {
    reportChanges(editing: nil)
  }

  func hidesValue(at path: ConfigPath) -> Bool {
    store?.form.settings.contains { $0.isSecret && $0.keys.contains(path) } == true
  }

  func load(_ file: ConfigValue) -> [ValueProblem] {
    var usable = store?.sync.format.isTextual == true ? file.typed(like: typeGuide) : file
    var problems = store?.form.problems(in: usable) ?? []
    for problem in problems { try? usable.apply(.remove(problem.path)) }
    let decoded = try? usable.decoded(as: Config.self, over: encodedDefaults)
    problems += decoded?.problems ?? [ValueProblem(at: .root, "The settings cannot be read")]
    // Decoding would reset the fields that are not coded, so a config that is already right is left alone.
    let loaded = decoded?.value ?? defaults
    if ConfigValue(encoding: loaded) != ConfigValue(encoding: config.value) { config <~ loaded }
    known = try? EncodedValue(config.value)
    return problems
  }

  /// A value of the right type for each key: its default, or for an optional number, any number.
  private var typeGuide: ConfigValue? {
    var guide = encodedDefaults
    for setting in store?.form.settings ?? [] where setting.defaultValue == nil {
      switch (setting.control, setting.key) {
      case (.integer, let key?), (.decimal, let key?): try? guide?.apply(.set(key, .integer(0)))
      default: break
      }
    }
    return guide
  }

  /// A user's edit sets its key even when the value stays what it was.
  private func reportChanges(editing keyPath: AnyKeyPath?) {
    guard let store else { return }
    do {
      let encoded = try EncodedValue(config.value)
      let state = store.state.value
      let touched = keyPath.flatMap { keyPath in store.form.settings.first { $0.keyPath == keyPath }?.key }
      let changes = FieldChanges(from: known?.value, to: encoded, file: state.values, touching: touched)
      known = encoded
      guard !changes.edits.isEmpty else { return }
      let broken = store.form.problems(in: encoded.value ?? .null)
      if let problem = broken.first(where: { problem in changes.edits.contains { $0.path.overlaps(problem.path) } }) {
        throw StoreError(.invalid, file: store.sync.file.name, "\(problem.path): \(problem.advice)")
      }
      try store.apply(changes.edits)
    } catch {
      store.refuse(error as? StoreError ?? StoreError(.invalid, file: store.sync.file.name, "cannot encode: \(error)"))
    }
  }
}
