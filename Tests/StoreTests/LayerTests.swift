import KnobsStore
import TestSupport

/// Former keys and system files stand in for what the user's file does not have.
final class LayerTests: MainLoopCase {
  private func renamedStore(_ text: String, former: String) throws -> ConfigStore<Sample> {
    ConfigStore(defaults: Sample(), file: try write(text)) {
      Page("") { Group { NumberRow("Port", \.server.port).formerly(former) } }
    }
  }

  func testAFormerKeyIsReadAndRenamedInPlaceWhenItsSettingIsSaved() throws {
    let text = "[server]\n# Where it listens\nlisten = 80 # plain\nhost = \"h\"\n"
    let store = try renamedStore(text, former: "listen")
    XCTAssertEqual(store.config.value.server.port, 80)
    XCTAssert(store.isSet(\.server.port))
    store.config.server.host <~ "i"
    try store.flush()
    XCTAssertEqual(read(), text.replacing("\"h\"", with: "\"i\""))
    store.config.server.port <~ 81
    try store.flush()
    XCTAssertEqual(read(), "[server]\n# Where it listens\nport = 81 # plain\nhost = \"i\"\n")
  }

  func testThePresentKeyWinsAndResetTakesBoth() throws {
    let store = try renamedStore("[server]\nlisten = 80\nport = 81\nhost = \"h\"\n", former: "listen")
    XCTAssertEqual(store.config.value.server.port, 81)
    store.reset(\.server.port)
    try store.flush()
    XCTAssertEqual(store.config.value.server.port, 443)
    XCTAssertEqual(read(), "[server]\nhost = \"h\"\n")
  }

  func testAFormerKeyCanLieInAnotherTable() throws {
    let store = try renamedStore("[net]\nport = 80\nother = 1\n", former: "net.port")
    XCTAssertEqual(store.config.value.server.port, 80)
    store.config.server.port <~ 81
    try store.flush()
    XCTAssertEqual(try independentValue(), #"{"net":{"other":1},"server":{"port":81}}"#)
  }

  private func layeredStore() -> ConfigStore<Sample> {
    ConfigStore(defaults: Sample(), file: path("config.toml"), systemFiles: [path("first.toml"), path("second.json")])
  }

  func testTheFirstSystemFileWinsAndResetReturnsToIt() throws {
    try write("a = 1\n", to: "first.toml")
    try write("{\"a\": 2, \"b\": 2}", to: "second.json")
    try write("a = 3\n")
    let store = layeredStore()
    XCTAssertEqual([store.config.value.a, store.config.value.b], [3, 2])
    XCTAssertFalse(store.isSet(\.b))
    store.reset(\.a)
    store.config.b <~ 0
    try store.flush()
    XCTAssertEqual([store.config.value.a, store.config.value.b], [1, 0])
    XCTAssertEqual([read(), read("first.toml")], ["b = 0\n", "a = 1\n"])
  }

  func testSystemFilesAreFollowedAndABadOneIsNamed() throws {
    let store = layeredStore()
    try write("a = 1\nb = \"x\"\n", to: "first.toml")
    wait { store.config.value.a == 1 }
    XCTAssert(store.problems.value.description.contains("first.toml:2"), store.problems.value.description)
    try FileManager.default.removeItem(atPath: path("first.toml"))
    wait { store.config.value.a == 0 }
    XCTAssertEqual(store.problems.value, [])
    try store.flush()
    XCTAssertNil(read())
  }
}
