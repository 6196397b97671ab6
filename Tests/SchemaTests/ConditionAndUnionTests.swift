import KnobsDocument
import KnobsStore
import TestSupport

/// Schemas whose settings depend on the file's values.
final class ConditionAndUnionTests: MainLoopCase {
  private let conditional = #"""
    {"properties": {"tls": {"type": "boolean"}},
     "if": {"properties": {"tls": {"const": true}}, "required": ["tls"]},
     "then": {"properties": {"port": {"type": "integer", "default": 443}, "cert": {"type": "string"},
                             "mode": {"enum": ["strict", "lax"]}}},
     "else": {"properties": {"port": {"type": "integer", "default": 80}, "mode": {"enum": ["plain", "proxy"]}}}}
    """#

  private func choices(of setting: any Setting) -> [String] {
    guard case .choice(let choices, _) = setting.control else { return [] }
    return choices.map(\.value.plainText)
  }

  func testOnlyTheBranchThatAppliesGivesRowsDefaultsAndChoices() throws {
    let file = try open(#"{"tls":false}"#, as: "a.json", schema: conditional)
    XCTAssertEqual(file.rows, ["tls:switch", "port:number", "mode:combo"])
    XCTAssertEqual(try file["port"].value.value, .integer(80))
    XCTAssertEqual(choices(of: try file["mode"]), ["plain", "proxy"])
    try file["tls"].set(.bool(true))
    XCTAssertEqual(file.rows, ["tls:switch", "port:number", "cert:text", "mode:combo"])
    XCTAssertEqual(try file["port"].value.value, .integer(443))
    XCTAssertEqual(choices(of: try file["mode"]), ["strict", "lax"])
  }

  func testTagIsNotWrittenWhenTheValueBesideItCannotBe() throws {
    let schema = #"""
      {"properties": {"m": {"oneOf": [
        {"properties": {"type": {"const": "cpu"}, "n": {"type": "integer"}}, "required": ["type"]},
        {"properties": {"type": {"const": "mem"}}, "required": ["type"]}]}}}
      """#
    let file = try open("", as: "a.toml", schema: schema)
    let number = try XCTUnwrap(file.store.model?.setting(at: key("m.n")))
    XCTAssertThrowsError(try number.perform(.set(json("99999999999999999999"))))
    XCTAssertFalse(file.store.state.value.canUndo)
    XCTAssertEqual(try file.saved(), "")
  }

  func testNullMembersOfADefaultAreLeftOutWhereTheFormatHasNoNull() throws {
    let schema = #"""
      {"properties": {"display": {"type": "array", "items": {"type": "object"},
        "default": [{"threshold": 10, "symbol": null}]}}}
      """#
    let expected = [
      "a.toml": "[[display]]\nthreshold = 10\n", "a.yaml": "display:\n  - threshold: 10\n    symbol: null\n",
    ]
    for (name, text) in expected {
      let file = try open("", as: name, schema: schema)
      try file.store.model?.setting(at: key("display"))?.perform(.setDefault)
      XCTAssertEqual(try file.saved(), text)
    }
  }

  func testStarshipsBatteryDisplayIsSetToItsDefault() throws {
    let schema = try String(decoding: Corpus.bytes(Corpus.folder("schemas/starship/schema.json")), as: UTF8.self)
    let file = try open("", as: "starship.toml", schema: schema)
    XCTAssert(try file["battery.display"].availableActions.contains(.setDefault))
    try file["battery.display"].perform(.setDefault)
    _ = try file.saved()
    let reader = "import tomllib; print(tomllib.load(open('starship.toml', 'rb')))"
    XCTAssertEqual(
      run(["/usr/bin/python3", "-c", reader]).output,
      "{'battery': {'display': [{'threshold': 10, 'style': 'red bold'}]}}\n")
  }
}
