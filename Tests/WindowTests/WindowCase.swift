import KnobsPreferences
import TestSupport

@testable import KnobsSession

/// A test of the window on Knobs' own form.
class WindowCase: MainLoopCase {
  func open(_ text: String?, at keyPath: PartialKeyPath<AppConfig>) throws -> (
    ConfigStore<AppConfig>, PreferencesWindow
  ) {
    if let text { try write(text) }
    let store = AppForm.makeStore(file: ConfigFile(path("config.toml")), isLive: true)
    let window = PreferencesWindow(store)
    XCTAssertTrue(window.reveal(keyPath))
    return (store, show(window))
  }

  func markedRows(in window: Window) -> Int {
    window.pointer.descendants.count { $0.isShown && $0.hasStyle("knobs-set") }
  }
}
