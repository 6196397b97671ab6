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
    try write("[server\n")
    XCTAssertEqual(openStore().problems.value.map { "\($0.kind) \($0.key ?? "-")" }, ["unreadable -"])
  }
}
