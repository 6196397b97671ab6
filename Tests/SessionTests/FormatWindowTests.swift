import TestSupport

final class FormatWindowTests: SessionCase {
  func testAForeignFileSaysWhyItHasNoRowsUntilAFormatIsChosen() throws {
    let knobs = launch(try write("shadow = true;\n", to: "conky.conf"))
    see("There are no settings to show: a file of this name has a grammar that Knobs does not know.")
    see("Unknown format")
    see("Open in Editor")
    click("Choose Format…")
    see("Search")
    type("gitconfig\n")
    see("Format: git")
    waitForFocus(of: knobs)
    close(knobs)
    XCTAssertEqual(read("conky.conf"), "shadow = true;\n")
    XCTAssertEqual(run([product("knobs"), "get", "-f", "conky.conf", "shadow"]).output, "true\n")
  }

  func testTheTextOfAPasswordFileIsHiddenUntilItIsRevealed() throws {
    try write("h:5432:db:me:hunter2\n", to: ".pgpass")
    let knobs = launch(".pgpass")
    see("Reveal Text")
    XCTAssertFalse(nodes.contains { $0.role == "text" })
    click("Reveal Text")
    wait { nodes.contains { $0.role == "text" } }
    close(knobs)
  }
}
