import KnobsStore
import TestSupport

/// Nil is a value like any other.
final class NilTests: MainLoopCase {
  private struct Proxy: Codable, Equatable, HasDefaults {
    var host = ""
    var port = 1080
    var user: String?
  }

  private struct Mail: Codable, Equatable {
    var days: Int? = 30
    var proxy: Proxy?
  }

  func testNilOverADefaultIsSavedInEachFormat() throws {
    let expected = [
      "a.toml": "days = \"@null\"\n", "a.json": "{\n  \"days\": null\n}\n", "a.yaml": "days: null\n",
      "a.ini": "days=@null\n",
      ".env": "days=@null\n",
    ]
    for (name, text) in expected {
      let store = ConfigStore(defaults: Mail(), file: path(name))
      store.config.days <~ nil
      try store.flush()
      XCTAssertEqual(read(name), text)
      XCTAssertNil(store.config.value.days, name)
      XCTAssertEqual(ConfigStore(defaults: Mail(), file: path(name)).config.value, Mail(days: nil), name)
      store.reset(\.days)
      XCTAssertEqual(store.config.value.days, 30, name)
    }
  }

  func testNilKeepsItsLineAndItsComment() throws {
    let store = ConfigStore(defaults: Mail(), file: try write("days = 7 # mine\nlater = 1\n"))
    store.config.days <~ nil
    try store.flush()
    XCTAssertEqual(read(), "days = \"@null\" # mine\nlater = 1\n")
  }

  func testNilAndAProxyOfOnesOwnBeatTheSystems() throws {
    try write("[proxy]\nhost = \"corp\"\nport = 8\nuser = \"corp\"\n", to: "system.toml")
    func open() -> ConfigStore<Mail> {
      ConfigStore(defaults: Mail(), file: path("config.toml"), systemFiles: [path("system.toml")])
    }
    for proxy in [
      Proxy(host: "own", port: 8), nil, Proxy(host: "corp", port: 8), Proxy(host: "corp", port: 8, user: "me"),
    ] {
      let store = open()
      store.config.proxy <~ proxy
      try store.flush()
      XCTAssertEqual([store.config.value.proxy, open().config.value.proxy], [proxy, proxy])
      XCTAssertEqual(ConfigStore(defaults: Mail(), file: path("config.toml")).config.value.proxy, proxy)
    }
  }

  func testNilInsideCollectionsReadsBack() throws {
    struct Item: Codable, Equatable, HasDefaults { var days: Int? = 30 }
    for name in ["a.toml", "a.json", "a.yaml"] {
      func check<Value: Codable & Equatable>(_ value: Value, from empty: Value) throws {
        try open("", as: empty, named: name).edit { $0 = value }
        XCTAssertEqual(try open(nil, as: empty, named: name).config.value.v, value, name)
      }
      try check([1, nil], from: [Int?]())
      try check(["a": nil, "b": 1], from: [String: Int?]())
      try check([Item(days: nil), Item()], from: [])
      try check(Item(days: nil), from: Item?.none)
    }
  }

  func testAValueThatWouldReadBackAsAnotherIsRefused() throws {
    let store = try open("v = \"a\"\n", as: String?.none)
    XCTAssertThrowsError(try store.edit { $0 = "@null" }) { XCTAssert("\($0)".contains("read back as another")) }
    XCTAssertEqual([store.config.value.v, read()], ["a", "v = \"a\"\n"])
    try open("", as: "").edit { $0 = "@null" }
    XCTAssertEqual(try open(nil, as: "").config.value.v, "@null")
  }
}
