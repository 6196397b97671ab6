import KnobsPreferences
import TestSupport

/// The window of an app of somebody else's: its look, and the rows for the types that authors have.
final class AppWindowTests: WindowCase {
  private struct Proxy: Codable, Equatable {
    var host = "localhost"
    var port = 1080
  }

  private enum Route: Codable, Equatable {
    case direct
    case manual(Proxy)
  }

  private struct Feed: Codable, Equatable, Identifiable {
    var id = UUID()
    var name = ""
    var port = 443
    var checks = 0
  }

  private struct Config: Codable, Equatable {
    var feeds: [Feed] = []
    var days: Int? = 30
    var host = "a"
    var first: UUID?
    var proxy: Proxy?
    var route = Route.direct
    var scale: Float = 1
    var ports: [Int] = []
    var folder = URL(filePath: "/")
    var start = TimeOfDay(hour: 7)
  }

  private let two = "[[feeds]]\nid = \"\(UUID())\"\nname = \"News\"\n\n[[feeds]]\nid = \"\(UUID())\"\nname = \"Blog\"\n"

  private func open(
    _ text: String = "", showing details: FileDetails = [], @FormBuilder<Group<Config>> groups: () -> [Group<Config>]
  ) throws -> (ConfigStore<Config>, PreferencesWindow) {
    let store = ConfigStore(defaults: Config(), file: try write(text)) { Page("Main", groups: groups) }
    return (store, show(PreferencesWindow(store, showing: details)))
  }

  private var feeds: ItemsRow<Config> {
    ItemsRow("Feeds", \.feeds, new: Feed(), title: \.name) {
      Group {
        TextRow("Name", \.name)
        NumberRow("Port", \.port, in: 1...65535)
      }
    }
  }

  private func retype(_ name: String, _ text: String, in window: Window) throws {
    gtk_widget_grab_focus(try window.control(name))
    press("ctrl+a")
    if text.hasPrefix("\n") { press("BackSpace") }
    type(text)
  }

  func testKeysPathsAndDefaultsShowOnlyIfAskedFor() throws {
    for details: FileDetails in [[], [.keys, .defaults, .file]] {
      let (_, window) = try open("days = 7\n", showing: details) {
        Group("Storage", description: "What is kept") { NumberRow("Keep For", \.days).unit("d.") }
      }
      let texts = Set(window.shownTexts)
      XCTAssert(texts.isSuperset(of: ["Storage", "What is kept", "Keep For", "d."]))
      let ofFile = ["days", "Default: 30", path("config.toml"), "Saved"].map(texts.contains)
      XCTAssertEqual(ofFile + [window.hasControl("More for Keep For")], Array(repeating: !details.isEmpty, count: 5))
    }
  }

  func testAnEmptiedFieldIsNilAndShowsItsPlaceholder() throws {
    let (store, window) = try open { Group { NumberRow("Keep For", \.days, in: 1...99).placeholder("Forever") } }
    try retype("Keep For", "\n", in: window)
    try store.flush()
    XCTAssertEqual(read(), "days = \"@null\"\n")
    XCTAssertEqual(String(cString: gtk_entry_get_placeholder_text(try window.control("Keep For").cast())), "Forever")
    click(try window.control("Reset Keep For"))
    XCTAssertEqual(store.config.value.days, 30)
  }

  func testAListOnItsPageAddsNamedItemsAndEachCopyHasItsOwnID() throws {
    let (store, window) = try open(two) { Group { feeds.inline().labels(add: "Add Feed", item: "Unnamed Feed") } }
    XCTAssert(Set(window.shownTexts).isSuperset(of: ["Feeds", "News", "Blog"]))
    try choose("Duplicate", of: "News", in: window)
    press("alt+Left")
    try choose("Move Up", of: "Blog", in: window)
    click(try window.control("Add Feed"))
    wait { window.shownTexts.contains("Main › Unnamed Feed") }
    XCTAssertEqual(store.config.value.feeds.map(\.name), ["News", "Blog", "News", ""])
    XCTAssertEqual(Set(store.config.value.feeds.map(\.id)).count, 4)
    XCTAssert(window.reveal(\Config.feeds))
    wait { window.hasControl("Add Feed") }
  }

  func testRemovingAnItemOrResettingItsListOffersUndoUntilTheNextStep() throws {
    let (store, window) = try open(two) { Group { feeds } }
    func undoFromNotice(_ text: String) throws {
      let bar = try XCTUnwrap(window.pointer.descendants.first { $0.isShown && $0.hasStyle("knobs-below") })
      XCTAssert(window.shownTexts.contains(text))
      store.withoutUndo { store.config.host.value += "x" }
      click(try XCTUnwrap(bar.all(gtk_button_get_type()).last))
      XCTAssertEqual(store.config.value.feeds.map(\.name), ["News", "Blog"])
      XCTAssertFalse(window.shownTexts.contains(text))
    }
    click(try window.control("Reset Feeds"))
    try undoFromNotice("“Feeds” has been reset.")
    click(try window.control("Feeds"))
    click(try window.control("Remove News"))
    try undoFromNotice("“News” has been removed.")
    wait { window.hasControl("Remove Blog") }
    click(try window.control("Remove Blog"))
    store.config.days <~ 1
    XCTAssertFalse(window.shownTexts.contains("“Blog” has been removed."))
  }

  func testARefusedNumberInAnItemLeavesTheOldValueWhileTheAppWritesAnotherField() throws {
    let (store, window) = try open(two) { Group { feeds.inline() } }
    click(try window.control("News"))
    try retype("Port", "700", in: window)
    store.withoutUndo { transaction { for index in 0...1 { store.config.feeds[index].checks <~ 1 } } }
    type("0")
    store.config.feeds[1].checks <~ 2
    type("0")
    press("Escape")
    try store.flush()
    XCTAssertEqual(store.config.value.feeds.map { [$0.port, $0.checks] }, [[443, 1], [443, 2]])
    XCTAssertEqual(read()?.contains("port"), false)
  }

  func testARowThatAppliesOnCommitIsAppliedWhenTheWindowCloses() throws {
    let (store, window) = try open { Group { TextRow("Host", \.host).appliesOnCommit() } }
    var hosts: [String] = []
    store.config.host.subscribe(window) { _, host, _ in hosts.append(host) }
    try retype("Host", "bc\n", in: window)
    try retype("Host", "de", in: window)
    XCTAssertEqual(hosts, ["bc"])
    press("ctrl+w")
    wait { window.isDestroyed }
    XCTAssertEqual(read(), "host = \"de\"\n")
  }

  func testAnOptionalStructHasASwitchAndRowsOfItsOwn() throws {
    let (store, window) = try open {
      Group { SwitchRow("Use a Proxy", \.proxy, new: Proxy()) }
      Group("Proxy", in: \.proxy, new: Proxy()) { NumberRow("Port", \.port, in: 1...65535) }
    }
    XCTAssertFalse(window.hasControl("Port"))
    click(try window.control("Use a Proxy"))
    wait { window.hasControl("Port") }
    try retype("Port", "8\n", in: window)
    try store.flush()
    XCTAssertEqual(read(), "[proxy]\nhost = \"localhost\"\nport = 8\n")
    store.config.proxy <~ Proxy(port: 0)
    XCTAssertEqual(store.config.value.proxy, Proxy(port: 8))
    click(try window.control("Reset Port"))
    XCTAssertEqual(store.config.value.proxy, Proxy())
    click(try window.control("Use a Proxy"))
    XCTAssertNil(store.config.value.proxy)
    wait { !window.hasControl("Port") }
  }

  func testAnEnumHasARowForItsCaseAndRowsForItsPayload() throws {
    let (store, window) = try open {
      Group { ComboRow("Route", \.route, cases: [.direct, .manual(Proxy())]) { $0 == .direct ? "Direct" : "Manual" } }
      Group(in: \.route, case: Route.manual, new: Proxy()) { TextRow("Host", \.host) }
    }
    gtk_combo_box_set_active(try window.control("Route").cast(), 1)
    wait { window.hasControl("Host") }
    try retype("Host", "h\n", in: window)
    try store.flush()
    XCTAssertEqual(read(), "[route.manual._0]\nhost = \"h\"\nport = 1080\n")
    XCTAssertEqual(gtk_combo_box_get_active(try window.control("Route").cast()), 1)
    gtk_combo_box_set_active(try window.control("Route").cast(), 0)
    XCTAssertEqual(store.config.value.route, .direct)
    gtk_combo_box_set_active(try window.control("Route").cast(), 1)
    XCTAssertEqual(store.config.value.route, .manual(Proxy(host: "h")))
    XCTAssertEqual(store.problems.value.compactMap(\.key), [])
  }

  func testAComboPicksAnItemByItsID() throws {
    let (store, window) = try open(two) {
      Group {
        feeds
        ComboRow("First", \.first, choices: { [nil] + $0.feeds.map(\.id) }) { id, config in
          guard let id else { return "None" }
          return config.feeds.first { $0.id == id }?.name ?? "Missing"
        }
      }
    }
    gtk_combo_box_set_active(try window.control("First").cast(), 2)
    XCTAssertEqual(store.config.value.first, store.config.value.feeds[1].id)
    XCTAssert(store.isSet(\.first))
    store.config.feeds <~ []
    wait { (try? String(taking: gtk_combo_box_text_get_active_text(window.control("First").cast()))) == "Missing" }
  }

  func testASecretInACaseOfAnotherVersionIsNotShown() throws {
    let (_, window) = try open("route.later.password = \"hunter2\"\n") {
      Group { ComboRow("Route", \.route, cases: [.direct, .manual(Proxy())]) { _ in "" } }
    }
    let texts = window.shownTexts.joined()
    XCTAssert(texts.contains("later") && !texts.contains("hunter2"))
  }

  func testAFloatAPathATimeAndAListOfNumbers() throws {
    let (store, window) = try open("ports = [80, 0]\n") {
      Group {
        NumberRow("Scale", \.scale, in: 0.1...2, step: 0.1)
        PathRow("Folder", \.folder, choosesFolder: true)
        TimeRow("Start", \.start)
        ListRow("Ports", \.ports, in: 1...65535).inline()
      }
    }
    XCTAssertEqual(store.problems.value.compactMap(\.key), ["ports[1]"])
    try retype("Scale", "0.1\n", in: window)
    try retype("Folder", "/a b/#c\n", in: window)
    try retype("Start", "25:00", in: window)
    XCTAssert(window.shownTexts.contains("Enter a time of day such as 07:30 or 22:00"))
    try retype("Start", "9:05 pm\n", in: window)
    click(try window.control("Add to Ports"))
    press("ctrl+a")
    type("443\n")
    try store.flush()
    XCTAssertEqual(read(), "ports = [80, 0, 443]\nscale = 0.1\nfolder = \"file:///a%20b/%23c\"\nstart = \"21:05\"\n")
    XCTAssertEqual(store.config.value.folder.path, "/a b/#c")
  }
}
