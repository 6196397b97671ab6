import TestSupport

/// No command loses a text, another program's write, or a file's privacy.
final class LossTests: MainLoopCase {
  private func versionFile(_ number: Int) -> String {
    String(run(["find", ".state", "-name", "\(number).version"]).output.dropLast())
  }

  func testNoTextIsReplacedWhileTheHistoryCannotTakeIt() throws {
    try write("a = 1\n", to: "a.toml")
    knobs("set", "-f", "a.toml", "a", "2")
    let onlyCopy = "a = 3\n" + String(repeating: "# only here\n", count: 200)
    try write(onlyCopy, to: "a.toml")
    for words in [["restore", "1"], ["set", "a", "4"], ["unset", "a"]] {
      let command = [product("knobs-cli")] + words + ["-f", "a.toml"]
      let full = run(["prlimit", "--fsize=\(onlyCopy.utf8.count + 10)"] + command)
      let blocked = words[0] == "restore" ? full : run(command, environment: ["XDG_STATE_HOME": path("a.toml")])
      for refused in [full, blocked] {
        XCTAssert(refused.status == 1 && refused.errors.contains("the present text cannot be kept"), refused.errors)
      }
      XCTAssertEqual(read("a.toml"), onlyCopy)
    }
  }

  func testAPrivateVersionComesBackPrivate() throws {
    chmod(try write("word = 'hunter2'\n", to: "a.toml"), 0o600)
    knobs("unset", "-f", "a.toml", "word")
    chmod(path("a.toml"), 0o644)
    knobs("restore", "1", "-f", "a.toml")
    XCTAssertEqual([read("a.toml"), mode(of: "a.toml")], ["word = 'hunter2'\n", "600"])
  }

  func testADeletedFileComesBackWithItsMode() throws {
    chmod(try write("a = 1\n", to: "a.toml"), 0o750)
    knobs("set", "-f", "a.toml", "a", "2")
    unlink(path("a.toml"))
    knobs("restore", "2", "-f", "a.toml")
    XCTAssertEqual([read("a.toml"), mode(of: "a.toml")], ["a = 2\n", "750"])
  }

  func testNewFilesAndFoldersFollowTheUmaskUnlessTheyHoldASecret() throws {
    shell(#"umask 022; "$0" set -f srv/app/a.toml a 1; "$0" set -f own/.env DB_PASSWORD x; "$0" set -p ssh Port 2"#)
    XCTAssertEqual(["srv", "srv/app", "srv/app/a.toml"].map(mode), ["755", "755", "644"])
    XCTAssertEqual(["own", "own/.env", ".ssh", ".ssh/config"].map(mode), ["700", "600", "700", "600"])
  }

  func testTheHistoryCanRemoveAFileThatKnobsHasMade() throws {
    knobs("set", "-f", "a.toml", "a", "1")
    XCTAssertEqual(knobs("restore", "1", "-f", "a.toml").errors, "")
    XCTAssertNil(read("a.toml"))
    knobs("restore", "2", "-f", "a.toml")
    XCTAssertEqual(read("a.toml"), "a = 1\n")
  }

  func testADamagedVersionIsNotRestored() throws {
    try write("a = 1111\n", to: "a.toml")
    knobs("set", "-f", "a.toml", "a", "2")
    try write(XCTUnwrap(read(versionFile(1))).replacing("a = 1111", with: "a = 1911"), to: versionFile(1))
    XCTAssert(knobs("restore", "1", "-f", "a.toml").errors.contains("damaged"))
    XCTAssertEqual(read("a.toml"), "a = 2\n")
  }

  func testASaveWaitsForGitsLock() throws {
    try write("[a]\n\tb = 1\n", to: ".gitconfig")
    try write("[a]\n\tb = 2\n", to: ".gitconfig.lock")
    XCTAssert(knobs("set", "-p", "git", "a.c", "3").errors.contains("if none is running, delete"))
    XCTAssertEqual([read(".gitconfig"), read(".gitconfig.lock")], ["[a]\n\tb = 1\n", "[a]\n\tb = 2\n"])
  }

  func testNoWriteOfGitOrOfKnobsIsLostInARace() throws {
    // git gives up at once on a lock, so it is asked again. It stops at last, or on a slow machine Knobs would give up.
    shell(
      """
      for n in {1..20}; do "$0" set -p git --no-check knobs.k$n 1; done & saving=$!
      n=0
      while kill -0 $saving && ((n < 80)); do git config --global git.g$n 1 && ((n++)); sleep 0.01; done 2>/dev/null
      wait
      echo $((n + 20)) >count
      """)
    XCTAssertEqual(
      run(["git", "config", "--global", "--list"]).output.count { $0 == "\n" },
      read("count").flatMap { Int($0.dropLast()) })
    XCTAssertNil(read(".gitconfig.lock"))
  }

  func testASaveWaitsForAProgramThatHasEmptiedTheFile() throws {
    try write("old = 1\n", to: "a.toml")
    let script = """
      { until [ -e go ]; do sleep 0.05; done; echo 'body = 1'; } >a.toml &
      while [ -s a.toml ]; do :; done
      "$0" set -f a.toml a 2 & sleep 1
      touch go; wait
      """
    XCTAssertEqual(shell(script).errors, "")
    XCTAssertEqual(read("a.toml"), "body = 1\na = 2\n")
  }

  func testAnOptionIsNeverTakenForAValue() throws {
    for value in ["-p", "--no-check", "--effective", "--no-chek"] {
      XCTAssertEqual(knobs("set", "-f", "a.toml", "flags", value).status, 2, value)
      XCTAssertNil(read("a.toml"))
    }
    XCTAssertEqual(knobs("set", "-f", "--no-check", "a", "1").status, 2)
    knobs("set", "-f", "a.toml", "flags", "--", "--no-check")
    knobs("set", "-f", "a.toml", "offset", "-1")
    XCTAssertEqual(read("a.toml"), "flags = \"--no-check\"\noffset = -1\n")
  }

  func testAFileIsNotSavedUnderAProgramThatWouldWriteItBack() throws {
    try write("vim_keys = False\n", to: ".config/btop/btop.conf")
    run(["cp", "/bin/sh", "btop"])
    let btop = start(["./btop", "-c", "echo up; while :; do sleep 0.05; done"])
    wait { btop.output == "up\n" }
    XCTAssert(knobs("set", "-p", "btop", "vim_keys", "true").errors.contains("would write its old settings back"))
    try write("vim_keys = False\n", to: "copy.conf")
    XCTAssertEqual(knobs("set", "-p", "btop", "-f", "copy.conf", "vim_keys", "true").errors, "")
    btop.signal(SIGKILL)
    wait { !btop.isRunning }
    knobs("set", "-p", "btop", "vim_keys", "true")
    XCTAssertEqual(read(".config/btop/btop.conf"), "vim_keys = true\n")
  }
}
