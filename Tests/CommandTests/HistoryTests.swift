import TestSupport

final class HistoryTests: MainLoopCase {
  func testEachChangeIsAVersionWithItsAuthorAndKeysAndCanBeRestored() throws {
    knobs("set", "profile.first_name", "Ada")
    try write("a = 1 # mine\n", to: "a.toml")
    knobs("set", "-f", "a.toml", "a", "2")
    try write("a = 2 # mine\nb = 1\n", to: "a.toml")
    XCTAssertEqual(knobs("restore", "1", "-f", "a.toml").errors, "")
    XCTAssertEqual(read("a.toml"), "a = 1 # mine\n")
    XCTAssertEqual(try log(), ["1 outside Knobs []", #"2 Ada ["a"]"#, #"3 outside Knobs ["b"]"#, #"4 Ada ["a", "b"]"#])
    XCTAssert(
      knobs("log", "-f", "a.toml").output.contains("  Ada  a\n    @@ -1 +1 @@\n    -a = 1 # mine\n    +a = 2 # mine\n"))
    XCTAssert(knobs("restore", "9", "-f", "a.toml").errors.contains("no version 9; the latest is 4"))
    XCTAssertEqual(run(["find", ".state/knobs", "-perm", "/077"]).output, "", "only the user can read it")
  }

  func testAuthorIsTheAccountUntilANameIsChosen() throws {
    let account = run(["id", "-un"]).output.trimmingCharacters(in: .newlines)
    try write("a = 1\n", to: "a.toml")
    knobs("set", "-f", "a.toml", "a", "2")
    XCTAssertEqual(try log().last, #"2 \#(account) ["a"]"#)
  }

  func testBrokenOrDeletedFileCanBeRestored() throws {
    try write("a = 1\n", to: "a.toml")
    knobs("set", "-f", "a.toml", "a", "2")
    try write("a = = \n", to: "a.toml")
    knobs("restore", "2", "-f", "a.toml")
    XCTAssertEqual(read("a.toml"), "a = 2\n")
    unlink(path("a.toml"))
    knobs("restore", "3", "-f", "a.toml")
    XCTAssertEqual(read("a.toml"), "a = = \n")
  }

  func testFileWhoseContentToldItsFormatCanBeRestoredWhenItIsGone() throws {
    try write("[s]\na=1\n", to: "foo.conf")
    knobs("set", "-f", "foo.conf", "s.a", "2")
    unlink(path("foo.conf"))
    knobs("restore", "1", "-f", "foo.conf")
    XCTAssertEqual(read("foo.conf"), "[s]\na=1\n")
  }

  func testNoVersionIsDroppedWhileTheLimitCannotBeRead() throws {
    try write("[editing]\nkeep_versions = 100\noops\n", to: ".config/knobs/config.toml")
    try write("a = 0\n", to: "a.toml")
    for value in 1...52 { knobs("set", "-f", "a.toml", "a", "\(value)") }
    XCTAssertEqual(try log().count, 53)
  }

  func testHistoryIsBoundedAndKeepsTheFirstVersion() throws {
    knobs("set", "editing.keep_versions", "3")
    try write("a = 0\n", to: "a.toml")
    for value in 1...6 { knobs("set", "-f", "a.toml", "a", "\(value)") }
    XCTAssertEqual(try log().map { $0.prefix(1) }, ["1", "5", "6", "7"])
  }

  func testSecretsStayHiddenUntilTheUserShowsThem() throws {
    try write("# old_password = hunter0\npassword = hunter1\nuser = me\n", to: "a.ini")
    knobs("set", "-f", "a.ini", "password", "hunter2")
    try write("[broken\npassword = hunter3\n  hunter4\n", to: "a.ini")
    knobs("restore", "2", "-f", "a.ini")
    let commands = [["log"], ["log", "--json"], ["list"], ["list", "--json"], ["set", "password", "x", "--dry-run"]]
    for words in commands {
      let shown = run([product("knobs")] + words + ["-f", "a.ini"]).output
      XCTAssert(shown.contains("••••••") && !shown.contains("hunter"), shown)
    }
    XCTAssertEqual(knobs("get", "-f", "a.ini", "password").output, "hunter2\n")
    knobs("set", "editing.mask_secrets", "false")
    XCTAssert(knobs("log", "-f", "a.ini").output.contains("+password = hunter2"))
  }

  func testControlCharactersDoNotReachTheTerminalAndNoShellSeesAValue() throws {
    try write("# \u{1B}[2J\nk\u{1B}[31m = \u{9B}1m\u{7}\nn = 1\n", to: "$(touch run).ini")
    let file = "$(touch run).ini"
    knobs("set", "-f", file, "n", "`touch run`")
    for words in [["list"], ["list", "--json"], ["log"], ["get", "\u{1B}]0;x"], ["check"]] {
      let result = run([product("knobs")] + words + ["-f", file])
      XCTAssertFalse(
        (result.output + result.errors).unicodeScalars.contains { [0x1B, 0x9B, 7].contains($0.value) }, "\(words)")
    }
    XCTAssertNil(read("run"))
  }

  /// The files in Tests/Fixtures are what released versions have stored. They never change.
  func testFirstStoredFormatOpensWhole() throws {
    func fixture(_ name: String) throws -> String { try projectText("Tests/Fixtures/1/" + name) }
    let file = try write("", to: "a.toml")
    let history = ".state/knobs/history/" + storedName(of: file)
    for number in 1...3 { try write(fixture("history/\(number).version"), to: "\(history)/\(number).version") }
    try write(fixture("config.toml"), to: ".config/knobs/config.toml")
    try write(fixture("files.json").replacing("/home/user", with: folder), to: ".state/knobs/files.json")
    try write(#"{"properties": {"b": {"default": 7}}}"#, to: "chosen.json")
    try write("a: 1\n", to: "rc")

    XCTAssertEqual(knobs("check").output, "")
    XCTAssertFalse(knobs("list").output.contains("(default)"))
    XCTAssertEqual(try log(), ["1 outside Knobs []", #"2 user ["a"]"#, #"3 user ["a"]"#])
    XCTAssert(knobs("log", "-f", "a.toml").output.contains("restored version 1"))
    knobs("restore", "2", "-f", "a.toml")
    XCTAssertEqual(read("a.toml"), "a = 2 # note\n")
    XCTAssertEqual([knobs("get", "-f", "a.toml", "b").output, knobs("get", "-f", "rc", "a:").output], ["7\n", "1\n"])
  }

  func testSecondFormatOfTheHistoryOpensWhole() throws {
    let history = ".state/knobs/history/" + storedName(of: "a.toml")
    for name in ["1.version", "2.version"] {
      try write(projectText("Tests/Fixtures/2/history/" + name), to: "\(history)/\(name)")
    }
    XCTAssertEqual(try log(), ["1 outside Knobs []", #"2 user ["password"]"#])
    knobs("restore", "2", "-f", "a.toml")
    XCTAssertEqual([read("a.toml"), mode(of: "a.toml")], ["password = \"x\"\n", "600"])
    knobs("restore", "1", "-f", "a.toml")
    XCTAssertNil(read("a.toml"))
  }
}
