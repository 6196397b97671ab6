import KnobsDocument
import KnobsStore
import TestSupport

/// Forms that come from a schema.
final class SchemaFormTests: MainLoopCase {
  private let schema = ##"""
    {"additionalProperties": false, "required": ["name"], "properties": {
      "name": {"type": "string", "minLength": 1},
      "fontSize": {"type": ["integer", "null"], "minimum": 1, "default": 11},
      "old": {"type": "boolean", "deprecated": true},
      "mode": {"oneOf": [{"const": "a", "title": "First"}, {"const": "b"}]},
      "accent": {"type": "string", "default": "#ffffff"},
      "api_key": {"type": "string"},
      "width": {"anyOf": [{"type": "integer"}, {"type": "array", "items": {"type": "integer"}}]},
      "tags": {"type": "array", "items": {"type": "string"}, "uniqueItems": true, "default": ["x", "y"]},
      "env": {"additionalProperties": {"type": "string"}, "propertyNames": {"pattern": "^[A-Z]+$"}},
      "tree": {"$ref": "#/$defs/tree"},
      "steps": {"type": "array", "items": {"required": ["type"], "oneOf": [
        {"properties": {"type": {"const": "wait"}, "ms": {"type": "integer"}}},
        {"properties": {"type": {"const": "say"}, "text": {"type": "string"}}}]}}},
     "$defs": {"tree": {"properties": {"label": {"type": "string"}, "next": {"$ref": "#/$defs/tree"}}}}}
    """##

  func testPagesRowsAndTitlesComeFromTheStructure() throws {
    let file = try open("name = 'n'\nextra = 1\n", as: "a.toml", schema: schema)
    XCTAssertEqual(file.store.form.pages.map(\.title), ["General", "Env", "Tree", "Steps", "Other Keys"])
    XCTAssertEqual(
      file.rows,
      [
        "name:text", "fontSize:number", "mode:combo", "accent:color", "api_key:password", "width:number", "tags:list",
        "tree.label:text", "tree.next:table", "extra:number",
      ])
    XCTAssertEqual(try [file["fontSize"].title, file["api_key"].title], ["Font Size", "API Key"])
    XCTAssertEqual(try [file["fontSize"].currentValue, file["mode"].currentValue], [.integer(11), nil])
  }

  func testDeprecatedKeyShowsOnlyWhileItIsSet() throws {
    let file = try open("name = 'n'\nold = true\n", as: "a.toml", schema: schema)
    try file["old"].perform(.reset)
    XCTAssertFalse(file.rows.contains("old:switch"))
  }

  func testRefusedEditIsNotSavedAndAnOldProblemBlocksNothingElse() throws {
    let file = try open("name = 'n'\nfontSize = 0\ntags = [1, 'a']\n", as: "a.toml", schema: schema)
    XCTAssertEqual(file.store.state.value.problems.map(\.path), [key("fontSize"), key("tags[0]")])
    XCTAssertEqual(refusal { try file["fontSize"].set(.integer(-1)) }, "Enter a number of 1 or more")
    XCTAssertEqual(refusal { try file["name"].perform(.reset) }, "This must be set")
    try file["name"].set(.string("m"))
    try file["tags[0]"].perform(.move(by: 1))
    XCTAssertEqual(try file.saved(), "name = 'm'\nfontSize = 0\ntags = ['a', 1]\n")
  }

  func testEditingAnItemOfADefaultListWritesTheWholeList() throws {
    let file = try open("name: n\n", as: "a.yaml", schema: schema)
    XCTAssert(refusal { try file["tags[1]"].set(.string("x")) }.contains("must be unique"))
    try file["tags[1]"].set(.string("z"))
    XCTAssertEqual(try file.add(to: "tags"), key("tags[2]"))
    XCTAssertEqual(try file.saved(), "name: n\ntags:\n  - x\n  - z\n", "an item is written when it has a value")
    try file["tags[2]"].set(.string("w"))
    try file["tags[0]"].perform(.reset)
    XCTAssertEqual(try file.saved(), "name: n\ntags:\n  - z\n  - w\n")
  }

  func testMapEntriesAreAddedRenamedAndRemoved() throws {
    let file = try open("name = 'n'\n[env]\nA = '1' # one\nB = '2'\n", as: "a.toml", schema: schema)
    XCTAssert(refusal { try file.add("low", to: "env") }.hasPrefix("This name is not allowed"))
    XCTAssert(refusal { try file["env.A"].perform(.rename(to: "B")) }.contains("already has"))
    try file.add("C", to: "env")
    try file["env.C"].set(.string("3"))
    try file["env.A"].perform(.rename(to: "Z"))
    try file["env.B"].perform(.reset)
    XCTAssertEqual(try file.saved(), "name = 'n'\n[env]\nZ = '1' # one\nC = '3'\n")
  }

  func testPickingAnAlternativeCarriesTheValueOverAndUndoBringsItsControlBack() throws {
    let file = try open(#"{"name": "n", "width": 3}"#, as: "a.json", schema: schema)
    try file["width"].perform(.pick(file["width"].alternatives[1]))
    XCTAssertEqual(try file.saved(), #"{"name": "n", "width": [3]}"#)
    file.store.undo()
    XCTAssert(file.rows.contains("width:number"))
  }

  func testNewItemOfATaggedUnionGetsItsTag() throws {
    let file = try open("name = 'n'\n", as: "a.toml", schema: schema)
    try file.add(to: "steps")
    XCTAssertEqual(try file["steps[0]"].alternatives.map(\.title), ["Wait", "Say"])
    try file["steps[0]"].perform(.pick(file["steps[0]"].alternatives[1]))
    try file["steps[0].text"].set(.string("hi"))
    XCTAssertEqual(try file.saved(), "name = 'n'\n\n[[steps]]\ntype = 'say'\ntext = 'hi'\n")
  }

  func testRecursiveShapeGoesAsDeepAsTheUserDoes() throws {
    let file = try open(#"{"name": "n"}"#, as: "a.json", schema: schema)
    XCTAssertEqual(
      file.store.form.route(to: key("tree.next.next.label"))?.parents,
      [key("tree.next"), key("tree.next.next")])
    try file["tree.next.next.label"].set(.string("x"))
    XCTAssertEqual(try file.saved(), #"{"name": "n", "tree": {"next": {"next": {"label": "x"}}}}"#)
  }

  func testTableWithTwoRequiredKeysIsFilledOneAtATimeAndSavedWhole() throws {
    let pair =
      #"{"properties": {"t": {"required": ["a", "b"], "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}}}}}"#
    let file = try open("", as: "a.toml", schema: pair)
    try file["t.a"].set(.integer(1))
    XCTAssertEqual(file.store.state.value.problems.map(\.path), [key("t.b")])
    XCTAssert(refusal { try file.store.flush() }.hasSuffix("t.b: This must be set"))
    XCTAssertEqual(read("a.toml"), "")
    try file["t.b"].set(.integer(2))
    XCTAssertEqual(try file.saved(), "[t]\na = 1\nb = 2\n")
  }

  func testTextsOfAnINIFileAreCheckedAsTheSchemasTypes() throws {
    let file = try open("name=5\nfontSize=12\nold=yes\ntags=a\n", as: "a.ini", schema: schema)
    XCTAssertEqual(file.store.state.value.problems, [])
    XCTAssertEqual(refusal { try file["fontSize"].set(.integer(0)) }, "Enter a number of 1 or more")
    try file["old"].set(.bool(false))
    try file[file.add(to: "tags").description].set(.string("b"))
    XCTAssertEqual(try file.saved(), "name=5\nfontSize=12\nold=no\ntags=a\ntags=b\n")
  }
}
