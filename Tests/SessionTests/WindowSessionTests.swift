import TestSupport

/// The real binary, driven by real input.
final class WindowSessionTests: SessionCase {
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

  func testTypingAndClickingChangeOnlyThoseBytes() throws {
    try write(original, to: file)
    let knobs = launch("--key", "server.address")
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

  func testNumberTypedJustBeforeClosingIsSaved() throws {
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

  func testSliderWritesAPointInGerman() {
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
