import TestSupport

@testable import KnobsPreferences

/// The rows of a struct's lists, dictionaries and sets, and rows that come and go.
final class StructPageTests: WindowCase {
  struct Profile: Codable, Equatable {
    var name = "New"
    var size = 10
    var environment: [String: String] = [:]
  }

  struct Config: Codable, Equatable {
    var profiles: [Profile] = []
    var start = ""
    var flags: Set<String> = []
    var isAdvanced = false
    var until: Date?
    var home = URL(filePath: "/")
    var font: String?
  }

  private let two = "# mine\n[[profiles]]\nname = \"Work\" # job\nsize = 12\n\n[[profiles]]\nname = \"Home\"\n"

  private func open(_ text: String) throws -> (ConfigStore<Config>, PreferencesWindow) {
    let store = ConfigStore(defaults: Config(), file: try write(text)) {
      Page("Main") {
        Group {
          ItemsRow("Profiles", \.profiles, new: Profile(), title: \.name) {
            Group {
              TextRow("Name", \.name)
              NumberRow("Size", \.size, in: 1...99)
              DictionaryRow("Environment", \.environment)
            }
          }
          ComboRow("Start", \.start, choices: { $0.profiles.map(\.name) })
          SetRow("Flags", \.flags, choices: ["a", "b"])
          SwitchRow("Advanced", \.isAdvanced)
          DateRow("Until", \.until)
          TextRow("Home Page", \.home, through: .url).visible(when: \.isAdvanced)
        }
      }
      Page("Extras") { Group { FontRow("Font", \.font) } }.visible(when: \.isAdvanced)
    }
    return (store, show(PreferencesWindow(store, showing: .file)))
  }

  private func go(_ window: Window, through names: String...) throws {
    for name in names { click(try window.control(name)) }
  }

  private func retype(_ name: String, _ text: String, in window: Window) throws {
    gtk_widget_grab_focus(try window.control(name))
    press("ctrl+a")
    type(text)
  }

  func testItemsAreDuplicatedMovedAndRemovedAndUndoGivesTheBytesBack() throws {
    let (store, window) = try open(two)
    try go(window, through: "Profiles")
    try choose("Duplicate", of: "Home", in: window)
    XCTAssertEqual(store.config.value.profiles.map(\.name), ["Work", "Home", "Home"])
    if window.shownTexts.contains("Size") { press("alt+Left") }
    try go(window, through: "Move Work Down", "Remove Home")
    try store.flush()
    XCTAssertEqual(store.config.value.profiles.map(\.name), ["Work", "Home"])
    XCTAssert(read()?.contains("name = \"Work\" # job\n") == true)
    press("ctrl+z", "ctrl+z", "ctrl+z")
    try store.flush()
    XCTAssertEqual(read(), two)
  }

  func testAFieldOfAnItemHasItsMarkerItsResetAndItsRange() throws {
    let (store, window) = try open(two)
    try go(window, through: "Profiles", "Work")
    XCTAssertEqual(markedRows(in: window), 2)
    try retype("Size", "100", in: window)
    XCTAssert(window.shownTexts.contains("Enter a whole number from 1 to 99"))
    try go(window, through: "Reset Size")
    XCTAssertEqual(markedRows(in: window), 1)
    try retype("Name", "Job\n", in: window)
    try store.flush()
    XCTAssertEqual(read(), two.replacing("size = 12\n", with: "").replacing("Work", with: "Job"))
    wait { window.shownTexts.contains("Main › Profiles › Job") }
  }

  func testAWithheldItemIsReachedFromTheFooterAndCanTakeItsDefaults() throws {
    let (store, window) = try open(two + "size = \"big\"\n")
    try go(window, through: "1 problem")
    XCTAssert(Set(window.shownTexts).isSuperset(of: ["Main › Profiles", "Home", "Not in use"]))
    XCTAssert(window.shownTexts.contains { $0.hasPrefix("The file has \"big\"") })
    XCTAssertEqual(store.config.value.profiles.map(\.name), ["Work"])
    try go(window, through: "Reset Invalid Values")
    try store.flush()
    XCTAssertEqual(store.config.value.profiles.map(\.size), [12, 10])
    XCTAssertEqual(read(), two)
  }

  func testSearchFindsRowsInsideItemsAndEditsThem() throws {
    let (store, window) = try open(two + "[profiles.environment]\nEDITOR = \"vi\"\n")
    press("ctrl+f")
    type("editor")
    wait { window.shownTexts.contains("Main › Profiles › Home › Environment") }
    try retype("EDITOR", "nano\n", in: window)
    XCTAssertEqual(store.config.value.profiles.map(\.environment), [[:], ["EDITOR": "nano"]])
  }

  func testAnEntryIsAddedRenamedAndRemoved() throws {
    let (store, window) = try open(two)
    try go(window, through: "Profiles", "Home", "Environment")
    try retype("New Key in Environment", "A\n", in: window)
    type("1\n")
    try choose("Rename…", of: "A", in: window)
    type("B\n")
    XCTAssertEqual(store.config.value.profiles[1].environment, ["B": "1"])
    try go(window, through: "Remove B")
    XCTAssertEqual(store.config.value.profiles[1].environment, [:])
  }

  func testAnOpenItemThatAnotherProgramRemovesIsLeft() throws {
    let (store, window) = try open(two)
    try go(window, through: "Profiles", "Home")
    try write("[[profiles]]\nname = \"Work\"\n")
    wait { window.shownTexts.contains("Main › Profiles") }
    XCTAssertEqual(store.config.value.profiles.map(\.name), ["Work"])
  }

  func testAnOpenItemAndTheTypingInItFollowWhenAnotherProgramMovesIt() throws {
    let (store, window) = try open(two)
    try go(window, through: "Profiles", "Home")
    try retype("Name", "Ho", in: window)
    try store.flush()
    try write("[[profiles]]\nname = \"First\"\n" + (read() ?? ""))
    wait { store.config.value.profiles.count == 3 }
    type("tel\n")
    XCTAssertEqual(store.config.value.profiles.map(\.name), ["First", "Work", "Hotel"])
  }

  func testASecretInAValueOfTheWrongShapeIsNotShown() throws {
    let store = ConfigStore(defaults: Config(), file: try write("[profiles]\nname = \"hunter2\"\n")) {
      Page("") {
        Group { ItemsRow("", \.profiles, new: Profile(), title: { _ in "" }) { Group { PasswordRow("", \.name) } } }
      }
    }
    let texts = show(PreferencesWindow(store)).shownTexts.joined()
    XCTAssert(texts.contains("Use a list"))
    XCTAssertFalse(texts.contains("hunter2"))
  }

  func testASetIsCheckedOnItsPage() throws {
    let (store, window) = try open("flags = [\"z\"]\n")
    try go(window, through: "Flags", "b")
    try store.flush()
    XCTAssertEqual(read(), "flags = [\"z\", \"b\"]\n")
  }

  func testChoicesFollowTheConfig() throws {
    let (store, window) = try open(two + "\n")
    store.config.profiles[0].name <~ "Job"
    settle()
    gtk_combo_box_set_active(try window.control("Start").cast(), 0)
    XCTAssertEqual(store.config.value.start, "Job")
  }

  func testRowsAndPagesComeAndGoAndSearchFollows() throws {
    let (store, window) = try open("")
    func found() -> [String] { store.core.form.search("home").flatMap(\.settings).map(\.title) }
    XCTAssertEqual(found(), [])
    XCTAssertFalse(window.shownTexts.contains("Extras"))
    try go(window, through: "Advanced")
    wait { Set(window.shownTexts).isSuperset(of: ["Home Page", "Extras"]) }
    XCTAssertEqual(found(), ["Home Page"])
    press("ctrl+Page_Down")
    store.config.isAdvanced <~ false
    wait { window.shownTexts.contains("Until") && !window.shownTexts.contains("Home Page") }
  }

  func testADateAndAnAddressAreTypedAndRefused() throws {
    let (store, window) = try open("isAdvanced = true\n")
    try retype("Home Page", "no address", in: window)
    XCTAssert(window.shownTexts.contains("Enter a URL such as https://example.org/"))
    try retype("Home Page", "https://b.example/\n", in: window)
    try retype("Until", "2024-05-27T07:32:00Z\n", in: window)
    try go(window, through: "Choose Until")
    press("ctrl+Right")
    try go(window, through: "Set Date")
    try store.flush()
    XCTAssert(read()?.contains("home = \"https://b.example/\"") == true, read() ?? "")
    XCTAssert(read()?.contains("2024-06-27T") == true, read() ?? "")
  }

  func testAnOptionalFontShowsNoFontAndNoSize() throws {
    let (store, window) = try open("isAdvanced = true\n")
    window.reveal(\Config.font)
    wait { window.shownTexts.contains("Font") }
    XCTAssert(window.shownTexts.contains { $0.hasPrefix("None") })
    XCTAssertFalse(window.shownTexts.contains(" 0"))
    XCTAssertNil(store.config.value.font)
  }

  func testShowKeepsOneWindowWhichClosesWithItsParent() throws {
    let store = ConfigStore(defaults: Config(), file: path("config.toml"))
    let parent = show(controls: BoundEntry())
    let window = PreferencesWindow.show(store, over: parent)
    XCTAssert(PreferencesWindow.show(store, over: parent) === window)
    XCTAssertEqual(gtk_window_get_transient_for(window.cast()), parent.cast())
    parent.destroy()
    wait { window.isDestroyed }
    let next = PreferencesWindow.show(store)
    XCTAssertFalse(next.isDestroyed)
    next.destroy()
  }
}
