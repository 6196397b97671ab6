import TestSupport

@testable import KnobsPreferences

final class RowKindTests: DisplayCase {
  struct Config: Codable, Equatable {
    var isOn = false
    var secret = ""
    var notes = ""
    var ink = "#000000"
    var font = "Sans 10"
    var folder = ""
    var width: Int?
    var tags = ["a", "b"]
    var level = 1
  }

  private func open(_ text: String) throws -> (ConfigStore<Config>, PreferencesWindow) {
    let store = ConfigStore(defaults: Config(), file: try write(text)) {
      Page("All") {
        Group {
          ListRow("Tags", \.tags)
          CheckRow("On", \.isOn)
          PasswordRow("Secret", \.secret).enabled(by: \.isOn)
          NumberRow("Width", \.width, in: 1...99)
          ColorRow("Ink", \.ink)
          TextViewRow("Notes", \.notes)
          FontRow("Font", \.font)
          PathRow("Folder", \.folder)
          CustomRow("Level", \.level) { level in
            let entry = BoundEntry()
            entry.bind(to: level, through: .integer())
            return entry
          }
          for index in 0..<200 { InfoRow("Info \(index)") { "\($0.level)" } }
        }
      }
    }
    return (store, show(PreferencesWindow(store)))
  }

  func testEachKindOfRowWritesItsKey() throws {
    let (store, window) = try open("width = 5\n")
    XCTAssertEqual(gtk_widget_is_sensitive(try window.control("Secret")), 0)
    click(try window.control("On"))
    let typed: [(PartialKeyPath<Config>, String)] = [
      (\.secret, "hush"), (\.ink, "#12345g"), (\.ink, "#123456"), (\.notes, "x\ny"), (\.folder, "~/f"), (\.level, "4"),
    ]
    for (keyPath, text) in typed {
      window.reveal(keyPath)
      press("ctrl+a")
      type(text)
    }
    window.reveal(\Config.width)
    press("BackSpace")
    try store.flush()
    XCTAssertEqual(
      read(), "isOn = true\nsecret = \"hush\"\nink = \"#123456\"\nnotes = \"x\\ny\"\nfolder = \"~/f\"\nlevel = 4\n")
    XCTAssertEqual(gtk_entry_get_visibility(try window.control("Secret").cast()), 0)
    XCTAssert(store.core.form.search("hush").isEmpty)
    XCTAssertEqual(store.core.form.route(to: .init([.key("level")]))?.setting?.title, "Level")
  }

  func testListItemsAreAddedMovedAndRemovedWithTheirComments() throws {
    let (store, window) = try open("tags = [\n  'x', # first\n  'y', # second\n]\n")
    XCTAssert(window.shownTexts.contains("2 items: x, y"))
    click(try window.control("Tags"))
    click(try window.control("More for Item 1"))
    click(try window.control("Move Down"))
    click(try window.control("Add to Tags"))
    type("z")
    try store.flush()
    XCTAssertEqual(read(), "tags = [\n  'y', # second\n  'x', # first\n  'z',\n]\n")
    click(try window.control("Remove Item 1"))
    try store.flush()
    XCTAssertEqual(read(), "tags = [\n  'x', # first\n  'z',\n]\n")
    try write("tags = []\n")
    wait { !window.pointer.descendants.contains { $0.accessibleName == "Item 1" } }
  }

  func testRowsAreBuiltAsTheyComeIntoView() throws {
    let (store, window) = try open("")
    XCTAssertFalse(window.shownTexts.contains("Info 100"))
    window.pages.reveal(
      Form.Route(
        page: try XCTUnwrap(store.core.form.pages.last),
        setting: store.core.form.pages.last?.row { $0.title == "Info 199" }))
    wait { window.shownTexts.contains("Info 199") }
    XCTAssertFalse(window.shownTexts.contains("Info 100"))
  }

  func testRowIsEnabledByAFieldThatIsNotStored() throws {
    struct Passing: Codable, Equatable {
      var name = ""
      var isOnline = false

      enum CodingKeys: CodingKey { case name }
    }
    let store = ConfigStore(defaults: Passing(), file: path("config.toml")) {
      Page("All") { Group { TextRow("Name", \.name).enabled(by: \.isOnline) } }
    }
    let field = try show(PreferencesWindow(store)).control("Name")
    XCTAssertEqual(gtk_widget_is_sensitive(field), 0)
    store.config.isOnline <~ true
    XCTAssertEqual(gtk_widget_is_sensitive(field), 1)
  }

  func testClosedWindowAndItsStoreAreFreed() throws {
    weak var window: PreferencesWindow?
    weak var core: Store?
    do {
      let store = ConfigStore(defaults: Config(), file: path("config.toml")) {
        Page("All") { Group { ListRow("Tags", \.tags) } }
        Page("More") { Group { PasswordRow("Secret", \.secret) } }
      }
      let opened = PreferencesWindow(store)
      opened.reveal(\Config.secret)
      (window, core) = (opened, store.core)
    }
    window?.destroy()
    wait { window == nil && core == nil }
  }
}
