import TestSupport

/// Schemas from the catalogue may be another program's, or out of date.
final class CatalogueTests: MainLoopCase {
  func testBranchesThatDifferOnlyInFormatDoNotExcludeEachOther() throws {
    let branches = #"[{"type": "string", "format": "uri"}, {"enum": ["none"]}]"#
    try write(#"{"properties": {"to": {"oneOf": \#(branches)}}}"#, to: "s.json")
    try write("# $schema: s.json\nto: none\n", to: "a.yaml")
    XCTAssertEqual(knobs("check", "-f", "a.yaml").output, "")
    XCTAssertEqual(knobs("set", "-f", "a.yaml", "--json", "to", "1").status, 1, "the comment names the schema")
  }

  func testANegatedGlobMatchesAndAReferenceStartsWhereARedirectEnds() throws {
    // The server redirects a folder's name to the name with a slash.
    _ = try serveCatalogue("tool/!(config).yml", at: "moved")
    try write(#"{"$ref": "part.json"}"#, to: "www/moved/index.html")
    try write(Self.smallSchema, to: "www/moved/part.json")
    for name in ["a", "config"] { try write("", to: "tool/\(name).yml") }
    XCTAssertEqual(knobs("fetch-schema", "-f", "tool/a.yml").errors, "")
    XCTAssertEqual(["a", "config"].map { knobs("get", "-f", "tool/\($0).yml", "port").output }, ["8\n", ""])
  }

  func testADeadProxyIsNamedWithoutItsPassword() throws {
    let (proxy, address) = try startSchemaServer()
    proxy.signal(SIGKILL)
    wait { !proxy.isRunning }
    _ = try serveCatalogue("a.json")
    // The second and the third are malformed, and curl quotes those whole.
    for start in ["http://a:hunter@", "http://a:hunter#2@", "htp://a:hunter@"] {
      let variables = ["http_proxy": address.replacing("http://", with: start), "no_proxy": "", "NO_PROXY": ""]
      let errors = run([product("knobs-cli"), "fetch-schema"], environment: variables).errors
      XCTAssert(errors.contains("proxy 127.0.0.1:\(address.split(separator: ":")[2])"), errors)
      XCTAssertFalse(errors.contains("hunter"), errors)
    }
  }
}
