import KnobsDocument
import XCTest

final class YAMLTests: XCTestCase {
  private let yaml = ConfigFormat.yaml

  func testFloatStaysAFloat() {
    yaml.expect("x: 1.5\ny: 1.0", set("x", 2), set("y", .float(1e20)), gives: "x: 2.0\ny: 1.0e+20")
  }

  func testStringsThatEitherVersionWouldMisreadAreQuoted() {
    for text in ["no", "1.10", "a: b", "#x", "", "1:30", "2001-02-03", "~", "0b1", "1_000", " x"] {
      yaml.expect("c: se\n", set("c", text), gives: "c: \"\(text)\"\n")
    }
    yaml.expect(
      "c: 'se'\nd: yes\ne: True\n", set("c", "it's"), set("d", "no"), set("e", .bool(false)),
      gives: "c: 'it''s'\nd: no\ne: False\n")
  }

  func testAliasesFollowTheirAnchor() throws {
    let text = "a: &x 1\nb: *x\n"
    yaml.expect(text, set("c", 2), gives: text + "c: 2\n")
    yaml.expect(text, set("b", 2), gives: "a: &x 1\nb: 2\n")
    yaml.expect(text, set("a", 2), gives: "a: &x 2\nb: *x\n")
    XCTAssertEqual(yaml.refusal(text, unset("a")), "1:1: a holds the anchor &x, which line 2 still uses")
  }

  func testMergedKeysAreOverriddenWhereTheyAreSet() throws {
    let text = "base: &b\n  n: 1\n  t: {u: 1}\nmine:\n  <<: *b\nsame: *b\n"
    XCTAssertEqual(try yaml.document(text).value[key("mine.t.u")], .integer(1))
    yaml.expect(text, set("mine.n", 2), gives: text.replacing("<<: *b\n", with: "<<: *b\n  \"n\": 2\n"))
    yaml.expect(text, set("mine.n", 2), unset("mine.n"), gives: text)
    XCTAssert(yaml.refusal(text, unset("mine.n")).contains("merge key"))
    XCTAssert(yaml.refusal(text, set("same.n", 2)).contains("same is an alias of &b"))
  }

  func testBlockScalarsKeepTheirStyleAndComment() {
    let text = "a: | # why\n    one\n\nb: 1\n"
    yaml.expect(text, set("a", "x\n\ny"), gives: "a: |- # why\n    x\n\n    y\n\nb: 1\n")
    yaml.expect(text, set("a", 1), gives: "a: 1 # why\n\nb: 1\n")
  }

  func testNewValuesFollowTheIndentation() {
    yaml.expect(
      "é:\n    l:\n    - 1\nn: # none\n", set("n.l[0]", "x"), set("é.m.k", 1),
      gives: "é:\n    l:\n    - 1\n    m:\n        k: 1\nn: # none\n    l:\n    - x\n")
  }

  func testListsAreEditedInBothStyles() {
    let text = "- a: 1\n  b: 2\n# c\n- [1, 2] # t\n"
    yaml.expect(text, .move(key("[1]"), to: 0), gives: "# c\n- [1, 2] # t\n- a: 1\n  b: 2\n")
    yaml.expect(
      text, unset("[0].a"), .insert(key("[1][1]"), .string("x, y")), gives: "- b: 2\n# c\n- [1, \"x, y\", 2] # t\n")
    yaml.expect("l: # c\n  - 1\nz: 1\n", unset("l[0]"), gives: "l: [] # c\nz: 1\n")
  }

  func testSeveralDocumentsAreAList() {
    yaml.expect("a: 1\n---\na: 2\n", set("[1].a", 3), set("[0].b", 4), gives: "a: 1\nb: 4\n---\na: 3\n")
    XCTAssert(yaml.refusal("a: 1\n---\na: 2\n", unset("[0]")).contains("whole documents"))
  }

  func testAliasesThatLoopOrExplodeAreRefused() {
    XCTAssert(yaml.refusal("a: &a [*a]").contains("no finished anchor"))
    let levels = (1..<30).map { "k\($0): &k\($0) [*k\($0 - 1), *k\($0 - 1)]\n" }
    XCTAssert(yaml.refusal("k0: &k0 x\n" + levels.joined()).contains("more than a million"))
  }

  func testKeysThatAreTablesMayNest() throws {
    let inner = String(repeating: "{", count: 99) + String(repeating: "}", count: 99)
    XCTAssertEqual(try ConfigFormat.yaml.document("{\(inner)}").value.table?.keys, [inner])
  }

  func testWhatOnlyYAML11ReadsAsOctalOrAsADateStaysSo() throws {
    let mode = try XCTUnwrap(ConfigNumber(decimal: "0600"))
    ConfigFormat.yaml.expect(
      "m: 0644\nd: 2020-01-01\n", set("m", .number(mode)), set("d", "2021-02-03"), gives: "m: 0600\nd: 2021-02-03\n")
  }

  func testATagIsShownAndNeverStaysUnseen() throws {
    let yaml = ConfigFormat.yaml
    let shown = try yaml.document("a: !secret x\nb: !!str 1\nc: !none\nd: &n !!binary aGk=\n").value
    XCTAssertEqual(shown.description, #"{"a": "!secret x", "b": "1", "c": "!none", "d": "!!binary aGk="}"#)
    let edits: [(String, ConfigEdit, String)] = [
      ("a: !secret x # c", set("a", "z"), "a: z # c"), ("a: !secret x", set("a", "!env_var 1"), "a: !env_var 1"),
      ("a: !secret x", set("a", "!Pa55"), "a: \"!Pa55\""),
      ("a: !s x\nb: !none", set("a", "!none"), "a: !none\nb: !none"),
      ("a: !s x\nb: 1", set("b", "!s y: z"), "a: !s x\nb: !s \"y: z\""),
      ("a: [!s x]", set("a[1]", "!s 1"), "a: [!s x, !s 1]"),
      ("a: !s x\n", set("b", "!s !s y"), "a: !s x\nb: !s \"!s y\"\n"),
      ("a: !s x", set("a", "!s !s y"), "a: !s \"!s y\""),
      ("a: !none", set("a", "!secret x"), "a: !secret x"),
      ("a: !none", set("a", "x"), "a: x"), ("a: !!str 1", set("a", "2"), "a: !!str \"2\""),
      ("a: !!str 1", set("a", 2), "a: 2"), ("a: x", set("a", "!y"), "a: \"!y\""),
      ("a: &n !t x\nb: *n", set("a", "z"), "a: &n z\nb: *n"), ("a: [!t x]", set("a[0]", "z"), "a: [z]"),
      ("a: !t [x]", set("a[0]", "z"), "a: !t [z]"), ("a: !t\n  k: v\n", set("a", "z"), "a: z\n"),
      ("a: !t |\n  x\n", set("a", "!t y\n"), "a: !t |\n  y\n"),
    ]
    for (text, edit, result) in edits { yaml.expect(text, edit, gives: result) }
    let list = try yaml.document("a: !t [x]")
    XCTAssertEqual(list.tag(at: key("a")), "!t")
    XCTAssertEqual(DoubtFinder(in: list).doubt(about: [set("a", "z")])?.doubt, .tagged("!t"))
  }
}
