import KnobsStore
import TestSupport

/// The files in Fixtures/2/store, which `ConfigStore` wrote in the release before nil had a spelling.
final class ReleasedFileTests: MainLoopCase {
  private enum Mode: String, Codable { case fast, careful }

  private enum Route: Codable, Equatable {
    case direct
    case manual(host: String, port: Int)
  }

  private struct Login: Codable, Equatable {
    var user = ""
    var port = 1080
  }

  private struct Account: Codable, Equatable, Identifiable {
    var id = UUID()
    var name = "New"
    var days: Int? = 30
    var mode = Mode.fast
    var tags: [String] = []
  }

  private struct View: Codable, Equatable {
    var width = 600
    var scale: Float = 1
    var title: String?
  }

  private struct Nested: Codable, Equatable {
    var view = View()
    var accounts: [Account] = []
    var login: Login?
    var route = Route.direct
    var logins: [String: Login] = [:]
    var modes: Set<Mode> = []
    var idle = Duration.zero
    var since: Date?
    var home: URL?
  }

  private struct Flat: Codable, Equatable {
    var mode = Mode.fast
    var isOn = false
    var tags = ["a"]
    var note: String?
    var view = View()
  }

  private func fixture(_ name: String) throws -> String {
    try write(projectText("Tests/Fixtures/2/store/" + name), to: name)
  }

  func testNestedValuesOpenWholeAndCanBeEdited() throws {
    let ids = try ["1", "2"].map { try XCTUnwrap(UUID(uuidString: "00000000-0000-4000-8000-00000000000" + $0)) }
    for name in ["nested.toml", "nested.json", "nested.yaml"] {
      var expected = Nested(
        view: View(scale: 1.1),
        accounts: [
          Account(id: ids[0], name: "Work", days: nil, mode: .careful, tags: ["x"]), Account(id: ids[1], name: "null"),
        ],
        login: Login(user: "u"), route: .manual(host: "h", port: 8), logins: ["a.b": Login(user: "v", port: 1)],
        modes: [.fast, .careful], idle: .seconds(5400), since: Date(timeIntervalSince1970: 296_638_320),
        home: URL(string: "https://a.example/"))
      let file = try fixture(name)
      func open() -> ConfigStore<Nested> {
        ConfigStore(defaults: Nested(), file: file) {
          Page("") { Group { ItemsRow("", \.accounts, new: Account(), title: \.name) {} } }
        }
      }
      let store = open()
      XCTAssertEqual(store.config.value, expected, name)
      XCTAssertEqual(store.problems.value.compactMap(\.key), [], name)
      (expected.accounts[1].days, expected.login, expected.route) = (nil, nil, .direct)
      store.config <~ expected
      try store.flush()
      XCTAssertEqual(open().config.value, expected, name)
    }
  }

  func testAnINIFileOpensWhole() throws {
    let store = ConfigStore(defaults: Flat(), file: try fixture("flat.ini"))
    XCTAssertEqual(
      store.config.value,
      Flat(mode: .careful, isOn: true, tags: ["b", "c"], note: "null", view: View(width: 900, title: "")))
    XCTAssertEqual(store.problems.value, [])
  }
}
