import TestSupport

/// Other programs' files, edited as a new user would.
final class FileSessionTests: SessionCase {
  func testStarshipsPromptIsFoundBySearchingAndChanged() throws {
    try copy("schemas/starship", to: "starship")
    let original = try XCTUnwrap(read("starship/config.toml"))
    let knobs = launch("starship/config.toml")
    type("character.success\n")
    type("GO>")
    close(knobs)
    let changed = try XCTUnwrap(read("starship/config.toml"))
    XCTAssertEqual(
      changed, original.replacing(/success_symbol = '.*'/, with: "success_symbol = 'GO>'", maxReplacements: 1))
  }

  func testLazygitOptionIsSwitched() throws {
    try copy("schemas/lazygit", to: "lazygit")
    let original = try XCTUnwrap(read("lazygit/config.yml"))
    let knobs = launch("lazygit/config.yml")
    click("GUI")
    click("Scroll Past Bottom")
    wait { read("lazygit/config.yml") == original.replacing("scrollPastBottom: true", with: "scrollPastBottom: false") }
    close(knobs)
  }

  func testFastfetchModuleIsMovedAndEditedOnItsSubpage() throws {
    try copy("schemas/fastfetch", to: "ff")
    let knobs = launch("ff/config.jsonc")
    click("Modules")
    click("Move kernel Up")
    click("kernel")
    click("Key")
    type("Core\n")
    click("Back")
    see("key: Core")
    close(knobs)
    XCTAssertEqual(
      ["type", "key"].map { self.knobs("get", "-f", "ff/config.jsonc", "modules[3]." + $0).output },
      ["kernel\n", "Core\n"])
  }

  func testFootReadsTheFontThatTheWindowWrote() throws {
    try copy("real/ini/foot.ini", to: "foot.ini")
    // The sample is from a later foot than Debian's, which refuses even an empty section that it does not know.
    let original = String(try XCTUnwrap(read("foot.ini")).prefix { $0 != "[" })
    try write(original, to: "foot.ini")
    let knobs = launch("foot.ini")
    see("Install foot.ini(5)")
    click("Font")
    press("ctrl+a")
    type("monospace:size=14")
    close(knobs)
    XCTAssertEqual(
      read("foot.ini"),
      original.replacing("# font=monospace:size=8\n", with: "# font=monospace:size=8\nfont=monospace:size=14\n"))
    XCTAssertEqual(run(["foot", "--check-config", "-c", "foot.ini"]).status, 0)
  }

  func testGitReadsAnAddressThatWasEnteredFromTheHome() throws {
    try write("[user]\n\tname = Ada\n", to: ".gitconfig")
    let knobs = launch()
    see("Configured in ~/.gitconfig")
    click("Git")
    see("Install git-config(1)")
    click("Email")
    type("ada@example.org\n")
    wait { run(["git", "config", "-f", ".gitconfig", "user.email"]).output == "ada@example.org\n" }
    press("ctrl+w")
    waitForFocus(of: knobs)
    click("Changes")
    see("Email: ada@example.org")
    knobs.signal(SIGTERM)
    expectCleanExit(of: knobs)
  }

  func testManualModeSavesOnRequestAndAsksOnClosing() throws {
    try write("[editing]\nsave = 'manual'\n", to: ".config/knobs/config.toml")
    try write("n = 1\n", to: "a.toml")
    let knobs = launch("a.toml", "--key", "n")
    type("2\n")
    see("Unsaved changes")
    press("ctrl+d")
    see("Review Changes")
    press("Escape")
    XCTAssertEqual(read("a.toml"), "n = 1\n")
    click("N")
    press("ctrl+s")
    wait { read("a.toml") == "n = 2\n" }
    press("Up", "ctrl+w")
    click("Discard")
    expectCleanExit(of: knobs)
    XCTAssertEqual(read("a.toml"), "n = 2\n")
  }

  func testSchemaIsDownloadedOnRequestAndThatCanBeCancelled() throws {
    let (server, url) = try startSchemaServer()
    try write(#"{"properties": {"speed": {"type": "integer", "description": "How fast"}}}"#, to: "www/s.json")
    for (name, schema) in [("a.json", "stall"), ("b.json", "s.json")] {
      try write(#"{"$schema": "\#(url)/\#(schema)"}"#, to: name)
    }
    let stalled = launch("a.json")
    click("Download Schema")
    see("Downloading")
    click("Cancel")
    see("has a schema on the web")
    close(stalled)
    let knobs = launch("b.json")
    see("No schema")
    XCTAssertFalse(server.errors.contains("s.json"))
    click("Download Schema")
    see("How fast")
    close(knobs)
  }

  func testSchemaGivenToTheWindowIsRemembered() throws {
    try write(#"{"properties": {"speed": {"default": 3}}}"#, to: "s/mine.json")
    try write("{}", to: "a.json")
    close(launch("a.json", "--schema", "s/mine.json"))
    XCTAssertEqual(knobs("get", "-f", "a.json", "speed").output, "3\n")
  }
}
