import KnobsDocument
import XCTest

final class TOMLTests: XCTestCase {
  private let toml = ConfigFormat.toml

  func testOnlyTheValueChanges() {
    toml.expect("port = 80  # web\n", set("port", 81), gives: "port = 81  # web\n")
  }

  func testSettingThePresentValueChangesNothing() {
    let text = "a = +1_0e0\nb = \"\\u0041\"\nc = 0x0A\n"
    toml.expect(text, set("a", 10), set("b", "A"), set("c", 10), gives: text)
  }

  func testNumbersKeepTheirBase() {
    toml.expect(
      "m = 0o755\nc = 0xFF\nd = 0x00ff\nn = 1_000\nf = 1.5\n", set("m", 420), set("c", 171), set("d", 10),
      set("n", 25000),
      set("f", 2), gives: "m = 0o644\nc = 0xAB\nd = 0x000a\nn = 25_000\nf = 2.0\n")
  }

  func testLineEndsAreKept() {
    toml.expect("a = 1\r\n", set("b", 2), set("t.c", 3), gives: "a = 1\r\nb = 2\r\n\r\n[t]\r\nc = 3\r\n")
    toml.expect("a = 1", set("a", 2), gives: "a = 2")
    toml.expect("a=1", set("b", 2), gives: "a=1\nb=2")
    toml.expect("a=1", set("b", 2), unset("b"), gives: "a=1")
  }

  func testStringsKeepTheirQuotesWhereTheyCan() {
    toml.expect("a = 'x'\n", set("a", "C:\\y"), gives: "a = 'C:\\y'\n")
    toml.expect("a = 'x'\n", set("a", "it's\n[x] # \""), gives: "a = \"it's\\n[x] # \\\"\"\n")
    toml.expect("a = \"\"\"\nx\"\"\"\n", set("a", "y\n\"z\""), gives: "a = \"\"\"\ny\n\"z\"\"\"\"\n")
  }

  func testNewKeysFollowTheStyleOfTheirTable() {
    toml.expect(
      "a.b = 1\nt = { x = 1 }\n[[k]]\nn = 1\n", set("a.c", 2), set("t.y", 2), set("k[0].m", 2), set("top", 2),
      gives: "a.b = 1\na.c = 2\nt = { x = 1, y = 2 }\ntop = 2\n[[k]]\nn = 1\nm = 2\n")
  }

  func testEmptyListStays() {
    toml.expect("e = []\nz = 1\n", set("z", 2), gives: "e = []\nz = 2\n")
  }

  func testTopLevelKeyLeavesAHeaderWithItsComment() {
    toml.expect("# file\n\n# about t\n[t]\n", set("a", 1), gives: "# file\na = 1\n\n# about t\n[t]\n")
  }

  func testListsKeepTheirLayoutAndComments() {
    let text = "a = [\n  1,  # one\n  # two\n  2,\n]\n"
    toml.expect(text, .insert(key("a[2]"), .integer(3)), gives: "a = [\n  1,  # one\n  # two\n  2,\n  3,\n]\n")
    toml.expect(text, .move(key("a[0]"), to: 1), gives: "a = [\n  # two\n  2,\n  1,  # one\n]\n")
    toml.expect(text, unset("a[0]"), gives: "a = [\n  # two\n  2,\n]\n")
    toml.expect(
      "[[k]]\nn = 1\n\n# b\n[[k]]\nn = 2\n", .move(key("k[1]"), to: 0), gives: "# b\n[[k]]\nn = 2\n\n[[k]]\nn = 1\n")
  }

  func testKeysCompareByBytes() {
    toml.expect("\"é\" = 1\n\"e\u{301}\" = 2\n", set("e\u{301}", 3), gives: "\"é\" = 1\n\"e\u{301}\" = 3\n")
  }

  func testRefusalsNameThePlaceAndTheCause() {
    XCTAssertEqual(
      toml.refusal("a = 1\né = 2"), "2:1: expected a key, but found U+00E9 (latin small letter e with acute)")
    XCTAssertEqual(toml.refusal("a = 1\na = 2"), "2:1: a is already defined on line 1")
    XCTAssertEqual(toml.refusal("a = yes"), "1:5: \"yes\" is not a value; text needs quotes")
    XCTAssertEqual(
      toml.refusal("a = 1", set("a.b", 1)), "1:1: a is a whole number, not a table, so it cannot hold \"b\"")
    XCTAssertEqual(
      toml.refusal("a = " + String(repeating: "[", count: 9999)), "1:261: values are nested more than 256 deep")
  }

  func testKeyIsAddedAtOnceBesideOneWithAHundredDots() {
    let deep = "[t]\n" + String(repeating: "a.", count: 100) + "a = 1\n"
    ConfigFormat.toml.expect(deep, set("top", 1), gives: "top = 1\n" + deep)
  }

  func testHeaderThatCameWithAKeyGoesWithItAndNoOtherDoes() {
    for text in ["[a.b]\nx = 1\n", "[a]\n\n[a.b]\nx = 1\n"] {
      ConfigFormat.toml.expect(text, set("a.new", 1), unset("a.new"), gives: text)
    }
  }
}
