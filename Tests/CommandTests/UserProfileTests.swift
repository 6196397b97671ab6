import KnobsGLib
import TestSupport

/// The user's own entries of the catalogue.
final class UserProfileTests: MainLoopCase {
  private func install(_ text: String, as id: String) throws {
    try write(text, to: ".config/knobs/programs/\(id).toml")
  }

  func testOneArgumentWithABlankGetsQuotesInADialectOfArguments() throws {
    let profile = """
      matches = ["pot.conf"]
      [dialect]
      sections = "none"
      separators = " "
      values = "arguments"
      quoting = { blanks = "end", placement = "start", quotes = [{ mark = '"' }] }
      """
    try write(profile, to: ".config/knobs/programs/pot.toml")
    try write("lid on\n", to: "pot.conf")
    XCTAssertEqual(knobs("set", "-f", "pot.conf", "lid", "a b").errors, "")
    XCTAssertEqual(read("pot.conf"), "lid \"a b\"\n")
  }

  func testTheProfilesOfAnEarlierReleaseWork() throws {
    for name in Folders.names(in: projectPath("Tests/Fixtures/2/programs")) {
      try install(projectText("Tests/Fixtures/2/programs/" + name), as: String(name.dropLast(5)))
    }
    XCTAssertEqual(knobs("programs").errors, "")
    let edits = [
      (".config/fuzzel/fuzzel.ini", "main.dpi-aware", "yes", "[main]\ndpi-aware=yes\n"),
      (".config/foot/foot.ini", "font", "Fira Code:size=9", "font=Fira Code:size=9\n"),
      ("sshd_config", "Banner", "/a b", "Banner \"/a b\"\n"),
      ("i3/config", "bindsym.$mod+q", "kill", "bindsym $mod+q kill\n"),
      (".tmux.conf", "status-left", "a b", "set -g status-left \"a b\"\n"),
      ("a.service", "Unit.Description", "a # b", "[Unit]\nDescription=a # b\n"),
    ]
    for (file, key, value, result) in edits {
      XCTAssertEqual(knobs("set", "-f", file, key, value).errors, "", file)
      XCTAssertEqual(read(file), result)
    }
  }

  func testAProfileDefinesADialectOrBuildsOnOne() throws {
    try install(
      """
      matches = "Tea.conf"
      [dialect]
      comments = "!"
      sections = "none"
      quoting = { placement = "start", bare = { never = ' ' }, quotes = [{ mark = "`", doubled = "`" }] }
      """, as: "tea")
    try install("matches = 'mug.conf'\nformat = 'tea'\ndialect.assignment = ' = '", as: "mug")
    for (file, result) in [("Tea.conf", "a.b=`x `` y`\n"), ("mug.conf", "a.b = `x `` y`\n")] {
      XCTAssertEqual(knobs("set", "-f", file, "a.b", "x ` y").errors, "")
      XCTAssertEqual(read(file), result)
    }
    try write("! a=1\nb=`2`\n", to: "other")
    XCTAssertEqual(knobs("get", "-f", "other", "--format", "tea", "b").output, "2\n")
  }

  func testAMistakeInADialectIsNamedWithItsLine() throws {
    let faults = [
      "sections = 'deep'": "\"flat\"", "quoting.colour = 1": "\"placement\"", "new_section = '('": "regular expression",
      "comments = '§'": "ASCII", "scanner = 'xml'": "\"braces\"",
    ]
    for (line, words) in faults {
      try install("matches = 'a.conf'\n[dialect]\n" + line, as: "a")
      let errors = knobs("programs").errors
      XCTAssert(errors.contains("a.toml:3:") && errors.contains(words), errors)
    }
  }

  func testDialectsThatBuildOnEachOtherInACircleTrapNothing() throws {
    try install("format = 'b'\n[dialect]", as: "a")
    try install("format = 'a'\n[dialect]", as: "b")
    XCTAssertEqual(knobs("programs").status, 0)
  }

  func testAnEditOfAProfileCountsAtOnceAlthoughItsIndexIsCached() throws {
    try write("k = a # b\n", to: "a.cfg")
    try install("matches = 'b.cfg'\nformat = 'properties'", as: "a")
    wait { knobs("get", "-f", "a.cfg", "k").output == "a\n" && read(".cache/knobs/programs.index") != nil }
    try install("matches = 'a.cfg'\nformat = 'properties'", as: "a")
    XCTAssertEqual(knobs("get", "-f", "a.cfg", "k").output, "a # b\n")
  }

  func testOfTwoClaimsTheMoreSpecificWinsAndACommonNameClaimsNothing() throws {
    try install("matches = ['*.conf', 'config']\nformat = 'properties'", as: "wide")
    for (file, value) in ["a.conf": "a # b", "wg0.conf": "a", "app/config": "a"] {
      try write("k = a # b\n", to: file)
      XCTAssertEqual(knobs("get", "-f", file, "k").output, value + "\n", file)
    }
  }
}
