import TestSupport

/// Schemas from the catalogue may be another program's, or out of date.
final class CatalogueWindowTests: SessionCase {
  func testASchemaForACommonNameIsOfferedAndUsedOnlyWhenItIsAccepted() throws {
    _ = try serveCatalogue("manifest.json")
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
    try write(Self.smallSchema, to: "schema.json")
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
}
