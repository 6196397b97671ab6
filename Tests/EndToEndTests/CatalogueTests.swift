import TestSupport

/// Schemas from the catalogue may be another program's, or out of date.
final class CatalogueTests: SessionCase {
  private let schema = #"""
    {"additionalProperties": false,
     "properties": {"port": {"type": "integer", "maximum": 9, "default": 8}, "mode": {"enum": ["a", "b", "c", "d"]}}}
    """#

  private func serve(_ glob: String, at name: String = "s.json") throws -> String {
    let url = try startSchemaServer().url
    let entry = #"{"name": "Web App", "fileMatch": ["\#(glob)"], "url": "\#(url)/\#(name)"}"#
    try write(#"{"schemas": [\#(entry)]}"#, to: "www/api/json/catalog.json")
    try write(schema, to: "www/s.json")
    return url
  }

  func testASchemaForACommonNameIsOfferedAndUsedOnlyWhenItIsAccepted() throws {
    _ = try serve("manifest.json")
    try write(#"{"mine": 1}"#, to: "manifest.json")
    let window = launch("manifest.json")
    click("Look It Up")
    see("other programs use the name too")
    XCTAssert(knobs("fetch-schema", "-f", "manifest.json").output.contains("pass --schema"))
    XCTAssertEqual(knobs("check", "-f", "manifest.json").output, "")
    click("Use Schema")
    see("Port")
    close(window)
    XCTAssertEqual(knobs("get", "-f", "manifest.json", "port").output, "8\n")
  }

  func testWhatAnOldSchemaRefusesIsSavedAnyway() throws {
    try write(schema, to: "schema.json")
    try write("", to: "a.toml")
    let window = launch("a.toml", "--key", "port")
    type("10\n")
    click("Save Anyway")
    click("More for Mode")
    click("Enter Another Value…")
    type("e\n")
    close(window)
    XCTAssertEqual(knobs("set", "-f", "a.toml", "new", "true").status, 1)
    XCTAssertEqual(knobs("set", "-f", "a.toml", "new", "true", "--no-check").errors, "")
    XCTAssertEqual(read("a.toml"), "port = 10\nmode = \"e\"\nnew = true\n")
  }

  func testBranchesThatDifferOnlyInFormatDoNotExcludeEachOther() throws {
    let branches = #"[{"type": "string", "format": "uri"}, {"enum": ["none"]}]"#
    try write(#"{"properties": {"to": {"oneOf": \#(branches)}}}"#, to: "s.json")
    try write("# $schema: s.json\nto: none\n", to: "a.yaml")
    XCTAssertEqual(knobs("check", "-f", "a.yaml").output, "")
    XCTAssertEqual(knobs("set", "-f", "a.yaml", "--json", "to", "1").status, 1, "the comment names the schema")
  }

  func testANegatedGlobMatchesAndAReferenceStartsWhereARedirectEnds() throws {
    // The server redirects a folder's name to the name with a slash.
    _ = try serve("tool/!(config).yml", at: "moved")
    try write(#"{"$ref": "part.json"}"#, to: "www/moved/index.html")
    try write(schema, to: "www/moved/part.json")
    for name in ["a", "config"] { try write("", to: "tool/\(name).yml") }
    XCTAssertEqual(knobs("fetch-schema", "-f", "tool/a.yml").errors, "")
    XCTAssertEqual(["a", "config"].map { knobs("get", "-f", "tool/\($0).yml", "port").output }, ["8\n", ""])
  }

  func testADeadProxyIsNamedWithoutItsPassword() throws {
    let (proxy, address) = try startSchemaServer()
    proxy.signal(SIGKILL)
    wait { !proxy.isRunning }
    _ = try serve("a.json")
    let variables = ["http_proxy": address.replacing("//", with: "//a:hunter@"), "no_proxy": "", "NO_PROXY": ""]
    let errors = run([product("knobs-cli"), "fetch-schema"], environment: variables).errors
    XCTAssert(errors.contains("The proxy at 127.0.0.1, port \(address.split(separator: ":")[2])"), errors)
    XCTAssertFalse(errors.contains("hunter"))
  }
}
