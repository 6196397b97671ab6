import TestSupport

/// The text view of the program that users run, on a megabyte.
final class LargeTextTests: SessionCase {
  /// Asks the window over and over, until its text view has all of the text, and prints the longest wait in seconds.
  private let watcher = """
    import pyatspi, subprocess, sys, time
    window = next(a for a in pyatspi.Registry.getDesktop(0) if a.get_process_id() == int(sys.argv[1]))[0]
    subprocess.Popen(["xdotool", "key", "ctrl+u"])
    longest, view = 0, None
    while not view or view.queryText().characterCount < int(sys.argv[2]):
        start = time.monotonic()
        window.queryComponent().getExtents(0)
        longest = max(longest, time.monotonic() - start)
        if not view:
            pane = pyatspi.findDescendant(window, lambda node: node.name == "Rows and Text")
            pane.clearCache()
            view = pane.childCount > 1 and pyatspi.findDescendant(pane[1], lambda node: node.name.startswith("Text of"))
    print(longest, end="")
    """

  func testMegabyteOfLinesOrInOneLineDoesNotStallTheWindow() throws {
    let tables = (0..<2100).map { table in
      "[t\(table)]\n" + (0..<20).map { "key_\($0) = \"some value \($0)\"\n" }.joined()
    }
    let oneLine = "[t0]\nkey_0 = 1\n[other]\nlong = '" + String(repeating: "word ", count: 200_000) + "'\n"
    for (text, length) in [(tables.joined(), 1_000_000), (oneLine, 2000)] {
      try write(text, to: "a.toml")
      let knobs = launch(command: [releaseProduct("knobs"), "a.toml", "--key", "t0.key_0"])
      see("Key 0")
      let python = start(["/usr/bin/python3", "-c", watcher, "\(knobs.id)", "\(length)"])
      XCTAssert(MainLoop.run(until: { !python.isRunning }, timeout: .seconds(60)))
      XCTAssertLessThan(Double(python.output) ?? .infinity, 0.5, python.errors)
      close(knobs)
    }
  }
}
