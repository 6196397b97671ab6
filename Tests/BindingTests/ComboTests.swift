import CGLib
import TestSupport

/// A combo that takes text, and one with too many choices for a menu.
final class ComboTests: DisplayCase {
  private let many = (1...600).map { "Zone \($0)" } + ["America/São_Paulo", "libx264"]

  private func showWithRoom(_ combo: Widget) -> Window {
    show(controls: combo, BoundLabel().sized(width: 400, height: 400))
  }

  func testThousandsOfChoicesOpenAtOnceAndArrowKeysReachThemAll() {
    let model = CountedModel(2500)
    let start = clock()
    let combo = BoundCombo(choices: Array(0..<5000))
    combo <-> model.observable
    _ = showWithRoom(combo)
    XCTAssertLessThan(Double(clock() - start) / 1e6, 2)
    combo.focus()
    for _ in 0..<40 { press("Down") }
    XCTAssertEqual(model.writes, Array(2501...2540))
    press("space")
    type("4999\n")
    XCTAssertEqual([model.value, combo.boundValue], [4999, 4999])
    model.value = 3
    XCTAssertEqual([combo.boundValue, model.writes.count], [3, 41])
  }

  func testFreeTextHasNoEcho() {
    let (model, combo) = (CountedModel("other"), BoundCombo(choices: ["a", "b"], takesText: true))
    combo <-> model.observable
    show(controls: combo)
    XCTAssertEqual(combo.focusTarget.entryText, "other")
    model.value = "b"
    combo.choices = ["c", "d"]
    XCTAssertEqual(combo.focusTarget.entryText, "b")
    XCTAssertEqual(model.writes, [])
    retype(combo, "xy")
    XCTAssertEqual(model.writes, ["x", "xy"])
    press("Escape")
    XCTAssertEqual([model.value, combo.focusTarget.entryText], ["b", "b"])
  }

  func testAPickBesideFreeTextIsOneFinishedWrite() {
    let (model, combo) = (CountedModel("other"), BoundCombo(choices: ["a", "b"], takesText: true))
    combo <-> model.observable
    show(controls: combo)
    combo.focus()
    press("Down", "Escape")
    XCTAssertEqual(model.writes, ["a"])
    XCTAssertEqual(model.value, "a")
  }

  func testALongListIsSearchedByWordsAndByParts() {
    let (model, combo) = (CountedModel("Zone 1"), BoundCombo(choices: many))
    combo <-> model.observable
    _ = showWithRoom(combo)
    click(combo.pointer)
    type("sao pa\n")
    press("space")
    type("x26\n")
    press("alt+Down")
    type("zone 59")
    press("Down", "Return")
    XCTAssertEqual(model.writes, ["America/São_Paulo", "libx264", "Zone 590"])
  }

  func testAWindowWithoutRoomForTheSearchGetsTheMenu() {
    let combo = BoundCombo(choices: Array(1...30))
    show(controls: combo)
    click(combo.pointer)
    wait { gtk_grab_get_current().map { knobs_instance_is($0, gtk_menu_get_type()) != 0 } == true }
    press("Escape")
  }

  func testSearchThatFindsNothingOrIsLeftChangesNothing() {
    let (model, combo) = (CountedModel("Zone 7"), BoundCombo(choices: many, takesText: true))
    combo <-> model.observable
    let window = showWithRoom(combo)
    click(combo.pointer.all(gtk_toggle_button_get_type())[0])
    type("nowhere\n")
    XCTAssert(window.shownTexts.contains("No Results Found"))
    press("Escape")
    XCTAssertFalse(window.shownTexts.contains("No Results Found"))
    XCTAssertEqual(model.writes, [])
    press("alt+Down", "Down", "Return")
    XCTAssertEqual(model.writes, ["Zone 8"])
  }
}
