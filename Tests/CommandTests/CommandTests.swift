import TestSupport

final class CommandTests: MainLoopCase {
  private let own = ".config/knobs/config.toml"

  func testOwnSettingsAreReadSetAndUnset() {
    XCTAssertEqual(knobs("get", "server.port").output, "443\n")
    XCTAssertEqual(knobs("get").output, "{}\n")
    XCTAssertNil(read(own))
    for (key, value) in [("server.port", "443"), ("profile.first_name", "123"), ("appearance.text_scale", "2")] {
      XCTAssertEqual(knobs("set", key, value).status, 0)
    }
    knobs("unset", "server.port")
    XCTAssertEqual(read(own), "[server]\n\n[profile]\nfirst_name = \"123\"\n\n[appearance]\ntext_scale = 2.0\n")
    XCTAssertEqual(knobs("get", "profile.first_name", "--json").output, "\"123\"\n")
  }

  func testCommandsWorkInAProgramThatLinksNoGTK() throws {
    let libraries = run(["ldd", product("knobs-cli")]).output
    XCTAssert(libraries.contains("libglib") && !libraries.contains("libgtk") && !libraries.contains("libgdk"))
    XCTAssertEqual(run([product("knobs-cli"), "set", "server.port", "81"]).status, 0)
    XCTAssertEqual(run([product("knobs"), "get", "server.port"]).output, "81\n")
  }

  func testManualPageAndDocsNameEveryCommandAndOptionOfTheHelp() throws {
    let options = knobs("--help").output.matches(of: /--[a-z-]+/).map { String($0.output) }
    let commands = knobs("--complete", "0", "").output.split(separator: "\n").filter { $0.contains(/^[a-z-]+$/) }
    XCTAssert(options.contains("--dry-run") && commands.contains("fetch-schema"))
    for text in [knobs("--man-page").output.replacing("\\-", with: "-"), try projectText("docs/commands.md")] {
      XCTAssertEqual((options + commands.map(String.init)).filter { !text.contains($0) }, [], text)
    }
  }

  func testOwnSettingsAreRefusedByTheRulesOfTheWindow() {
    let refusals = [
      ("server.port", "70000", "Enter a whole number from 1 to 65535"), ("server.port", "x", "from 1 to 65535"),
      ("appearance.style", "pink", "Use one of \"system\""), ("server.address", "a b", "host name"),
      ("server.prot", "1", "no setting server.prot"), ("server", "{\"timeout\": 0}", "from 1 to 120"),
    ]
    for (key, value, cause) in refusals {
      let result = knobs("set", key, value)
      XCTAssert(result.status == 1 && result.errors.contains(cause), result.errors)
    }
    XCTAssertNil(read(own))
  }

  func testListDescribesEachSetting() throws {
    knobs("set", "server.port", "80")
    let rows = try XCTUnwrap(
      JSONSerialization.jsonObject(with: Data(knobs("list", "--json").output.utf8)) as? [[String: Any]])
    XCTAssertEqual(rows.count, 13)
    let port = try XCTUnwrap(rows.first { $0["key"] as? String == "server.port" })
    XCTAssertEqual(
      ["title", "control", "value", "default"].map { "\(port[$0] ?? "")" }, ["Port", "number", "80", "443"])
    XCTAssertEqual(rows.count { $0["set"] as? Bool == true }, 1)
    XCTAssert(knobs("list").output.contains("server.port = 80 "))
  }

  func testValueIsReadAsThePresentType() throws {
    try write("s = 'x'\nn = 1\nf = 1.5\nb = true\nd = 2020-01-01\nl = [1]\n", to: "a.toml")
    for (key, value) in [
      ("s", "--5"), ("n", "-5"), ("f", "2"), ("b", "no"), ("d", "2021-02-03"), ("l[1]", "2"), ("t.new", "1.10"),
    ] {
      XCTAssertEqual(knobs("set", "-f", "a.toml", key, value).errors, "")
    }
    XCTAssertEqual(
      read("a.toml"), "s = '--5'\nn = -5\nf = 2.0\nb = false\nd = 2021-02-03\nl = [1, 2]\n\n[t]\nnew = 1.10\n")
    XCTAssert(knobs("set", "n", "x", "--file=a.toml").errors.hasPrefix("a.toml:2:5: n: Enter a whole number"))
    XCTAssertEqual(knobs("set", "n", "\"x\"", "--json", "-f", "a.toml").status, 0)
    try write("on=yes\n", to: "foorc")
    knobs("set", "-f", "foorc", "on", "false")
    XCTAssertEqual(read("foorc"), "on=no\n")
  }

  func testGetKeepsDigitsAndSettingTheSameValueWritesNothing() throws {
    let file = try write(#"{"s":"9007199254740993","n":12345678901234567890123}"#, to: "a.json")
    chmod(file, 0o444)
    XCTAssertEqual(knobs("get", "-f", file, "n").output, "12345678901234567890123\n")
    XCTAssertEqual(knobs("set", "-f", file, "s", "9007199254740993").status, 0)
  }

  func testDryRunPrintsADiffAndWritesNothing() throws {
    try write("a: 1\nb: 2", to: "a.yml")
    XCTAssertEqual(
      knobs("set", "-f", "a.yml", "a", "3", "--dry-run").output,
      "--- a.yml\n+++ a.yml\n@@ -1,2 +1,2 @@\n-a: 1\n+a: 3\n b: 2\n\\ No newline at end of file\n")
    XCTAssertEqual(read("a.yml"), "a: 1\nb: 2")
  }

  func testCheckWarnsOfRepeatsAndBadInputIsLeftUntouched() throws {
    try write(#"{"a":1,"a":2}"#, to: "twice.json")
    let warned = knobs("check", "-f", "twice.json")
    XCTAssert(warned.status == 0 && warned.output.hasPrefix("twice.json:1:8: warning:"))
    try write(#"{"a":1 "b":2}"#, to: "bad.json")
    for result in [
      knobs("set", "a", "2", "-f", "bad.json"), knobs("check", "-f", "bad.json"), knobs("get", "-f", "bad.json"),
    ] {
      XCTAssert(result.status == 1 && (result.errors + result.output).hasPrefix("bad.json:1:8: expected ','"))
    }
    XCTAssertEqual(read("bad.json"), #"{"a":1 "b":2}"#)
    try write("[server]\nport = 0\n", to: own)
    XCTAssertEqual(knobs("check").output, path(own) + ":2:8: server.port: Enter a whole number from 1 to 65535\n")
  }

  func testExitStatusTellsUsageFromRefusal() throws {
    for words in [
      ["frob"], ["set", "a"], ["get", "a..b"], ["get", "--nope"], ["get", "-f"], ["get", "-f", "a", "--format", "xml"],
    ] {
      XCTAssertEqual(run([product("knobs")] + words).status, 2, "\(words)")
    }
    try write("{}", to: "a.json")
    XCTAssertEqual(
      [knobs("get", "x", "-f", "a.json"), knobs("unset", "x", "-f", "a.json"), knobs("get", "-f", "no.json")].map(
        \.status), [1, 1, 1])
    XCTAssert(knobs("--help").output.hasPrefix("Usage:") && knobs("--version").output.hasPrefix("knobs 0."))
  }

  func testWhatIsNoTextFileIsRefusedAtOnce() {
    mkfifo(path("fifo"), 0o600)
    for (file, cause) in [(folder, "a folder"), ("fifo", "a FIFO"), ("/dev/zero", "a device"), ("/bin/sh", "not text")]
    {
      XCTAssert(knobs("get", "-f", file).errors.contains(cause), file)
    }
  }

  func testTwentyCommandsAtOnceAllLand() {
    let children = (0..<20).map { start([product("knobs"), "set", "-f", "many.toml", "t.k\($0)", "\($0)"]) }
    wait { !children.contains(where: \.isRunning) }
    XCTAssertEqual(read("many.toml")?.split(separator: "\n").count, 21)
  }

  func testWatchPrintsALineForEachChange() {
    let watchers = [start([product("knobs"), "watch"]), start([product("knobs"), "watch", "server.port"])]
    var timeout = 10
    wait(for: "both to be listening") {
      timeout = timeout % 100 + 1
      knobs("set", "server", "{\"timeout\": \(timeout), \"port\": \(timeout)}")
      usleep(100_000)
      return watchers.allSatisfy { !$0.output.isEmpty }
    }
    knobs("unset", "server.port")
    wait { watchers[0].output.hasSuffix("server.port = 443\n") && watchers[1].output.hasSuffix("\n443\n") }
  }

  func testPathThatCannotBeFollowedNeverLeadsToAnotherFile() throws {
    try write("a = 1\n", to: "a.toml")
    XCTAssertEqual(knobs("set", "-f", "missing/../a.toml", "c", "3").status, 1)
    XCTAssertEqual(read("a.toml"), "a = 1\n")
    for script in [
      #""$0" set -f $'\xe9.toml' a 2"#, #"mkdir $'\xe9' && cd $'\xe9' && "$0" set -f x.toml a 2; rmdir "$PWD""#,
    ] {
      XCTAssert(run(["bash", "-c", script, product("knobs")]).errors.contains("not UTF-8"), script)
    }
  }

  func testBashCompletesCommandsAndKeys() throws {
    let script = projectPath("data/completion/knobs.bash")
    try write("size = 1\n'$(touch run) x' = 2\n", to: "a.toml")
    func complete(_ words: String...) -> String {
      let call = #"source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _knobs; echo -n "${COMPREPLY[@]}""#
      return run(["bash", "-c", call, script, product("knobs")] + words).output
    }
    XCTAssertEqual(
      [complete("un"), complete("set", "server.p"), complete("a.toml", "--key", "s")], ["unset", "server.port", "size"])
    XCTAssertEqual(complete("get", "-f", "a.toml", ""), #"size \"\$\(touch\ run\)\ x\""#)
    XCTAssertNil(read("run"))
  }
}
