import TestSupport

final class SignalAndActionTests: DisplayCase {
  func testAClosureHearsASignalUntilItIsCancelled() {
    let entry = BoundEntry()
    var count = 0
    let subscription = entry.connect("activate") { count += 1 }
    show(controls: entry)
    retype(entry, "a\n")
    subscription.cancel()
    type("\n")
    XCTAssertEqual(count, 1)
    let late = entry.connect("activate") {}
    entry.destroy()
    late.cancel()
  }

  func testAHandlerGetsTheArgumentsAndCanStopAnEvent() {
    let entry = BoundEntry()
    var heard: [Any?] = []
    entry.connect("move-cursor") { arguments in
      heard = arguments
      return false
    }
    let window = show(controls: entry)
    entry.focus()
    press("shift+Left")
    XCTAssertEqual(heard.map { "\($0 ?? "nil")" }, ["\(GTK_MOVEMENT_VISUAL_POSITIONS.rawValue)", "-1", "true"])
    var wasAsked = false
    window.connect("delete-event") { _ in
      wasAsked = true
      return true
    }
    window.close()
    wait { wasAsked }
    XCTAssertFalse(window.isDestroyed)
  }

  func testAMisspeltSignalOrShortcutIsReported() {
    let window = show(controls: BoundEntry())
    window.connect("clikced") {}.cancel()
    window.addAction(shortcut: "Ctrl+Q") {}
    let warnings = takeWarnings()
    XCTAssertEqual(warnings.count, 2)
    XCTAssert(warnings.first?.contains("clikced") == true)
    XCTAssert(warnings.last?.contains("\"Ctrl+Q\" is not a shortcut") == true)
  }

  func testAnActionsShortcutFollowsItsSetting() {
    let (window, keys) = (show(controls: BoundEntry()), Observable("<Control>t"))
    var count = 0
    window.addAction(shortcut: keys) { count += 1 }
    press("ctrl+t")
    keys <~ "F6"
    press("ctrl+t", "F6")
    keys <~ ""
    press("F6")
    XCTAssertEqual(count, 2)
  }

  func testAMenuItemRunsByPointerAndByItsShortcut() throws {
    let window = Window(title: "Test", content: BoundLabel().sized(width: 300, height: 200))
    var count = 0
    window.addMenuItem("Count", shortcut: "<Control>comma") { count += 1 }
    show(window)
    press("F10")
    click(try window.control("Count"))
    press("ctrl+comma")
    XCTAssertEqual(count, 2)
  }
}
