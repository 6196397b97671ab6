import KnobsDocument
import XCTest

final class JSONTests: XCTestCase {
  private let json = ConfigFormat.json

  func testRemovingKeepsCommentsAndMendsCommas() {
    let text = "{\n  // why\n  \"a\": 1,\n  \"b\": 2\n}"
    json.expect(text, unset("a"), gives: "{\n  // why\n  \"b\": 2\n}")
    json.expect(text, unset("b"), gives: "{\n  // why\n  \"a\": 1\n}")
    json.expect("[1, 2, 3,]", unset("[2]"), unset("[0]"), gives: "[2,]")
  }

  func testDigitsAndTypesAreKept() throws {
    let text = #"{"s": "9007199254740993", "n": 12345678901234567890123, "f": 1.10}"#
    XCTAssertEqual(try json.document(text).value.description, text)
  }

  func testLastOfARepeatedKeyChangesAndAllAreRemoved() throws {
    json.expect(#"{"a":1,"a":2}"#, set("a", 3), gives: #"{"a":1,"a":3}"#)
    json.expect(#"{"a":1,"b":0,"a":2}"#, unset("a"), gives: #"{"b":0}"#)
    XCTAssertEqual(
      try json.document(#"{"a":1,"a":2}"#).warnings.map(\.description),
      [#"1:8: duplicate key "a"; the last one is used"#])
  }

  func testMissingCommaIsRefusedWithItsPlace() {
    XCTAssertEqual(json.refusal(#"{"a":1 "b":2}"#), "1:8: expected ',' or '}', but found '\"'")
  }

  func testNewKeysFollowIndentCommasAndComments() {
    json.expect(
      "{\r\n\t\"a\": 1 // c\r\n}", set("b.c", 2),
      gives: "{\r\n\t\"a\": 1, // c\r\n\t\"b\": {\r\n\t\t\"c\": 2\r\n\t}\r\n}")
    json.expect(#"{"a":1,"b":2}"#, set("c", "\n"), gives: #"{"a":1,"b":2,"c":"\n"}"#)
    json.expect("// nothing yet\n", set("a", 1), gives: "// nothing yet\n{\n  \"a\": 1\n}\n")
  }

  func testWhatIsNotJSONIsRefused() {
    for text in ["01", "1.", "+1", "'a'", "{a: 1}", "[,]", "[1,,]", "\"\t\"", "/* x", "{} {}", "NaN", #""\x""#] {
      XCTAssertNotEqual(json.refusal(text), "accepted", text)
    }
  }
}
