import KnobsDescription
import KnobsDocument
import KnobsStore
import TestSupport

/// Forms that come from a file's own values and comments.
final class InferredFormTests: MainLoopCase {
  func testControlsComeFromTheValues() throws {
    let ini = try open(
      "a=Yes\nb=off\nc=1\nd=0644\ne=0.5\nf=1.10\ng=#282A2E\nh=~/x\ndb_password=1234\nk=1\nk=2\n", as: "a.ini")
    XCTAssertEqual(
      ini.rows,
      [
        "a:switch", "b:switch", "c:number", "d:text", "e:number", "f:text", "g:color", "h:path", "db_password:password",
        "k:list",
        "k[0]:number", "k[1]:number",
      ])
    let toml = try open("a = 'yes'\nd = 2020-01-01\nm = '''\n1\n2'''\n", as: "a.toml")
    XCTAssertEqual(toml.rows, ["a:text", "d:date", "m:multiline"])
  }

  func testQuotedValueIsTextWhateverItLooksLike() throws {
    XCTAssertEqual(
      try open("lang: \"no\"\nbare: no\nn: '1'\n", as: "a.yaml").rows, ["lang:text", "bare:switch", "n:text"])
    XCTAssertEqual(try open("A=\"80\"\nB=80\n", as: ".env").rows, ["A:text", "B:number"])
  }

  func testUndoPutsARemovedLineBackAsItWasAfterAnOutsideChange() throws {
    let file = try open("a = 1\nx = 0x10  # hex\nb = 2\n", as: "a.toml")
    try file["x"].perform(.reset)
    XCTAssertEqual(try file.saved(), "a = 1\nb = 2\n")
    try write("a = 1\nb = 3\n", to: "a.toml")
    wait { file.store.state.value.values[key("b")] == .integer(3) }
    file.store.undo()
    XCTAssertEqual(try file.saved(), "a = 1\nx = 0x10  # hex\nb = 3\n")
  }

  func testTypingInALargeFileIsRefusedOrSavedAsInASmallOne() throws {
    let filler = (0..<9000).map { "k\($0) = 'value'\n" }.joined()
    let file = try open("n = 1 # mine\n" + filler, as: "a.toml")
    let field = TextControl()
    let setting = try file["n"]
    let digits = Conversion<ConfigValue?, String>(format: { $0?.plainText ?? "" }, parse: { json($0) })
    field.bind(to: setting.value, through: digits)
    XCTAssertNotNil(setting.refusal(of: json("99999999999999999999")))
    for text in ["2", "23", "234"] {
      field.boundValue = text
      field.binder.edited()
    }
    XCTAssertEqual(file.store.state.value.values[key("n")], .integer(234))
    field.binder.committed()
    XCTAssert(try file.saved() == "n = 234 # mine\n" + filler)
    file.store.undo()
    XCTAssert(try file.saved() == "n = 1 # mine\n" + filler)
  }

  func testSwitchKeepsTheFilesOwnWords() throws {
    for (name, before, after) in [
      ("a.ini", "a=Yes\n", "a=No\n"), ("a.yaml", "a: on\n", "a: off\n"), ("b.yaml", "a: true\n", "a: false\n"),
    ] {
      let file = try open(before, as: name)
      try file["a"].set(.bool(false))
      XCTAssertEqual(try file.saved(), after)
    }
  }

  func testCommentedOutDefaultsAreSettingsThatKeepTheirPlace() throws {
    let file = try open("# How large\n# size=8\n# font=<any font>\n\n[bell]\n# urgent=no\nlast=1\n", as: "a.ini")
    let rows = ["size:number", "font:text", "bell.urgent:switch", "bell.last:number"]
    XCTAssertEqual(file.rows, rows)
    XCTAssertEqual(try [file["size"].help, file["font"].description.hint], ["How large", "<any font>"])
    XCTAssertNil(try file["font"].defaultValue)
    try file["bell.urgent"].set(.bool(true))
    XCTAssertEqual(
      try file.saved(), "# How large\n# size=8\n# font=<any font>\n\n[bell]\n# urgent=no\nurgent=yes\nlast=1\n")
    XCTAssertEqual(file.rows, rows)
  }

  func testKeysAndSectionsAreAddedAndRemoved() throws {
    let file = try open("[core]\n\tbare = false\n", as: ".gitconfig")
    try file.add("user", to: "")
    try file[file.add("name", to: "user").description].set(.string("Ada"))
    try file["core.bare"].perform(.reset)
    XCTAssertEqual(try file.saved(), "[core]\n\n[user]\n\tname = Ada\n")
  }

  func testFormFollowsOutsideChangesAndKeepsTheRowsThatStillSuit() throws {
    let file = try open("a=1\nb=x\n", as: "a.ini")
    let kept = try file["b"]
    try write("a=auto\nb=2\nc=on\n", to: "a.ini")
    wait { file.rows == ["a:text", "b:text", "c:switch"] }
    XCTAssert(try file["b"] === kept)
  }

  func testSearchFindsChangedSettingsAndNeverASecret() throws {
    let file = try open("# size=8\nname=hunter\ntoken=hunter2\n", as: "a.ini")
    func found(_ query: String) -> [String] {
      file.store.form.search(query).flatMap(\.settings).map(\.title)
    }
    XCTAssertEqual([found("@changed"), found("HUNTER"), found("@changed size")], [["Name", "Token"], ["Name"], []])
  }

  func testSecretsAreToldByTheirNames() {
    let masker = SecretMasker(format: .toml, isSecret: SecretNames.isSecret)
    for name in [
      "SECRET_KEY_BASE", "token_prod", "password2", "APP_KEY", "Authorization", "secrets.db", "apiKey", "requirepass",
      "PresharedKey", "client-key-data", "STRIPE_KEY", "GITHUB_PAT", "API_KEY_2", "ACCESSTOKEN", "DB_PW", "MAILGUN_KEY",
    ] {
      XCTAssert(masker.hides(.string("word"), at: key(name)), name)
    }
    for name in [
      "password_command", "max_tokens", "token_file", "key", "keys[0].key", "pass_through", "token_ttl", "secrets.path",
      "menu_key", "MENU_KEY", "HostKey", "PublicKey", "prefix-key", "compat", "devDependencies.jsonwebtoken",
      #""copilot.maxTokens""#, "credential_process", "proxy_pass",
    ] {
      XCTAssertFalse(masker.hides(.string("word"), at: key(name)), name)
    }
  }
}

private final class TextControl: Bindable {
  let binder = Binder<String>(commitsEachEdit: false)
  var boundValue = ""
}
