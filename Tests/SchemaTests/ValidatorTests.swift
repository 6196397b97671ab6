import KnobsDocument
import KnobsSchema
import TestSupport

final class ValidatorTests: XCTestCase {
  private func findings(_ schema: String, _ value: String) -> [String] {
    SchemaValidator.check(json(value), in: library(schema)).violations.map { "\($0.path): \($0.error.text)" }
  }

  func testProblemsSayWhatWouldBeAccepted() {
    let cases = [
      (#"{"type": "string", "enum": ["a", "b"]}"#, "1", #"Use "a" or "b""#),
      (#"{"anyOf": [{"type": "boolean"}, {"type": "string", "const": "auto"}]}"#, "1", #"Use true or false or "auto""#),
      (#"{"oneOf": [{"type": "string"}, {"type": "integer", "maximum": 9}]}"#, "10", "Enter a number of 9 or less"),
      (#"{"minLength": 2}"#, #""é""#, "Use at least 2 characters"),
      (#"{"uniqueItems": true}"#, "[1, 1.0]", "Items must be unique, but item 2 is a duplicate"),
      (#"{"not": {"required": ["a", "b"]}}"#, #"{"a": 1, "b": 2}"#, "a and b cannot be set together"),
    ]
    for (schema, value, advice) in cases {
      XCTAssertEqual(findings(#"{"properties": {"k": \#(schema)}}"#, #"{"k": \#(value)}"#), ["k: " + advice])
    }
  }

  func testTaggedUnionIsJudgedByTheAlternativeThatItsTagNames() {
    let schema = #"""
      {"oneOf": [{"properties": {"t": {"const": "a"}}}, {"properties": {"t": {"const": "b"}, "n": {"type": "integer"}}}]}
      """#
    XCTAssertEqual(findings(schema, #"{"t": "b", "n": "x"}"#), ["n: Use a whole number"])
    XCTAssertEqual(findings(schema, #"{"t": "c"}"#), [#"t: Use "a" or "b""#])
  }

  func testDraft4SpellingsAreRead() {
    let schema = ##"""
      {"$schema": "http://json-schema.org/draft-04/schema#", "items": {"$ref": "#n"},
       "definitions": {"n": {"id": "#n", "minimum": 1, "exclusiveMinimum": true}}}
      """##
    XCTAssertEqual(findings(schema, "[2, 1]"), ["[1]: Enter a number above 1"])
  }

  func testPatternsAreReadAsECMAScript() {
    XCTAssertEqual(findings(#"{"pattern": "^\\u00e9\\d$"}"#, #""é1""#), [])
    for text in [#""é1\n""#, #""é١""#] {
      XCTAssertEqual(findings(#"{"pattern": "^\\u00e9\\d$"}"#, text).count, 1, text)
    }
  }

  func testWhatCannotBeCheckedIsAGapAndNoFault() {
    let schemas = [
      #"{"$ref": "https://example.org/absent.json"}"#, #"{"properties": {"a": {"pattern": "("}}}"#,
      #"{"not": {"$ref": "gone.json"}}"#,
      #"{"patternProperties": {"(": false}, "additionalProperties": false}"#,
      #"{"if": {"$ref": "gone.json"}, "then": false}"#,
    ]
    for schema in schemas {
      let report = SchemaValidator.check(json(#"{"a": "x"}"#), in: library(schema))
      XCTAssertEqual([report.violations.count, report.unchecked.count], [0, 1], schema)
    }
  }

  func testSchemaFromTheWebCannotReadLocalFiles() {
    var asked: [String] = []
    let remote = SchemaLibrary(json(#"{"$ref": "file:///etc/other.json"}"#), at: "https://example.org/s.json") {
      asked.append($0)
      return nil
    }
    XCTAssertEqual(SchemaValidator.check(.null, in: remote).unchecked.count, 1)
    XCTAssertEqual(asked, [])
  }

  func testLocalSchemaFindsItsNeighbourDespiteItsPublicIdentifier() {
    let local = SchemaLibrary(json(#"{"$id": "https://example.org/s.json", "$ref": "b.json"}"#), at: "file:///d/s.json")
    {
      $0 == "file:///d/b.json" ? json(#"{"type": "string"}"#) : nil
    }
    XCTAssertEqual(SchemaValidator.check(.null, in: local).violations.map(\.error.text), ["Use text"])
    XCTAssertEqual(local.missingDocuments(), [])
  }
}
