import KnobsStore
import TestSupport

final class OutsideChangeTests: MainLoopCase {
  func testChangesToDifferentKeysAreBothKept() throws {
    try write("a = 1\nb = 1\n")
    let store = openStore()
    store.config.b <~ 2
    try write("# new\na = 2\nb = 1\n")
    try store.flush()
    XCTAssertEqual(read(), "# new\na = 2\nb = 2\n")
    XCTAssertEqual(store.config.value, Sample(a: 2, b: 2))
  }

  func testChangesToOneKeyWaitForTheUsersChoice() throws {
    try write("a = 1\n")
    let store = openStore()
    store.config.a <~ 2
    try write("a = 3\n")
    XCTAssertThrowsError(try store.flush())
    XCTAssertEqual(read(), "a = 3\n")
    store.core.resolve(try XCTUnwrap(store.core.state.value.conflicts.first), keepingMine: true)
    try store.flush()
    XCTAssertEqual(read(), "a = 2\n")
  }

  func testEveryWayOfSavingIsFollowedWithNoStateBetween() throws {
    try write("a = 1\nb = 1\n")
    let store = openStore()
    var seen: [[Int]] = []
    store.config.subscribe(self) { _, new, _ in seen.append([new.a, new.b]) }
    let editors = [
      "printf 'a = 2\\nb = 2\\n' > new; mv new config.toml",
      "{ echo 'a = 3'; sleep 0.3; echo 'b = 3'; } > config.toml",
      "rm config.toml; sleep 0.1; printf 'a = 4\\nb = 4\\n' > config.toml",
    ]
    for (index, editor) in editors.enumerated() {
      run(["sh", "-c", editor])
      wait { store.config.value.b == index + 2 }
    }
    XCTAssertEqual(seen, [[2, 2], [3, 3], [4, 4]])
  }

  func testFileIsFollowedAfterAFolderAboveItWasMovedAway() throws {
    try write("a = 1\n", to: "p/app/a.toml")
    let store = openStore("p/app/a.toml")
    rename(path("p"), path("q"))
    wait { store.config.value.a == 0 }
    for number in 2...3 {
      try write("a = \(number)\n", to: "p/app/a.toml")
      wait { store.config.value.a == number }
    }
  }

  func testSaveWaitsForAnEditorThatIsHalfDone() throws {
    try write("a = 1\nb = 1\n")
    let store = openStore()
    store.config.note <~ "n"
    _ = start(["sh", "-c", "{ echo 'a = 2'; sleep 1; echo 'b = 2'; } > config.toml"])
    wait { read() == "a = 2\n" }
    try store.flush()
    XCTAssertEqual(read(), "a = 2\nb = 2\nnote = \"n\"\n")
  }

  func testFileThatAppearsInAMissingFolderIsLoadedAndOneThatGoesIsUnloaded() throws {
    let store = openStore("x/y/config.toml")
    try write("a = 1\n", to: "x/y/config.toml")
    wait { store.config.value.a == 1 }
    try FileManager.default.removeItem(atPath: path("x"))
    wait { store.config.value.a == 0 }
  }

  func testBrokenFileIsNeverOverwrittenAndEditsWaitForItsRepair() throws {
    try write("a = 1\n")
    let store = openStore()
    try write("a = 1\nb = \n")
    wait { !store.problems.value.isEmpty }
    XCTAssertEqual(store.config.value.a, 1)
    store.config.a <~ 2
    XCTAssertThrowsError(try store.flush()) {
      XCTAssert("\($0)".hasSuffix(":2:5: expected a value, but the line ends here"))
    }
    XCTAssertEqual(read(), "a = 1\nb = \n")
    try write("a = 1\nb = 5\n")
    wait { read() == "a = 2\nb = 5\n" }
    XCTAssertEqual(store.problems.value, [])
  }
}
