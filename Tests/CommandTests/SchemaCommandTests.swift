import TestSupport

final class SchemaCommandTests: MainLoopCase {
  private let schema = #"""
    {"additionalProperties": false, "properties": {"port": {"type": "integer", "maximum": 99, "default": 8},
     "name": {"type": "string"}, "auto": {"enum": [true, "off"]}, "token": {"type": "string"}}}
    """#

  private func rows(of file: String) throws -> [[String: Any]] {
    try XCTUnwrap(
      JSONSerialization.jsonObject(with: Data(knobs("list", "--json", "-f", file).output.utf8)) as? [[String: Any]],
      file)
  }

  func testEachWayOfNamingASchemaIsFollowed() throws {
    try write(schema, to: "s/my schema.json")
    try write(schema, to: "beside.schema.json")
    let files = [
      "a.json": #"{"$schema": "s/my schema.json"}"#, "a.toml": "#:schema ./s/my schema.json\n",
      "a.yaml": "---\n# yaml-language-server: $schema=s/my schema.json\nname: x\n", "beside.toml": "",
    ]
    for (name, text) in files {
      try write(text, to: name)
      XCTAssertEqual(knobs("get", "-f", name, "port").output + knobs("check", "-f", name).output, "8\n", name)
    }
    try write("", to: "bare.toml")
    XCTAssertEqual(knobs("get", "-f", "bare.toml", "port", "--schema", "s/my schema.json").output, "8\n")
    XCTAssert(knobs("get", "-f", "bare.toml", "--schema", "none.json").errors.contains("no such schema"))
  }

  func testSetReadsTheValueAsTheSchemasTypeAndRefusesWhatItRefuses() throws {
    try write(schema, to: "schema.json")
    try write("stray = 1\n", to: "a.toml")
    for (key, value) in [("name", "12"), ("port", "12"), ("auto", "true")] {
      XCTAssertEqual(knobs("set", "-f", "a.toml", key, value).errors, "")
    }
    XCTAssertEqual(
      knobs("set", "-f", "a.toml", "port", "100").errors, "a.toml:3:8: port: Enter a number of 99 or less\n")
    XCTAssertEqual(
      knobs("set", "-f", "a.toml", "prot", "1").errors, "a.toml: prot: The schema does not know this key\n")
    XCTAssertEqual(read("a.toml"), "stray = 1\nname = \"12\"\nport = 12\nauto = true\n")
    XCTAssertEqual(knobs("check", "-f", "a.toml").output, "a.toml:1:9: stray: The schema does not know this key\n")
  }

  func testUnderAUnionSetKeepsThePresentTypeAndNeverReplacesATableByAList() throws {
    try write(
      #"{"$defs": {"x": {"additionalProperties": {"type": ["integer", "string", "array", "object"]}}}}"#, to: "s.json")
    try write("#:schema s.json#/$defs/x\nzip = '007'\nt = {a = 1}\n", to: "a.toml")
    let changes = [("zip", "123"), ("n", "5"), ("code", "05"), ("t[0]", "x"), ("zip[0]", "x")]
    XCTAssertEqual(changes.map { knobs("set", "-f", "a.toml", $0, $1).status }, [0, 0, 0, 1, 1])
    XCTAssertEqual(read("a.toml"), "#:schema s.json#/$defs/x\nzip = '123'\nt = {a = 1}\nn = 5\ncode = '05'\n")
    XCTAssertEqual(knobs("set", "-f", "a.toml", "--json", "b", "true").status, 1, "the schema is in use")
  }

  func testRefusedSetWritesNoPartOfItself() throws {
    let cpu = #"{"properties": {"type": {"const": "cpu"}, "n": {"type": "integer"}}, "required": ["type"]}"#
    let memory = #"{"properties": {"type": {"const": "mem"}}, "required": ["type"]}"#
    try write(#"{"properties": {"m": {"oneOf": [\#(cpu), \#(memory)]}}}"#, to: "schema.json")
    try write("", to: "a.toml")
    XCTAssertEqual(knobs("set", "-f", "a.toml", "m.n", "99999999999999999999").status, 1)
    XCTAssertEqual(read("a.toml"), "")
    knobs("set", "-f", "a.toml", "m.n", "9")
    XCTAssertEqual(read("a.toml"), "[m]\ntype = \"cpu\"\nn = 9\n")
  }

  func testGetGivesTheDefaultOfTheBranchThatApplies() throws {
    let schema = #"""
      {"if": {"properties": {"tls": {"const": true}}},
       "then": {"properties": {"port": {"default": 443}}}, "else": {"properties": {"port": {"default": 80}}}}
      """#
    try write(schema, to: "schema.json")
    for (text, port) in [(#"{"tls":false}"#, "80\n"), (#"{"tls":true}"#, "443\n")] {
      try write(text, to: "a.json")
      XCTAssertEqual(knobs("get", "-f", "a.json", "port").output, port)
    }
  }

  func testListUnderARootUnionHasEachKeyOnce() throws {
    let kinds = ["a", "b"].map { #"{"required": ["\#($0)"], "properties": {"\#($0)": {}, "both": {}}}"# }
    try write(#"{"oneOf": [\#(kinds.joined(separator: ","))]}"#, to: "schema.json")
    try write(#"{"a": 1}"#, to: "a.json")
    let list = try JSONSerialization.jsonObject(with: Data(knobs("list", "-f", "a.json", "--json").output.utf8))
    XCTAssertEqual((list as? [[String: Any]])?.map { $0["key"] as? String }, ["a", "both"])
  }

  func testSecretsThatOnlyTheSchemaMarksAreHidden() throws {
    try write(
      #"{"properties": {"a": {"writeOnly": true}, "b": {"anyOf": [{"type": "string"}, {"type": "string", "format": "password"}]}}}"#,
      to: "schema.json")
    try write("a = 'hunter'\nb = 'hunter'\n", to: "a.toml")
    XCTAssertEqual(try rows(of: "a.toml").map { $0["value"] as? String }, ["••••••", "••••••"])
  }

  func testRealPairsAreAcceptedInvalidFilesRefusedAndNearlyAllSettingsGetAControl() throws {
    let files = try Corpus.files(in: "schemas")
    let configs = files.filter { $0.contains("/config.") }
    XCTAssertEqual(configs.count, 19)
    for file in configs { XCTAssertEqual(knobs("check", "-f", file).output, "", file) }
    for file in files where file.contains("/invalid.") {
      let result = knobs("check", "-f", file)
      XCTAssert(result.status == 1 && result.output.contains(/invalid\.\w+:\d+:\d+:/), file)
    }
    let controls = try configs.flatMap(rows).map { $0["control"] as? String }
    print("schemas: \(controls.count) settings, \(controls.count { $0 == "raw" }) raw")
    XCTAssert(controls.count > 4000 && controls.count { $0 == "raw" } * 100 <= controls.count)
  }

  func testCatalogueSchemaAndReferencesAreFetchedAndThenWorkOffline() throws {
    let (server, url) = try startSchemaServer()
    let entries = [("**/*.toml", "wrong"), ("**/tool/{config,settings}.toml", "s")].map {
      #"{"fileMatch": ["\#($0)"], "url": "\#(url)/\#($1).json"}"#
    }
    try write(#"{"schemas": [\#(entries.joined(separator: ","))]}"#, to: "www/api/json/catalog.json")
    try write(#"{"properties": {"port": {"$ref": "parts/p.json#/p"}}}"#, to: "www/s.json")
    try write(#"{"p": {"type": "integer", "default": 8}}"#, to: "www/parts/p.json")
    try write("", to: "tool/config.toml")
    XCTAssertEqual(knobs("get", "-f", "tool/config.toml", "port").status, 1)
    XCTAssertEqual(server.errors, "")
    XCTAssertEqual(
      knobs("fetch-schema", "-f", "tool/config.toml").output,
      "Downloaded \(url)/s.json and 1 document that it refers to\n")
    server.signal(SIGKILL)
    wait { !server.isRunning }
    XCTAssert(knobs("fetch-schema", "-f", "tool/config.toml").errors.contains("Nothing accepts connections"))
    for name in ["tool/config.toml", "tool/./config.toml", "tool/../tool//config.toml"] {
      XCTAssertEqual(knobs("get", "-f", name, "port").output, "8\n", name)
    }
  }

  func testDownloadThatFailsNamesTheCauseAndCachesNothing() throws {
    let (_, url) = try startSchemaServer(timeout: 2)
    try write("<html>", to: "www/page.json")
    for index in 0..<60 { try write(#"{"$ref": "\#(index + 1).json"}"#, to: "www/\(index).json") }
    let causes = [
      "absent.json": "HTTP 404", "page.json": "not a schema", "endless": "larger than 8 MiB",
      "stall": "No answer within 2 seconds",
      "0.json": "more than 50 documents",
    ]
    for (name, cause) in causes {
      try write(#"{"$schema": "\#(url)/\#(name)"}"#, to: "a.json")
      let result = knobs("fetch-schema", "-f", "a.json")
      XCTAssert(result.status == 1 && result.errors.contains(cause), result.errors)
    }
    XCTAssertFalse(FileManager.default.fileExists(atPath: path(".cache/knobs/schemas")))
  }

  func testCatalogueCannotPointAtALocalFile() throws {
    _ = try startSchemaServer()
    try write(
      #"{"schemas": [{"fileMatch": ["a.toml"], "url": "file://\#(try write("{}", to: "s.json"))"}]}"#,
      to: "www/api/json/catalog.json")
    XCTAssert(knobs("fetch-schema", "-f", "a.toml").errors.contains("no schema for a.toml"))
  }
}
