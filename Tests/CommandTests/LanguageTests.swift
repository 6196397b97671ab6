import TestSupport

final class LanguageTests: MainLoopCase {
  private func german(_ arguments: String...) -> Child {
    run([product("knobs")] + arguments, environment: ["LC_ALL": "de_DE.UTF-8"])
  }

  func testMessagesAreTranslatedWithTheirPlurals() throws {
    try write("one = [1]\ntwo = [1, 2]\n")
    XCTAssert(german("set", "-f", "config.toml", "one[5]", "1").errors.contains("one hat 1 Eintrag,"))
    XCTAssert(german("set", "-f", "config.toml", "two[5]", "1").errors.contains("two hat 2 Einträge,"))
    XCTAssert(german("--help").output.hasPrefix("Aufruf:\n"))
  }

  func testAPercentSignInAValueIsLeftAlone() throws {
    try write("")
    XCTAssertEqual(
      german("get", "-f", "config.toml", "%s%2$s%").errors, "config.toml: es gibt keinen Schlüssel %s%2$s%\n")
  }

  func testJSONKeysAndValuesAreNeverTranslated() throws {
    try write("ratio = 0.5\nflag = true\nflag = 1\n")
    for arguments in [
      ["list", "--json"], ["check", "--json", "-f", "config.toml"], ["get", "appearance.text_scale"],
    ] {
      let translated = run([product("knobs")] + arguments, environment: ["LC_ALL": "de_DE.UTF-8"]).output
      XCTAssertEqual(translated, run([product("knobs")] + arguments).output)
      XCTAssertFalse(translated.isEmpty)
    }
  }
}
