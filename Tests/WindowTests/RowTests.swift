import KnobsPreferences
import TestSupport

@testable import KnobsSession

final class RowTests: WindowCase {
  func testRowsFindTheirKeys() {
    let store = OwnSettings.makeStore(file: ConfigFile(path("none")), isLive: false)
    let keys = store.core.form.settings.flatMap(\.keys)
    XCTAssertEqual(
      keys.map(\.description),
      [
        "profile.first_name", "profile.last_name", "profile.first_name", "profile.last_name", "appearance.style",
        "appearance.theme", "appearance.text_scale", "appearance.show_keys", "editing.save", "editing.keep_versions",
        "editing.mask_secrets", "server.address", "server.port",
        "server.use_tls", "server.timeout",
      ])
  }

  func testMarkerAndResetFollowTheFile() throws {
    let (store, window) = try open("[server]\nport = 443 # same\ntimeout = 5\n", at: \.server.port)
    XCTAssertEqual(markedRows(in: window), 2)
    click(try window.control("Reset Timeout"))
    XCTAssertEqual(try window.control("Timeout").entryText, "10")
    XCTAssertEqual(markedRows(in: window), 1)
    try store.flush()
    XCTAssertEqual(read(), "[server]\nport = 443 # same\n")
  }

  func testRefusedTextIsExplainedAndLeavesNoTraceEvenAfterASave() throws {
    let (store, window) = try open("# mine\n", at: \.server.port)
    type("7000")
    wait { read() == "# mine\n\n[server]\nport = 7000\n" }
    type("0")
    XCTAssert(window.shownTexts.contains("Enter a whole number from 1 to 65535"))
    XCTAssertEqual(markedRows(in: window), 0)
    XCTAssertFalse(store.core.state.value.canUndo)
    try store.flush()
    XCTAssertEqual(read(), "# mine\n")
  }

  func testBadValueShowsInItsRowUntilTheUserTypesEvenTheDefault() throws {
    let (store, window) = try open("[server]\nport = \"eighty\"\ntimeout = 3\n", at: \.server.port)
    let message = "The file has \"eighty\". Enter a whole number from 1 to 65535"
    XCTAssert(window.shownTexts.contains(message))
    XCTAssertEqual(try window.control("Timeout").entryText, "3")
    type("80")
    press("Escape")
    XCTAssert(window.shownTexts.contains(message))
    press("ctrl+a")
    type("443")
    XCTAssertFalse(window.shownTexts.contains(message))
    try store.flush()
    XCTAssertEqual(read(), "[server]\nport = 443\ntimeout = 3\n")
  }

  func testEditSetsItsKeyEvenWhenTheValueStays() throws {
    let store = ConfigStore(defaults: ["n": 5], file: path("config.toml")) {
      Page("P") { Group { NumberRow("N", \.["n"]) } }
    }
    show(PreferencesWindow(store))
    press("ctrl+a", "5")
    try store.flush()
    XCTAssertEqual(read(), "n = 5\n")
  }

  func testNameFieldsFollowEachOther() throws {
    let text = "[profile]\nfirst_name = 'Mary Ann'\nlast_name = 'Lee'\n"
    let (store, window) = try open(text, at: \.profile.fullName)
    func names() throws -> [String] {
      try ["First Name", "Last Name", "Full Name"].map { try window.control($0).entryText }
    }
    type("Ana de la Cruz")
    XCTAssertEqual(try names(), ["Ana", "de la Cruz", "Ana de la Cruz"])
    press("Escape", "shift+Tab")
    XCTAssertEqual(try names(), ["Mary Ann", "Lee", "Mary Ann Lee"])
    try store.flush()
    XCTAssertEqual(read(), text)
    window.reveal(\AppConfig.profile.lastName)
    type("Li")
    XCTAssertEqual(try names(), ["Mary Ann", "Li", "Mary Ann Li"])
  }

  func testOpenWindowShowsWhatTheCommandLineSets() throws {
    let (_, window) = try open("", at: \.server.port)
    run([product("knobs"), "set", "-f", "config.toml", "server.port", "8443"])
    try wait { try window.control("Port").entryText == "8443" }
  }

  func testBarNamesLineAndColumnAndGoesWhenTheFileIsMended() throws {
    let (_, window) = try open("[server]\nport = = 1\n", at: \.server.port)
    XCTAssert(window.shownTexts.contains { $0.hasPrefix("config.toml, line 2, column 8: expected a value") })
    _ = try window.control("Open in Editor")
    try write("[server]\nport = 1\n")
    wait { !window.shownTexts.contains("Open in Editor") }
    XCTAssertEqual(try window.control("Port").entryText, "1")
  }

  func testClosingWithAnEditThatCannotBeSavedAsks() throws {
    let (_, window) = try open("broken", at: \.server.port)
    type("1")
    press("ctrl+w")
    wait(for: "the question") { gtk_grab_get_current() != nil }
    XCTAssertFalse(window.isDestroyed)
    let discard = try Widget(adopting: try XCTUnwrap(gtk_grab_get_current())).control("Discard")
    gtk_button_clicked(discard.cast())
    XCTAssertTrue(window.isDestroyed)
    XCTAssertEqual(read(), "broken")
  }

  func testEveryPageAndDialogOpensByKeyboardAndEveryControlHasAName() throws {
    let store = OwnSettings.makeStore(file: ConfigFile(path("config.toml")), isLive: true)
    let window = show(PreferencesWindow(store, about: About(name: "Test", version: "1")))
    for title in ["Your Name", "Look", "Other Programs’ Files", "Schema Server"] {
      wait(for: title) { window.shownTexts.contains(title) }
      let types = [gtk_entry_get_type(), gtk_switch_get_type(), gtk_scale_get_type(), gtk_combo_box_get_type()]
      XCTAssertFalse(types.flatMap(window.pointer.all).contains { $0.isShown && $0.accessibleName.isEmpty })
      press("ctrl+Next")
    }
    for action in ["shortcuts", "about"] {
      g_action_group_activate_action(gtk_widget_get_action_group(window.pointer, "win"), action, nil)
      wait(for: action) { gtk_grab_get_current().map { gtk_window_is_active($0.cast()) != 0 } == true }
      press("Escape")
      wait { gtk_grab_get_current() == nil && gtk_window_is_active(window.cast()) != 0 }
    }
    XCTAssertNil(read())
  }

  func testAppearanceAppliesLiveAndCanBeTakenBack() {
    let label = BoundLabel("Some text")
    show(controls: label)
    func look() -> (width: Int32, isLightText: Bool) {
      var (width, color): (Int32, GdkRGBA) = (0, GdkRGBA())
      gtk_widget_get_preferred_width(label.pointer, &width, nil)
      gtk_style_context_get_color(
        gtk_widget_get_style_context(label.pointer), gtk_widget_get_state_flags(label.pointer), &color)
      return (width, color.red > 0.5)
    }
    let original = look()
    AppearanceOverrides.setTextScale(2)
    AppearanceOverrides.setTheme("", isDark: true)
    wait { look().width > original.width * 3 / 2 && look().isLightText }
    AppearanceOverrides.setTextScale(1)
    AppearanceOverrides.setTheme("", isDark: nil)
    wait { look() == original }
    AppearanceOverrides.setTheme("HighContrastInverse", isDark: nil)
    wait { look().isLightText }
    AppearanceOverrides.setTheme("", isDark: nil)
    wait { look() == original }
  }
}
