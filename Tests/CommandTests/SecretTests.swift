import TestSupport

final class SecretTests: MainLoopCase {
  func testWhatOnlyLooksLikeASecretIsShown() throws {
    let lines = [
      #"menu_key = "F10""#, #"volume = "/etc/passwd:/etc/passwd:ro""#, #"url = "http://h:8080/a@b""#,
      #"password_file = "/run/p""#, #"auth = "yes""#, #"image = "secret:latest""#, #"MENU_KEY = "F9""#,
      #"proxy_pass = "http://a""#, #"a = "http://[::1]:8080/@me""#, #"b = "http://h:${PORT}/@me""#, "password_min = 8",
      #"c = "Authorization is up to the proxy""#, #"d = "run --no-password file""#,
      #"features = ["auth", "json"]"#, #"e = "https://JohnDoe@h/r.git""#, #"f = "https://john85@bitbucket.org/r.git""#,
      #"g = "ssh login.example.org -p 2222""#, #"h = "mysqld && mkdir -pv a""#, #"SSL_KEY = "certs/a.crt""#,
      #"SSH_KEY = "id_ed25519""#, #"scripts.test:auth = "jest""#, "token_expires_in = 3600", #"pass_through = "all""#,
    ]
    try write(lines.joined(separator: "\n").replacing("test:auth", with: "'test:auth'"), to: "a.toml")
    let listed = shell(#""$0" list -f a.toml"#).output
    for line in lines { XCTAssert(listed.contains(line), listed) }
  }

  func testWhatNamesAKeyOrSwitchesALoginIsShown() throws {
    try write("[user]\n\tsigningKey = 3AA5C34371567BD2\n", to: ".gitconfig")
    try write("KerberosOrLocalPasswd yes\n#KerberosGetAFSToken no\nHostKey /etc/key\n", to: "sshd_config")
    let listed = shell(#""$0" list -p git; "$0" list -f sshd_config"#).output
    XCTAssert(listed.contains("3AA5C34371567BD2") && listed.contains("AFSToken") && !listed.contains("•"), listed)
  }

  func testAPasswordInAKeyIsNeitherShownNorFound() throws {
    try write("[url \"https://me:hunter2@h/\"]\n\tinsteadOf = h:\n", to: ".gitconfig")
    let found = knobs("search", "insteadof").output
    XCTAssert(found.contains("me:••••••@h") && !found.contains("hunter2"), found)
    XCTAssertEqual(knobs("search", "hunter2").status, 1)
  }

  func testADiffOfAPrivateFileHasNoUnchangedLines() throws {
    let script = #""$0" set -f a.toml port 81 --dry-run; "$0" set -f a.toml port 82; "$0" log -f a.toml"#
    chmod(try write("odd = 'hunter2'\nport = 80\n", to: "a.toml"), 0o600)
    let shown = shell(script).output
    XCTAssert(shown.contains("+port = 81") && shown.contains("+port = 82") && !shown.contains("hunter2"), shown)
    chmod(try write("odd = 'plain'\nport = 80\n", to: "b.toml"), 0o644)
    XCTAssert(knobs("set", "-f", "b.toml", "port", "81", "--dry-run").output.contains("plain"))
  }

  func testSetTakesAValueFromItsInput() throws {
    XCTAssertEqual(shell(#"echo '--it is "mine"' | "$0" set -f a.toml password --stdin"#).errors, "")
    XCTAssertEqual(knobs("get", "-f", "a.toml", "password").output, "--it is \"mine\"\n")
    XCTAssertEqual(shell(#"echo a | "$0" set -f a.toml password b --stdin"#).status, 2)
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

  func testWatchWithoutAKeyHidesSecrets() throws {
    try write("password = 'x'\n", to: "a.toml")
    let watchers = [[], ["--json"]].map { start([product("knobs-cli"), "watch", "-f", "a.toml"] + $0) }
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
