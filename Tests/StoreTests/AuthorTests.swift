import KnobsStore
import TestSupport

/// What an app's code relies on besides the form.
final class AuthorTests: MainLoopCase {
  func testTheConfigIsSavedAfterItsStoreIsLetGo() {
    let config = openStore().config
    config.a <~ 5
    wait { read() == "a = 5\n" }
  }

  func testANewFileWithAPasswordIsPrivate() throws {
    let store = ConfigStore(defaults: One(v: ""), file: path("config.toml")) {
      Page("") { Group { PasswordRow("Password", \.v) } }
    }
    try store.edit { $0 = "secret" }
    let mode = try FileManager.default.attributesOfItem(atPath: path("config.toml"))[.posixPermissions]
    XCTAssertEqual(mode as? Int, 0o600)
  }

  func testAFileBecomesPrivateWhenAPasswordIsSavedInIt() throws {
    chmod(try write("a = 1\n"), 0o644)
    let store = ConfigStore(defaults: Sample(), file: path("config.toml")) {
      Page("") { Group { PasswordRow("Password", \.server.host) } }
    }
    func mode(after change: () -> Void) throws -> Int? {
      change()
      try store.flush()
      return try FileManager.default.attributesOfItem(atPath: path("config.toml"))[.posixPermissions] as? Int
    }
    XCTAssertEqual(try mode { store.config.a <~ 2 }, 0o644)
    XCTAssertEqual(try mode { store.config.server.host <~ "secret" }, 0o600)
  }

  func testAStoreInMemoryValidatesResetsAndUndoes() throws {
    let store = ConfigStore(inMemory: Sample(a: 3)) { Page("") { Group { NumberRow("", \.a, in: 1...9) } } }
    store.config.a <~ 5
    store.config.a <~ 10
    XCTAssertThrowsError(try store.flush())
    store.reset(\.a)
    XCTAssertEqual(store.config.value.a, 3)
    store.core.undo()
    try store.flush()
    XCTAssertEqual(store.config.value.a, 5)
    XCTAssertEqual(ConfigStore(inMemory: Sample()).config.value, Sample())
  }

  func testEachWayToReadAStoreIsTracked() {
    let store = ConfigStore(inMemory: Sample()) { Page("") { Group { NumberRow("", \.a, in: 0...9) } } }
    let reads: [() -> Any] = [
      { store.config.a.value }, { store.snapshot }, { store.isSet(\.a) }, { store.problems.value },
      { store.config.b.value },
    ]
    let fired = Observable([Int]())
    for (number, read) in reads.enumerated() {
      _ = withObservationTracking(read) { MainActor.assumeIsolated { fired.value.append(number) } }
    }
    store.config.a <~ 1
    XCTAssertEqual(fired.value.sorted(), [0, 1, 2])
    store.config.a <~ 10
    XCTAssertEqual(fired.value.last, 3)
  }

  func testUndoPassesOverWhatWasDoneWithoutIt() throws {
    let store = openStore()
    store.config.a <~ 1
    store.withoutUndo { store.config.b <~ 900 }
    _ = store.core.undo()
    try store.flush()
    XCTAssertEqual(read(), "b = 900\n")
    XCTAssertFalse(store.core.state.value.canUndo)
  }

  func testAnotherThreadReadsTheSnapshot() {
    let (store, seen) = (openStore(), Observable(0))
    store.config.a <~ 7
    Task.detached { await seen <~ store.snapshot.a }
    XCTAssert(MainLoop.run(until: { seen.value == 7 }))
    XCTAssertFalse(MainLoop.run(until: { false }, timeout: .milliseconds(20)))
  }

  func testAnErrorTellsItsKindAndKey() throws {
    try write("[server]\nport = 0\n")
    XCTAssertEqual(openStore().problems.value.map { "\($0.kind) \($0.key ?? "-")" }, ["invalid server.port"])
    try write("[server\n", to: "other.toml")
    XCTAssertEqual(openStore("other.toml").problems.value.map { "\($0.kind) \($0.key ?? "-")" }, ["unreadable -"])
  }
}
