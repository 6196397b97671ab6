import KnobsStore
import TestSupport

/// What an app has, whatever its file holds.
final class LaunchTests: MainLoopCase {
  func testAFileThatIsBrokenAtLaunchGivesItsLastGoodValuesAndIsNotOverwritten() throws {
    try open("v = [1]\n", as: [Int]()).edit { $0.append(2) }
    let store = try open("v = [1, 2, 3\n", as: [Int]())
    XCTAssertEqual(store.config.value.v, [1, 2])
    XCTAssertEqual(store.problems.value.map(\.kind), [.unreadable])
    XCTAssertThrowsError(try store.edit { $0.insert(0, at: 0) })
    XCTAssertEqual(read(), "v = [1, 2, 3\n")
    try write("v = [1, 2, 3]\n")
    wait { read() == "v = [0, 1, 2, 3]\n" }
  }

  func testTheCopyOfAFileIsPrivateAndGoesWithIt() throws {
    let store = try open("v = \"hunter2\"\n", as: "")
    let copy = StateFolder.path + "/last-good/" + store.core.backend.identity.digest
    wait { FileManager.default.fileExists(atPath: copy) }
    XCTAssertEqual(try FileManager.default.attributesOfItem(atPath: copy)[.posixPermissions] as? Int, 0o600)
    unlink(path("config.toml"))
    wait { !FileManager.default.fileExists(atPath: copy) }
  }

  func testABrokenSystemFileKeepsItsLastGoodValues() throws {
    for text in ["v = 2\n", "v = \n"] {
      let store = ConfigStore(
        defaults: One(v: 1), file: path("config.toml"), systemFiles: [try write(text, to: "system.toml")])
      XCTAssertEqual(store.config.value.v, 2)
    }
  }

  func testARowForAnItemThatTheFileLacksIsLeftOut() throws {
    struct Config: Codable, Equatable {
      var tags = ["a", "b"]
      var peer: Sample.Peer? = Sample.Peer()
      var first: String {
        get { tags.first ?? "" }
        set { tags = [newValue] + tags.dropFirst() }
      }
    }
    let store = ConfigStore(defaults: Config(), file: try write("tags = []\npeer = \"@null\"\n")) {
      Page("") {
        Group {
          TextRow("First", \.tags[0]) { if $0.isEmpty { throw InvalidValue("") } }
          TextRow("Second", \.tags[1])
          TextRow("Computed", \.first)
          // swift-format-ignore: NeverForceUnwrap
          TextRow("Peer", \.peer!.name)
        }
      }
    }
    func rows() -> [String] { store.core.form.settings.map(\.title) }
    XCTAssertEqual(store.config.value, Config(tags: [], peer: nil))
    XCTAssertEqual(rows(), ["Computed"])
    store.config.tags <~ ["x"]
    XCTAssertEqual(rows(), ["First", "Computed"])
    let value = store.core.form.settings[0].value
    value.observe(on: self) { _, _ in }
    store.config <~ Config(tags: [])
    XCTAssertEqual(rows(), ["Computed", "Peer"])
    XCTAssertEqual(store.problems.value, [])
  }

  private struct Tab: Codable, Equatable, Identifiable, HasDefaults {
    var id = UUID()
    var name = ""
    var size = 0
    var isOpen = false

    enum CodingKeys: CodingKey { case name, size }
  }

  private struct Session: Codable, Equatable {
    var port = 1
    var tabs: [Tab] = []
    var token = ""
    var address = ":1"

    enum CodingKeys: CodingKey { case port, tabs }

    init(token: String) { self.token = token }

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      (port, tabs) = try (fields.decode(Int.self, forKey: .port), fields.decode([Tab].self, forKey: .tabs))
      address = ":\(port)"
    }
  }

  func testFieldsThatAreNotCodedOutlastAnOutsideEditUnlessTheyAreDerived() throws {
    let store = ConfigStore(defaults: Session(token: "t"), file: try write("[[tabs]]\nname = \"a\"\n"))
    store.config.tabs[0].isOpen <~ true
    let tab = store.config.value.tabs[0]
    try write("port = 2\n[[tabs]]\nname = \"b\"\n[[tabs]]\nname = \"a\"\nsize = 3\n")
    wait { store.config.value.port == 2 }
    XCTAssertEqual([store.config.value.token, store.config.value.address], ["t", ":2"])
    XCTAssertEqual(store.config.value.tabs.map(\.isOpen), [false, true])
    XCTAssertEqual(store.config.value.tabs[1], Tab(id: tab.id, name: "a", size: 3, isOpen: true))
  }
}
