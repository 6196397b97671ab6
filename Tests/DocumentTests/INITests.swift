import KnobsDocument
import TestSupport
import XCTest

final class INITests: XCTestCase {
  private let ini = ConfigFormat.ini

  private func read(_ format: ConfigFormat, _ text: String) throws -> String {
    try format.document(text).value.description
  }

  func testMarkAndEncodingAreKept() throws {
    ini.expect("\u{FEFF}[s]\na=1", set("s.a", 2), gives: "\u{FEFF}[s]\na=2")
    for isBigEndian in [false, true] {
      func encode(_ text: String) -> [UInt8] {
        text.utf16.flatMap { isBigEndian ? [UInt8($0 >> 8), UInt8($0 & 0xFF)] : [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
      }
      var document = try ConfigDocument(bytes: encode("\u{FEFF}[s]\na=1"), format: .ini)
      try document.apply(set("s.a", "é😀"))
      XCTAssertEqual(document.bytes, encode("\u{FEFF}[s]\na=é😀"))
    }
  }

  func testNewKeyStandsUnderItsCommentedDefault() {
    ini.expect(
      "[main]\n# font=mono\n# dpi=96\n", set("main.font", "x"), gives: "[main]\n# font=mono\nfont=x\n# dpi=96\n")
    ConfigFormat.toml.expect("# a = 1\n# b = 2\nc = 3\n", set("a", 5), gives: "# a = 1\na = 5\n# b = 2\nc = 3\n")
    ConfigFormat.yaml.expect("t:\n  #a: 1\n  b: 2\n", set("t.a", 5), gives: "t:\n  #a: 1\n  a: 5\n  b: 2\n")
    ConfigFormat.spaced.expect(
      "# maxclients 10\n\nport 1\n", set("maxclients", 5), gives: "# maxclients 10\nmaxclients 5\n\nport 1\n")
  }

  func testEachDialectHasItsOwnComments() throws {
    XCTAssertEqual(try read(.ini, "bg = #282A2E\nx = a;b #c ; note"), ##"{"bg": "#282A2E", "x": "a;b #c"}"##)
    XCTAssertEqual(try read(.git, "[s]\na = b # c"), #"{"s": {"a": "b"}}"#)
    XCTAssertEqual(try read(.keyfile, "[s]\nFont=Sans 11 # c"), #"{"s": {"Font": "Sans 11 # c"}}"#)
  }

  func testSwitchesKeepTheirWords() {
    for (old, new) in [("yes", "no"), ("True", "False"), ("1", "0"), ("ON", "OFF")] {
      ini.expect("on=\(old)", set("on", .bool(false)), gives: "on=\(new)")
    }
  }

  func testAwkwardStringsReadBackOrAreRefused() throws {
    let texts = [
      "a\nb = 1", "a\n[x]", "say \"hi\"", "it's", "a # b", "#", "[x]", " pad ", "", "end\\", "$x `y`", "a\rb", "\"q\"",
    ]
    let ofApps = ["a.ini", "redis.conf", ".gitconfig", "a.desktop", "a.service", ".env"].compactMap(
      StoredAppFileFormats.format)
    for format in ConfigFormat.all + ofApps where format != .userDirs && !format.traits.hasUnknownReader {
      let name = format.name == "tlp" ? "K" : format.traits.keyStart + "k"
      let path = format.traits.needsSections || format == .rofi ? "s.k" : name
      for text in texts {
        var document = try format.document("")
        for edit in [set(path, "old"), set(path + "2", "last")] { try document.apply(edit) }
        var expected = document.value
        try expected.apply(set(path, text))
        do {
          try document.apply(set(path, text))
          XCTAssertEqual(try ConfigDocument(bytes: document.bytes, format: format).value, expected)
        } catch {
          let namesLimit = ["cannot hold", "needs quotes around each argument"].contains(where: "\(error)".contains)
          XCTAssert(
            ![.toml, .json, .yaml, .keyfile, .env].contains(format) && namesLimit,
            "\(format) \(text): \(error)")
        }
      }
    }
  }

  func testBytesThatAreNotUTF8AreKeptAndCostOnlyTheirValue() throws {
    let start = Array("# caf".utf8) + [0xE9] + "\nb=x".utf8 + [0xE9] + "\nc=\u{FFFD}\n".utf8
    var document = try ConfigDocument(bytes: start + "a=1\n".utf8, format: .ini)
    XCTAssertEqual(document.nonUTF8Paths, [key("b")])
    try document.apply(set("a", "Zoë"))
    XCTAssertEqual(document.bytes, start + "a=Zoë\n".utf8)
    try document.apply(set("b", "é"))
    XCTAssertEqual(document.nonUTF8Paths, [])
  }

  func testAValueThatIsNotUTF8IsNeverCopied() throws {
    for (format, line) in [(ini, Array("a=x".utf8) + [0xE9, 0x0A]), (.shell, Array("a=$'x\\xe9'\n".utf8))] {
      var document = try ConfigDocument(bytes: line, format: format)
      XCTAssertEqual(document.nonUTF8Paths, [key("a")])
      let copy = try XCTUnwrap(document.value[key("a")])
      XCTAssertThrowsError(try document.apply(set("b", copy))) { XCTAssert("\($0)".contains("not UTF-8")) }
    }
  }

  func testRepeatedKeysAreAList() {
    let text = "[s]\nk=a\nx=1\nk=b\n"
    ini.expect(text, set("s.k[1]", "c"), .insert(key("s.k[2]"), .string("d")), gives: "[s]\nk=a\nx=1\nk=c\nk=d\n")
    ini.expect(text, .move(key("s.k[0]"), to: 1), unset("s.k[0]"), gives: "[s]\nx=1\nk=a\n")
    ini.expect(text, set("s.x", .list([.integer(1), .integer(2)])), set("s.k", "z"), gives: "[s]\nx=1\nx=2\nk=z\n")
  }

  func testFlagsQuotesContinuationsAndUnknownLines() throws {
    let text = "flag\nq = \"a # b\"\nlong =\n  one\n  two>=1\nnot a setting\nc: d\n"
    XCTAssertEqual(try read(.ini, text), #"{"flag": "true", "q": "a # b", "long": "\none\ntwo>=1", "c": "d"}"#)
    XCTAssertEqual(try ini.document(text).warnings.map(\.location?.line), [6])
    ini.expect(text, set("q", "x"), set("long", "\nz"), gives: "flag\nq = \"x\"\nlong =\n  z\nnot a setting\nc: d\n")
    ini.expect("flag\n", set("flag", "no"), gives: "flag=no\n")
    XCTAssertEqual(try read(.systemd, "[S]\nE=a \\\n# c\n b\n"), #"{"S": {"E": "a   b"}}"#)
    XCTAssertEqual(
      try read(.env, "export A='it'\\''s' # c\nB=\"x\ny\"\nC=a#b"), #"{"A": "it's", "B": "x\ny", "C": "a#b"}"#)
    XCTAssertEqual(ini.refusal("[broken\na=1"), "1:8: this section header must end in ']'")
  }

  func testShellNeverActsOnNewText() {
    ConfigFormat.env.expect(
      "A=x\nP=$HOME/a\n", set("A", "pa$$ `x`"), set("P", "$HOME/b"), gives: "A='pa$$ `x`'\nP=$HOME/b\n")
  }

  func testKeysAreFoundAsTheFileSpellsThem() throws {
    let git = try ConfigFormat.git.document(
      "[Core]\nautoCRLF = 1\n[url \"a.b\"]\nx = 1\n[color]\ndiff = auto\n[color \"diff\"]\nold = red\n")
    for (typed, meant) in [
      ("core.autocrlf", "Core.autoCRLF"), ("url.a.b.x", "url.\"a.b\".x"), ("url.c.d.y", "url.\"c.d\".y"),
    ] {
      XCTAssertEqual(try git.resolve(key(typed)).description, meant)
    }
    XCTAssertEqual(git.value[key("color")]?.description, #"{"diff": "auto", "[diff]": {"old": "red"}}"#)
    XCTAssertEqual(try ini.document("[a.b]\nc.d=1\n").resolve(key("a.b.c.d")).description, "\"a.b\".\"c.d\"")
  }

  func testAKeyIsRemovedUnderAllItsSpellings() throws {
    var document = try ConfigFormat.ssh.document("port 1\nUser a\nPort 2\n")
    try document.apply(.remove(key("port")))
    XCTAssertEqual(document.plainText, "User a\n")
  }

  func testEscapedDollarIsNeverMadeLive() {
    XCTAssert(ConfigFormat.env.refusal(#"A="$H/a\$b""#, set("A", "$H/a$bc")).contains("mixes expanded and escaped"))
  }
}
