import TestSupport

final class SecretTests: MainLoopCase {
  /// The optimised knobs-cli. It is started thousands of times, and loading GTK would be most of each.
  private var release: String { releaseProduct("knobs-cli") }

  @discardableResult
  private func shell(_ script: String, _ arguments: String...) -> Child {
    run(["bash", "-c", script, release] + arguments)
  }

  func testNoCommandShowsASecretAtAnyPlaceOfAnyFormat() throws {
    let seed = ProcessInfo.processInfo.environment["KNOBS_SEED"].flatMap { Int($0) } ?? 1
    // The history gets the file without the secret, with it, and changed beside it.
    let script = """
      exec 2>&1
      file=$1 format=$2 port=$3 start=
      [[ $format == user-dirs ]] && start=/
      knobs() { "$0" "$@" -f "$file" --format "$format"; }
      echo >"$file"; knobs set "$port" ${start}79 >/dev/null; cp planted "$file"
      knobs list; knobs list --json; knobs check; knobs search e --json
      knobs list --json 2>/dev/null | sed -n 's/^    "key": "\\([^\\\\]*\\)",$/\\1/p' |
        while read -r key; do knobs explain "$key"; knobs unset "$key" --dry-run; done
      knobs set "$port" ${start}81 --dry-run; knobs restore 2 --dry-run
      knobs set "$port" ${start}81; knobs restore 2; knobs log
      """
    for (number, planting) in Planting.all(seed: seed).enumerated() {
      try write(planting.text, to: "planted")
      let shown = shell(script, "f\(number)", planting.format.name, planting.portKey).output
      let leaks = shown.split(separator: "\n").filter { $0.contains(planting.secret) }
      XCTAssertEqual(leaks, [], "seed \(seed), \(planting.format.name):\n\(planting.text)")
      XCTAssert(shown.contains("port"), "\(planting.format.name):\n\(planting.text)\n\(shown)")
    }
  }

  func testWhatOnlyLooksLikeASecretIsShown() throws {
    let lines = [
      #"menu_key = "F10""#, #"volume = "/etc/passwd:/etc/passwd:ro""#, #"url = "http://h:8080/a@b""#,
      #"password_file = "/run/p""#, #"auth = "yes""#, #"image = "secret:latest""#, #"MENU_KEY = "F9""#,
      #"proxy_pass = "http://a""#, #"a = "http://[::1]:8080/@me""#, #"b = "http://h:${PORT}/@me""#, "password_min = 8",
      #"c = "Authorization is up to the proxy""#, #"d = "run --no-password file""#,
    ]
    try write(lines.joined(separator: "\n"), to: "a.toml")
    let listed = shell(#""$0" list -f a.toml"#).output
    for line in lines { XCTAssert(listed.contains(line), listed) }
  }

  func testGetPrintsASecretAndMaskingCanBeTurnedOff() throws {
    try write("password = 'hunter2'  # old\nurl = 'pg://u:pw@h'\n", to: "a.toml")
    XCTAssertEqual(shell(#""$0" get -f a.toml password"#).output, "hunter2\n")
    XCTAssert(shell(#""$0" list -f a.toml"#).output.contains("pg://u:••••••@h"))
    let listed = shell(#""$0" set editing.mask_secrets false; "$0" list -f a.toml --json"#).output
    XCTAssert(["hunter2", "u:pw@h", "old"].allSatisfy(listed.contains), listed)
  }

  func testAProgramThatRepeatsItsFileGivesNoSecretAway() throws {
    let check = #"check = ["sh", "-c", "cat \"$0\"; exit 1", "{file}"]"#
    try write("files = ['~/a.conf']\nformat = 'php'\n" + check, to: ".config/knobs/programs/echo.toml")
    try write("password = hunter1\npassword = 1\n; secret = hunter2\ntoken: hunter3\nport = 8010\n", to: "a.conf")
    let shown = shell(#""$0" check -p echo 2>&1"#).output
    XCTAssert(shown.contains("port = 8010") && shown.contains("password = ••••••") && !shown.contains("hunter"), shown)
  }

  func testMaskingTakesNoQuadraticTime() throws {
    let files = [
      "a.toml": "port = 1\n" + String(repeating: "k", count: 20_000) + " = [" + String(repeating: "'a',", count: 10_000)
        + "]\n",
      "b.toml": "port = 1\n# " + String(repeating: "token=no      ", count: 50_000) + "\n",
      "c.yaml": "port: 1\na: &a " + String(repeating: "x ", count: 50_000) + "\nb:\n"
        + String(repeating: "- *a\n", count: 10_000),
    ]
    for (name, text) in files {
      try write(text, to: name)
      XCTAssertEqual(run(["prlimit", "--cpu=3", release, "set", "-f", name, "port", "2", "--dry-run"]).status, 0, name)
    }
  }

  func testWatchWithoutAKeyHidesSecrets() throws {
    try write("password = 'x'\n", to: "a.toml")
    let watchers = [[], ["--json"]].map { start([release, "watch", "-f", "a.toml"] + $0) }
    var count = 0
    try wait(for: "both to print") {
      count += 1
      try write("password = 'hunter\(count)'\n", to: "a.toml")
      usleep(100_000)
      return watchers.allSatisfy { $0.output.contains("••••••") }
    }
    XCTAssertFalse(watchers.contains { $0.output.contains("hunter") })
  }

  func testPatchTakesNoDiffWithDotsAndAnyOther() throws {
    let text = "key = '''\n1\n'''\npassword = '''\nx\ny\n'''\nport = 80\nz = 1\n"
    for (key, isTaken) in [("password", false), ("api_key", false), ("port", true), ("new", true)] {
      try write(text, to: "a.toml")
      try write(text, to: "b.toml")
      let script = #""$0" set -f a.toml "$1" 81 --dry-run | tee diff | patch a.toml && "$0" set -f b.toml "$1" 81"#
      XCTAssertEqual(shell(script, key).status == 0, isTaken, key)
      XCTAssertEqual(read("a.toml"), read("b.toml"), key)
      XCTAssertEqual(read("diff")?.contains("•"), !isTaken, key)
    }
  }
}
