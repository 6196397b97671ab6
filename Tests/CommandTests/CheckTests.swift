import TestSupport

/// A program's check before a save and before a reload. Tests/Programs has the real programs.
final class CheckTests: MainLoopCase {
  /// Gives `a.ini` a program whose check is a script, which gets the copy as `$0`.
  private func install(check script: String, checking: String = "") throws {
    let profile = "files = ['~/a.ini']\nformat = 'ini'\ncheck = ['sh', '-c', '''\(script)''', '{file}']\n[checking]\n"
    try write(profile + checking, to: ".config/knobs/programs/pot.toml")
    try write("a=1\n", to: "a.ini")
  }

  private func expectRefusal(saying words: String, line: UInt = #line) {
    let refused = knobs("set", "-p", "pot", "a", "bad")
    XCTAssert(refused.status == 1 && refused.errors.contains(words), refused.errors, line: line)
    XCTAssertEqual(read("a.ini"), "a=1\n", line: line)
  }

  func testOnlyANewComplaintStopsASaveAndReadingRunsNoCheck() throws {
    try installKettle()
    try write("heat=1\nspout=lava\n", to: kettleFile)
    _ = [kettle("list"), kettle("get", "heat"), kettle("explain", "heat")]
    XCTAssertNil(read("runs"))
    let refused = kettle("set", "heat", "lava")
    XCTAssert(refused.status == 1 && refused.errors.contains("Kettle refuses this: heat=lava"), refused.errors)
    XCTAssertEqual(read(kettleFile), "heat=1\nspout=lava\n")
    XCTAssertEqual(kettle("unset", "heat").status, 0)
    XCTAssertEqual(kettle("set", "heat", "lava", "--no-check").errors, "")
    XCTAssertEqual(try objects(kettle("check", "--json")).map { $0["line"] as? Int }, [1, 2])
    for copy in read("runs")?.split(separator: "\n") ?? [] {
      XCTAssertFalse(FileManager.default.fileExists(atPath: String(copy)))
    }
  }

  func testACheckThatFailsOnlyOnTheNewTextRefusesWhateverItPrints() throws {
    let failures = [
      "exit 3": "status 3", "echo unforeseen; exit 1": "unforeseen", "kill -SEGV $$": "ended by signal 11",
      "exec sleep 60": "did not end within 5 seconds",
    ]
    for (failure, words) in failures {
      try install(check: #"if grep -q bad "$0"; then \#(failure); fi"#, checking: "complaint = '^error: .*'")
      expectRefusal(saying: words)
    }
  }

  func testACheckThatAlwaysFailsOrIsMissingBlocksNothingAndSaysSo() throws {
    try install(check: "echo no licence; exit 1", checking: "complaint = '^error: .*'")
    let unchecked = knobs("set", "-p", "pot", "a", "2")
    XCTAssert(unchecked.status == 0 && unchecked.errors.hasSuffix("cannot run here: no licence\n"), unchecked.errors)
    try installKettle()
    try FileManager.default.removeItem(atPath: path("bin/kettle"))
    XCTAssertEqual(kettle("set", "spout", "lava").status, 0)
    XCTAssertEqual(read(kettleFile), "spout=lava\n")
  }

  func testADryRunGetsTheVerdictOfASave() throws {
    try write("[core]\n\tbare = false\n", to: ".gitconfig")
    let dry = knobs("set", "-p", "git", "core.bare", "banana", "--dry-run")
    XCTAssertEqual(dry.status, 1)
    XCTAssertEqual(dry.errors, knobs("set", "-p", "git", "core.bare", "banana").errors)
  }

  func testGitSaysWhatATruthValueAndANumberAre() throws {
    for (key, wrong, right) in [
      ("commit.gpgsign", "yess", "yes"), ("pull.rebase", "maybe", "merges"), ("gc.auto", "lots", "2k"),
      ("color.status", "Often", "Auto"),
    ] {
      XCTAssert(knobs("set", "-p", "git", key, wrong).errors.contains("Git refuses this: bad"), key)
      XCTAssertEqual(knobs("set", "-p", "git", key, right).errors, "")
      XCTAssertEqual(run(["git", "config", key]).output, right + "\n")
    }
  }

  func testLinesAreLeftOutWholeAndTheCommandsSayWhich() throws {
    try install(check: #"cp "$0" ~/seen"#, checking: "rewrite = [{ old = 'touch' }]")
    try write("a=1\nb=$(touch \\\n  x) y\nc=1\n", to: "a.ini")
    XCTAssertEqual(knobs("set", "-p", "pot", "a", "2").errors, "")
    XCTAssertEqual(read("seen"), "a=2\n\n\nc=1\n")
    XCTAssert(knobs("check", "-p", "pot").output.contains("not checked: lines 2, 3 are left out"))
    XCTAssert(knobs("set", "-p", "pot", "c", "touch").errors.contains("not checked: line 4 is left out"))
  }

  func testASecretOfAnIncludedFileIsHiddenInWhatTheCheckSays() throws {
    for diagnostic in ["^password.*", "^never"] {
      try install(
        check: "cat included$HOME/more; exit 1",
        checking: "rewrite = [{ old = 'include' }]\ninclude = '^(include=)(.*)()'\ncomplaint = '\(diagnostic)'")
      try write("include=more\n", to: "a.ini")
      try write("password=hunter2\n", to: "more")
      let shown = knobs("check", "-p", "pot").output
      XCTAssert(shown.contains("password=••••••") && !shown.contains("hunter2"), shown)
    }
  }

  func testAnotherFolderIsUsedIfTheTemporaryOneIsUnusable() throws {
    try installKettle()
    let refused = run(
      [product("knobs-cli"), "set", "-p", "kettle", "spout", "lava"], environment: ["TMPDIR": path("missing")])
    XCTAssert(refused.errors.contains("Kettle refuses this: spout=lava"), refused.errors)
  }

  func testEndlessComplaintsAreCutShort() throws {
    try install(check: #"grep -q bad "$0" || exit 0; exec bash -c 'printf "error: %s\n" {1..300000}; exit 1'"#)
    expectRefusal(saying: "error: 1")
    knobs("set", "-p", "pot", "a", "bad", "--no-check")
    XCTAssertEqual(try objects(knobs("check", "-p", "pot", "--json")).count, 20)
  }

  func testTheCopyGoesWithAllThatTheCheckHasMade() throws {
    try install(check: #"echo "$PWD" >~/folder; mkdir -p a/b; cp "$0" a/b; ln -s ~ home; chmod 0 a/b a"#)
    XCTAssertEqual(knobs("set", "-p", "pot", "a", "2").errors, "")
    XCTAssertFalse(FileManager.default.fileExists(atPath: String(try XCTUnwrap(read("folder")).dropLast())))
    XCTAssertEqual(read("a.ini"), "a=2\n", "a link is not followed")
  }

  func testTheCopyGoesIfKnobsIsInterrupted() throws {
    try installKettle()
    let stalled = start([product("knobs-cli"), "set", "-p", "kettle", "spout", "stall"])
    wait { read("runs")?.hasSuffix("\n") == true }
    stalled.signal(SIGTERM)
    wait { !stalled.isRunning }
    XCTAssertEqual(stalled.status, 128 + SIGTERM)
    XCTAssertFalse(FileManager.default.fileExists(atPath: try XCTUnwrap(read("runs")).folder))
    XCTAssertNil(read(kettleFile))
  }

  func testADaemonOfACheckEndsWithIt() throws {
    let daemon = #"(setsid sh -c 'sleep 60 & echo $! >~/daemon; wait' &)"#
    try install(check: #"if grep -q bad "$0"; then \#(daemon); exec sleep 60; fi"#)
    expectRefusal(saying: "did not end within 5 seconds")
    let id = try XCTUnwrap(read("daemon").flatMap { Int($0.dropLast()) })
    wait { run(["grep", "-q", "^State:.[RST]", "/proc/\(id)/status"]).status != 0 }
  }

  func testARestoringIsCheckedLikeAnEdit() throws {
    try installKettle()
    try write("spout=lava\n", to: kettleFile)
    kettle("set", "spout", "thin")
    XCTAssert(kettle("restore", "1").errors.contains("Kettle refuses this: spout=lava"))
    XCTAssertEqual(read(kettleFile), "spout=thin\n")
    kettle("restore", "1", "--no-check")
    XCTAssertEqual(read(kettleFile), "spout=lava\n")
  }

  func testNothingIsReloadedBeforeItsFilePasses() throws {
    try installKettle(adding: "reload = { command = ['touch', '\(path("reloaded"))'] }")
    try write("spout=lava\n", to: kettleFile)
    XCTAssert(kettle("reload").errors.contains("its files do not pass: spout=lava"))
    XCTAssertNil(read("reloaded"))
    XCTAssertEqual(kettle("reload", "--no-check").errors, "")
    XCTAssertEqual(read("reloaded"), "")
  }

  func testReloadSignalsOnlyAProcessOfThatNameWhichHandlesTheSignal() throws {
    let name = "kettle\(getpid())"
    try installKettle(adding: "reload = { signal = 'USR1', process = '\(name)' }")
    XCTAssert(kettle("reload").errors.contains("Kettle is not running"))
    run(["cp", "/bin/sh", name])
    let loop = "echo up; while :; do sleep 0.05; done"
    let listener = start(["./" + name, "-c", "trap 'echo told' USR1; " + loop])
    let deaf = start(["./" + name, "-c", loop])
    let unknown = start(["sh", "-c", "trap 'echo told' USR1; " + loop])
    wait { [listener, deaf, unknown].allSatisfy { $0.output == "up\n" } }
    _ = kettle("set", "heat", "1")
    XCTAssertEqual(listener.output, "up\n")
    XCTAssertEqual(kettle("reload").status, 0)
    wait { listener.output == "up\ntold\n" }
    XCTAssert(deaf.isRunning && unknown.output == "up\n")
  }
}
