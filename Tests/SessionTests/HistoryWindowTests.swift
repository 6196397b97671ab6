import TestSupport

final class HistoryWindowTests: SessionCase {
  func testSavesOfOneBurstAreOneVersionWhichTheWindowShowsAndTakesBack() throws {
    try write("a = 0\n", to: "a.toml")
    let knobs = launch("a.toml", "--key", "a")
    for value in 1...3 {
      press("Up", "ctrl+s")
      wait { read("a.toml") == "a = \(value)\n" }
    }
    press("ctrl+h")
    see("Version 2: a")
    click("Version 1: as first seen")
    click("Restore")
    wait { read("a.toml") == "a = 0\n" }
    click("Undo")
    wait { read("a.toml") == "a = 3\n" }
    knobs.signal(SIGTERM)
    expectCleanExit(of: knobs)
    XCTAssertEqual(try log().count, 4)
  }

  func testHistoryTakesBackOneVersionFromTheKeyboard() throws {
    try write("a = 0\nb = 0\n", to: "a.toml")
    for key in ["a", "b"] { knobs("set", "-f", "a.toml", key, "1") }
    let knobs = launch("a.toml")
    press("ctrl+h")
    see("Version 2: a")
    press("Down", "Tab", "Tab", "space")
    wait { read("a.toml") == "a = 0\nb = 1\n" }
    waitForFocus(of: knobs)
    close(knobs)
  }

  func testSizeThatTheFirstReleaseHasStoredIsUsed() throws {
    try write("", to: "a.toml")
    let stored = try projectText("Tests/Fixtures/1/files.json").replacing("/home/user", with: folder)
    try write(stored, to: ".state/knobs/files.json")
    try write("{}", to: "chosen.json")
    let knobs = launch("a.toml")
    XCTAssert(run(["xdotool", "getwindowfocus", "getwindowgeometry"]).output.contains(/Geometry: 8\d\dx5\d\d/))
    close(knobs)
  }
}
