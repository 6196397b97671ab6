import KnobsDocument
import KnobsStore
import TestSupport

final class SavingTests: MainLoopCase {
  func testFirstChangeMakesTheFolderAndAFileWithOneValue() throws {
    let store = openStore("new/deep/config.toml")
    try store.flush()
    XCTAssertFalse(FileManager.default.fileExists(atPath: path("new")), "opening and closing writes nothing")
    store.config.server.port <~ 8080
    wait(for: "the automatic save") { read("new/deep/config.toml") == "[server]\nport = 8080\n" }
    XCTAssertEqual(try FileManager.default.contentsOfDirectory(atPath: path("new/deep")), ["config.toml"])
  }

  func testChangeThatEndsWhereItBeganWritesNothing() throws {
    try write("a = 0x01\n")
    let (store, before) = (openStore(), inode())
    store.config.a <~ 2
    store.config.a <~ 1
    try store.flush()
    XCTAssertEqual(inode(), before)
  }

  func testLinksStayAndTheirTargetChangesAndIsWatched() throws {
    try write("a = 1\n", to: "real/file.toml")
    let links = [
      ("absolute", path("real/file.toml")), ("relative", "real/../real/file.toml"), ("chained", "relative"),
      ("dangling", "missing/file.toml"),
    ]
    for (name, destination) in links {
      symlink(destination, path(name))
      let target = name == "dangling" ? destination : "real/file.toml"
      let store = openStore(name)
      store.config.a <~ 2
      try store.flush()
      XCTAssertEqual(read(target), "a = 2\n", name)
      XCTAssertEqual(try FileManager.default.destinationOfSymbolicLink(atPath: path(name)), destination)
      try write("a = 1\n", to: target)
      wait(for: name) { store.config.value.a == 1 }
    }
  }

  func testWatchingFollowsALinkThatIsPointedElsewhere() throws {
    try write("a = 1\n", to: "one/config.toml")
    try write("a = 2\n", to: "two/config.toml")
    symlink("one", path("current"))
    let store = openStore("current/config.toml")
    run(["ln", "-sfn", "two", "current"])
    wait { store.config.value.a == 2 }
  }

  func testModeAndHardLinksAreKept() throws {
    chmod(try write("a = 1\n"), 0o640)
    let store = openStore()
    store.config.a <~ 2
    try store.flush()
    link(path("config.toml"), path("twin"))
    store.config.a <~ 3
    try store.flush()
    XCTAssertEqual(
      try FileManager.default.attributesOfItem(atPath: path("config.toml"))[.posixPermissions] as? Int, 0o640)
    XCTAssertEqual(read("twin"), "a = 3\n")
  }

  func testReadOnlyFileIsNotReplacedAndTheEditIsKept() throws {
    chmod(try write("a = 1\n"), 0o444)
    let store = openStore()
    store.config.a <~ 2
    XCTAssertThrowsError(try store.flush()) { XCTAssert("\($0)".contains("read-only")) }
    XCTAssertEqual(read(), "a = 1\n")
    chmod(path("config.toml"), 0o644)
    wait { read() == "a = 2\n" }
  }

  func testUnknownKeysStayAlsoInsideListItems() throws {
    try write("future = true\n[[peers]]\nname = 'a'\nextra = 1\n")
    let store = openStore()
    store.config.peers <~ [.init(name: "b")]
    try store.flush()
    XCTAssertEqual(read(), "future = true\n[[peers]]\nname = 'b'\nextra = 1\n")
  }

  func testDictionaryIsWrittenWholeAndNilRemovesItsKey() throws {
    try write("note = 'n'\n")
    let store = openStore()
    store.config.limits["x"] <~ 5
    store.config.note <~ nil
    try store.flush()
    XCTAssertEqual(openStore().config.value, Sample(limits: ["x": 5, "y": 2]))
    store.config.limits <~ [:]
    try store.flush()
    XCTAssertEqual(openStore().config.value.limits, [:])
  }

  func testResetRemovesAKeyWithOrWithoutARow() throws {
    try write("a = 0\nb = 1\n[server]\nport = 443\n")
    let store = openStore()
    XCTAssertTrue(store.isSet(\.a))
    store.reset(\.a)
    store.reset(\.server.port)
    try store.flush()
    XCTAssertEqual(read(), "b = 1\n[server]\n")
  }

  func testWriteBeyondARowsLimitIsTakenBackAndReported() {
    let store = openStore()
    store.config.server.port <~ 70000
    XCTAssertEqual(store.config.value.server.port, 443)
    XCTAssertThrowsError(try store.flush()) {
      XCTAssert("\($0)".hasSuffix("server.port: Enter a whole number from 1 to 65535"))
    }
    XCTAssertNil(read())
  }

  func testBadValueCostsOneSettingAndKeepsItsText() throws {
    try write("a = 1\n[server]\nport = \"eighty\"\nhost = 'h'\n")
    let store = openStore()
    XCTAssertEqual(store.config.value, Sample(a: 1, server: .init(host: "h")))
    XCTAssertEqual(
      store.problems.value.map(\.description),
      [path("config.toml") + ":3:8: server.port: Enter a whole number from 1 to 65535"])
    store.config.a <~ 2
    try store.flush()
    XCTAssertEqual(read(), "a = 2\n[server]\nport = \"eighty\"\nhost = 'h'\n")
  }

  func testNameOfTheFileTellsItsFormat() throws {
    let files = ["a.json": "{\"a\": 1}", "a.yaml": "a: 1\n", "a.ini": "a = 1\n"]
    for (name, text) in files {
      try write(text, to: name)
      let store = openStore(name)
      XCTAssertEqual(store.config.value.a, 1, name)
      store.config.a <~ 2
      try store.flush()
      XCTAssertEqual(read(name), text.replacing("1", with: "2"))
    }
  }

  func testScalarWhereATableBelongsMakesWayForAnEdit() throws {
    try write("server = 5\n")
    let store = openStore()
    store.config.server.port <~ 1
    try store.flush()
    XCTAssertEqual(read(), "server = {port = 1}\n")
  }

  func testUndoKeepsOnlyTheLatestStepsOfALargeFile() throws {
    let file = try write("a = 0\n# " + String(repeating: "x", count: 4 << 20) + "\n")
    let store = Store(FileBackend(ConfigFile(file)), format: .toml, isLive: false)
    store.saveMode <~ .manually
    let key = ConfigPath([.key("a")])
    for number in 1...12 { try store.apply([.set(key, .integer(number))]) }
    while store.undo() != nil {}
    XCTAssertEqual(store.state.value.values[key], .integer(2))
  }
}
