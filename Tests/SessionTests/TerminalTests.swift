import TestSupport

/// The gallery's terminal, used as its user would.
final class TerminalTests: SessionCase {
  private let file = "home/knobs/terminal.toml"

  private func launchTerminal(_ text: String, environment: [String: String] = [:]) throws -> Child {
    for folder in ["home/knobs", "system/knobs"] {
      try FileManager.default.createDirectory(atPath: path(folder), withIntermediateDirectories: true)
    }
    try write(text, to: file)
    try write("silence = \"5m\"\n", to: "system/knobs/terminal.toml")
    let folders = ["XDG_CONFIG_HOME": path("home"), "XDG_CONFIG_DIRS": path("system")]
    return launch(command: [product("knobs-gallery"), "terminal"], environment: folders.merging(environment) { $1 })
  }

  private func saved() -> String {
    let script = "import json, sys, tomllib; print(json.dumps(tomllib.load(open(sys.argv[1], 'rb')), sort_keys=True))"
    return run(["/usr/bin/python3", "-c", script, path(file)]).output
  }

  private func expectSaved(_ part: String, line: UInt = #line) {
    wait(for: part, line: line) { saved().contains(part) }
  }

  private func retype(_ name: String, _ text: String) {
    click(name)
    press("ctrl+a")
    type(text)
  }

  func testAllItsPreferencesAreEditedFromItsMenu() throws {
    let terminal = try launchTerminal("scrollback = 500 # enough\nevents = [\"bell\", \"beep\"]\n")
    click("Main Menu")
    click("Preferences")
    retype("Lines to Keep", "2000\n")
    wait { read(file)?.hasPrefix("lines = 2000 # enough\n") == true }

    click("Add Profile")
    see("Use Login Shell")
    retype("Name", "Work\n")
    click("Environment")
    retype("New Key in Environment", "EDITOR\n")
    retype("EDITOR", "vim\n")
    expectSaved(#""environment": {"EDITOR": "vim"}"#)
    press("alt+Left", "alt+Left")
    click("Start With")
    press("Down", "Return")
    expectSaved(#""start": "Work""#)

    click("Notify On")
    click("Silence")
    expectSaved(#""events": ["bell", "beep", "silence"]"#)
    press("alt+Left")
    retype("Silent After", "90\n")
    expectSaved(#""silence": "1m30s""#)

    press("ctrl+Page_Down")
    click("Use a Proxy")
    retype("Port", "8080\n")
    expectSaved(#""proxy": {"manual": {"host": "localhost", "port": 8080}}"#)

    press("ctrl+Page_Down")
    click("New Tab")
    press("ctrl+shift+w")
    see("Two actions cannot share a shortcut")
    click("New Tab")
    press("F7")
    expectSaved(#""newTab": "F7""#)

    press("ctrl+w")
    wait { run(["xdotool", "getwindowfocus", "getwindowname"]).output == "Terminal\n" }
    press("F7")
    see("Profile: Work, tabs: 2")
    press("ctrl+q")
    expectCleanExit(of: terminal)
    XCTAssertEqual(read("system/knobs/terminal.toml"), "silence = \"5m\"\n")
  }

  func testKnobsOwnTextsAreInTheUsersLanguage() throws {
    let terminal = try launchTerminal("lines = -1\nevents = [1]\n", environment: ["LC_ALL": "de_DE.UTF-8"])
    press("ctrl+comma")
    for text in ["Einstellungen", "2 Probleme", "Keine Einträge", "Geben Sie eine ganze Zahl von 0 bis 1000000 ein"] {
      see(text)
    }
    terminal.signal(SIGTERM)
    expectCleanExit(of: terminal)
  }

  func testItsSourceIsShortAndCallsNoC() throws {
    let source = try projectText("Sources/knobs-gallery/Patterns/Terminal.swift")
    XCTAssertLessThan(source.count(where: \.isNewline), 120)
    XCTAssertNil(source.firstMatch(of: /\b(g|gtk|gdk)_\w/))
  }

  func testASecondLaunchHandsItsArgumentsToTheFirstAndEnds() {
    let gallery = launch(command: [product("knobs-gallery")])
    XCTAssertEqual(run([product("knobs-gallery"), "--unknown", "terminal"]).status, 0)
    see("Open Preferences from the menu.")
    gallery.signal(SIGTERM)
    expectCleanExit(of: gallery)
  }

  func testGalleryBuildsEveryPageWithoutAWarning() {
    let gallery = launch(command: [product("knobs-gallery")])
    gallery.signal(SIGTERM)
    expectCleanExit(of: gallery)
  }
}
