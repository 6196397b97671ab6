import TestSupport

final class TimelineTests: MainLoopCase {
  private func changes(_ options: String...) throws -> [String] {
    try objects(run([product("knobs-cli"), "log", "--all", "--json"] + options)).map {
      "\($0["program"] as? String ?? ($0["file"] as? String ?? "").fileName) \($0["keys"] as? [String] ?? [])"
    }
  }

  func testTheLogOfAllHasEachChangeOnceAndTheLatestFirst() throws {
    try write("a = 1\n", to: "a.toml")
    knobs("set", "-p", "git", "user.name", "A")
    knobs("set", "-f", "a.toml", "a", "2")
    knobs("set", "-p", "git", "pull.rebase", "true")
    let all = [#"git ["pull.rebase"]"#, #"a.toml ["a"]"#, #"git ["user.name"]"#]
    XCTAssertEqual(try changes(), all)
    XCTAssertEqual(try changes("-n", "2"), Array(all.prefix(2)))
    XCTAssertEqual(try changes("--since", "2020-01-01"), all)
    XCTAssertEqual(try changes("--since", "2999-01-01 12:00"), [])
    XCTAssertEqual(knobs("log", "--all", "--since", "2020-02-30").status, 2)
  }

  func testWhatOnlyTheNamedSchemaMarksStaysHidden() throws {
    try write("word = 'a'\n", to: "a.toml")
    try write(#"{"properties": {"word": {"type": "string", "writeOnly": true}}}"#, to: "marks.json")
    knobs("set", "-f", "a.toml", "--schema", "marks.json", "word", "hunter2")
    let shown = knobs("log", "--all").output
    XCTAssert(shown.contains("+word = ") && !shown.contains("hunter2"), shown)
  }

  func testWatchingAllTellsWhichKeyAnotherProgramHasChanged() throws {
    try write("[a]\nb=0\n", to: ".config/kettle/kettle.ini")
    let watcher = start([product("knobs-cli"), "watch", "--all"])
    var count = 0
    // Nothing tells when it has begun to watch.
    wait {
      count += 1
      run(["git", "config", "--global", "gc.auto", "\(count)"])
      return watcher.output.contains("git  gc.auto = ")
    }
    try write("[a]\nb=1\npassword=hunter2hunter2\n", to: ".config/kettle/kettle.ini")
    wait { watcher.output.contains("kettle.ini  a.password = ") }
    XCTAssert(watcher.output.contains(#"kettle.ini  a.b = "1""#), watcher.output)
    XCTAssertFalse(watcher.output.contains("hunter2"))
  }
}
