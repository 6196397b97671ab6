import KnobsBinding
import KnobsGLib
import KnobsSession
import KnobsStore

/// Knobs' own settings. While they have no file they are the defaults, and their store can wait for the first frame.
@MainActor
final class OwnPreferences {
  /// What to edit other files by.
  var config: Derived<AppConfig> { present }

  private let present: Observable<AppConfig> = Observable(OwnSettings.defaults.value)
  private var opened: ConfigStore<AppConfig>?

  init() {
    if fileExists(at: OwnSettings.file.path) { open() }
  }

  /// From then on, `config` follows the file.
  @discardableResult
  func open() -> ConfigStore<AppConfig> {
    if let opened { return opened }
    let store = OwnSettings.makeStore(isLive: true)
    opened = store
    store.cautious.observe(on: self) { preferences, config in preferences.present <~ config }
    return store
  }
}
