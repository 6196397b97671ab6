import TestSupport

/// The real binary, driven by real input.
final class WindowSessionTests: MainLoopCase {
  private let file = ".config/knobs/config.toml"
  private let original = """
    # My settings
    future_key = [1, 2]   # not known

    [server]
    # the mirror
    address = 'old.example.org'
    port   =   443  # web
    use_tls = true

    """

  private func launch(_ arguments: String..., environment: [String: String] = [:]) -> Child {
    let knobs = start(
      [product("knobs")] + arguments, environment: environment.merging(["G_DEBUG": "fatal-warnings"]) { $1 })
    wait(for: "the window") { run(["xdotool", "getwindowfocus", "getwindowpid"]).output == "\(knobs.id)\n" }
    return knobs
  }

  private func expectCleanExit(of knobs: Child, file: StaticString = #filePath, line: UInt = #line) {
    wait(for: "knobs to end") { !knobs.isRunning }
    XCTAssertEqual("\(knobs.status) \(knobs.errors)", "0 ", file: file, line: line)
  }

  /// Clicks the control that has this name in the accessibility tree of the application `knobs`.
  private func click(_ name: String) {
    let script = """
      import pyatspi, sys
      app = next(a for a in pyatspi.Registry.getDesktop(0) if a and a.name == "knobs")
      node = pyatspi.findDescendant(app, lambda n: n.name == sys.argv[1] and n.getRoleName() != "label"
                                    and n.getState().contains(pyatspi.STATE_SHOWING))
      box = node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
      print(box.x + box.width // 2, box.y + box.height // 2, end="")
      """
    var place: [String] = []
    wait(for: name) {
      place = run(["/usr/bin/python3", "-c", script, name]).output.split(separator: " ").map(String.init)
      return place.count == 2
    }
    run(["xdotool", "mousemove"] + place + ["click", "1"])
  }

  func testTypingAndClickingChangeOnlyThoseBytes() throws {
    try write(original, to: file)
    let knobs = launch("--key", "server.address", environment: ["NO_AT_BRIDGE": "0"])
    type("new.example.org")
    click("Port")
    press("ctrl+a")
    type("8080")
    click("Use TLS")
    wait { read(file)?.contains("false") == true }
    click("Appearance")
    click("Dark")
    click("Close")
    expectCleanExit(of: knobs)
    let edited = original.replacing("old.", with: "new.").replacing("443", with: "8080").replacing(
      "true", with: "false")
    XCTAssertEqual(read(file), edited + "\n[appearance]\nstyle = \"dark\"\n")
  }

  func testB9NumberTypedJustBeforeClosingIsSaved() throws {
    try write(original, to: file)
    let knobs = launch("--key", "server.port")
    xdotool("key", "8", "1", "ctrl+w")
    expectCleanExit(of: knobs)
    XCTAssertEqual(read(file), original.replacing("443", with: "81"))
  }

  func testSignalEndsTheProgramCleanlyAndOpeningWritesNothing() {
    for signal in [SIGTERM, SIGINT] {
      let knobs = launch()
      knobs.signal(signal)
      expectCleanExit(of: knobs)
    }
    XCTAssertNil(read(file))
  }

  func testB21SliderWritesAPointInGerman() {
    let knobs = launch("--key", "appearance.text_scale", environment: ["LC_ALL": "de_DE.UTF-8"])
    xdotool("key", "Right", "ctrl+w")
    expectCleanExit(of: knobs)
    XCTAssertEqual(read(file), "[appearance]\ntext_scale = 1.05\n")
  }

  func testWithoutADisplayItSaysSo() {
    let knobs = run([product("knobs")], environment: ["DISPLAY": ""])
    XCTAssertEqual(knobs.status, 1)
    XCTAssert(knobs.errors.contains("no display"), knobs.errors)
  }
}
