import KnobsDocument
import KnobsPreferences
import TestSupport

@testable import KnobsSession

/// A test of a window, on Knobs' own form or on another program's file.
class WindowCase: DisplayCase {
  func open(_ text: String?, at keyPath: PartialKeyPath<AppConfig>) throws -> (
    ConfigStore<AppConfig>, PreferencesWindow
  ) {
    if let text { try write(text) }
    let store = OwnSettings.makeStore(file: ConfigFile(path("config.toml")), isLive: true)
    let window = PreferencesWindow(store, showing: [.defaults, .file])
    XCTAssertTrue(window.reveal(keyPath))
    return (store, show(window))
  }

  func makeWindow(for file: String, readingManual: Bool = false) throws -> PreferencesWindow {
    let source = try Workspace(preferences: Observable(AppConfig()), isLive: true).open(ConfigFile(file))
    if readingManual { source.session?.manual.read() }
    return PreferencesWindow(store: source.store, options: WindowOptions(title: "Test"))
  }

  func open(_ text: String, as name: String, at key: String? = nil) throws -> PreferencesWindow {
    let window = try makeWindow(for: write(text, to: name))
    if let key { XCTAssert(window.reveal(key: try ConfigPath(parsing: key))) }
    return show(window)
  }

  /// Picks an item of a row's menu.
  func choose(_ item: String, of title: String, in window: Window) throws {
    click(try window.control("More for " + title))
    click(try window.control(item))
  }

  func markedRows(in window: Window) -> Int {
    window.pointer.descendants.count { $0.isShown && $0.hasStyle("knobs-set") }
  }
}
