import KnobsPreferences
import TestSupport

@testable import KnobsSession

final class SearchAndUndoTests: WindowCase {
  func testTypingSearchesPagesThatAreNotBuiltAndResultsAreLive() throws {
    let (store, window) = try open(nil, at: \.appearance.showKeys)
    type("TIMEOUT")
    wait { window.shownTexts.contains("Server › Schema Server") }
    XCTAssertFalse(window.shownTexts.contains("Port"))
    press("Return")
    type("7")
    XCTAssertEqual(store.config.value.server.timeout, 7)
    press("Return", "Escape")
    wait { window.shownTexts.contains("Show Key Names") }
    press("ctrl+f")
    type("zzz")
    XCTAssert(window.shownTexts.contains("No Results Found"))
  }

  func testSearchShowsEveryRowAtAnySpeedOfTyping() throws {
    let text = "[a]\n" + (1...40).map { "t\($0) = 1\n" }.joined() + "[b]\ntimeout = 1\n[c]\ntimeout = 2\n"
    let window = try open(text, as: "a.toml")
    for delay in [0, 20, 50, 150, 300] {
      press("ctrl+f")
      xdotool("type", "--delay", "\(delay * 2)", "timeout")
      wait(for: "both rows at \(delay) ms a key") { window.shownTexts.count { $0 == "Timeout" } == 2 }
      press("Escape")
    }
  }

  func testSearchFindsTitlesDescriptionsKeysAndValues() {
    let store = OwnSettings.makeStore(file: ConfigFile(path("none")), isLive: false)
    for (query, titles) in [
      ("text size", ["Text Size"]), ("encrypt", ["Use TLS"]), ("use_tls", ["Use TLS"]), ("443", ["Port"]),
      ("schemastore", ["Address", "URL"]),
    ] {
      XCTAssertEqual(store.core.form.search(query).flatMap(\.settings).map(\.title), titles, query)
    }
  }

  func testUndoGoesByGestureShowsItsRowAndEndsAtTheOriginalBytes() throws {
    let original = "[server]\n# why\nport = 0x50  # web\ntimeout = 5\n"
    let (store, window) = try open(original, at: \.server.address)
    type("a.example")
    click(try window.control("Reset Port"))
    try store.flush()
    window.reveal(\AppConfig.profile.fullName)
    type("Ada Lovelace")
    try store.flush()
    let edited = read()
    press("ctrl+z")
    XCTAssertEqual(store.config.value.profile, .init())
    press("ctrl+z")
    XCTAssertEqual(try window.control("Port").entryText, "80")
    click(try window.control("Undo"))
    XCTAssertFalse(store.core.state.value.canUndo)
    try store.flush()
    XCTAssertEqual(read(), original)
    press("ctrl+shift+z", "ctrl+shift+z", "ctrl+shift+z")
    try store.flush()
    XCTAssertEqual(read(), edited)
  }

  func testUndoAfterAnOutsideChangeTakesBackOnlyTheUsersStep() throws {
    let (store, _) = try open("[server]\nport = 1\n", at: \.server.port)
    type("2\n")
    try store.flush()
    try write("[server]\nport = 2\ntimeout = 3\n")
    wait { store.config.value.server.timeout == 3 }
    press("ctrl+z")
    try store.flush()
    XCTAssertEqual(read(), "[server]\nport = 1\ntimeout = 3\n")
  }

  func testOneDragIsOneStep() throws {
    let (store, window) = try open(nil, at: \.appearance.textScale)
    let slider = try window.control("Text Size")
    point(at: slider, across: 0.6)
    xdotool("mousedown", "1")
    point(at: slider, across: 0.9)
    wait { store.config.value.appearance.textScale > 1.7 }
    xdotool("mouseup", "1")
    press("ctrl+z")
    XCTAssertEqual(store.config.value, AppConfig())
    XCTAssertFalse(store.core.state.value.canUndo)
  }
}
