import TestSupport

/// When an edit reaches the model, and what taking it back leaves.
final class CommitTests: DisplayCase {
  private struct Server: Equatable {
    var port = 443
    var checks = 0
  }

  func testARefusedEditOfAnItemOrAMappedFieldIsRolledBackAlthoughAnotherFieldChanged() {
    let (list, server) = (Observable([Server()]), Observable(Server()))
    let views: [(Observable<Int>, Observable<Int>)] = [
      (list[0].port, list[0].checks), (server.map(get: \.port, set: { $0.port = $1 }), server.checks),
    ]
    for (port, checks) in views {
      let entry = BoundEntry()
      entry.bind(to: port, through: .integer(in: 1...65535))
      show(controls: entry)
      retype(entry, "70")
      checks <~ 1
      type("00")
      checks <~ 2
      XCTAssertEqual(port.value, 7000)
      type("0")
      XCTAssertEqual([port.value, checks.value], [443, 2])
      press("Escape")
      XCTAssertEqual(entry.boundValue, "443")
    }
  }

  func testAControlThatAppliesOnCommitWritesOnceAndValidatesMeanwhile() {
    let (model, entry, other) = (CountedModel(1), BoundEntry().appliesOnCommit(), BoundEntry())
    entry.bind(to: model.observable, through: .integer(in: 1...999))
    show(controls: entry, other)
    retype(entry, "123")
    XCTAssertEqual(model.writes, [])
    press("Return")
    retype(entry, "45")
    press("Escape")
    XCTAssertEqual(entry.boundValue, "123")
    retype(entry, "1000")
    XCTAssertNotNil(entry.problem.value)
    press("Return")
    retype(entry, "67")
    press("Tab")
    retype(entry, "89")
    entry.destroy()
    XCTAssertEqual(model.writes, [123, 67, 89])
  }

  func testWhatIsNotCommittedIsGivenUpWhenTheApplicationIsEnded() {
    let (model, entry) = (CountedModel("old"), BoundEntry().appliesOnCommit())
    entry <-> model.observable
    let window = show(controls: entry)
    retype(entry, "ne")
    ShutdownEvents.interruption.announce()
    window.destroy()
    XCTAssertEqual(model.writes, [])
  }

  func testEnterKeepsThePickOfAComboWhoseChoicesChangedWhileItWasOpen() {
    let (model, combo) = (CountedModel("c"), BoundCombo(choices: ["a", "b", "c"]))
    combo <-> model.observable
    show(controls: combo, BoundLabel().sized(width: 300, height: 300))
    combo.focus()
    press("space")
    combo.choices = ["a", "z", "c", "d"]
    press("Return")
    XCTAssertEqual(model.writes, [])
    press("Down")
    XCTAssertEqual(model.writes, ["d"])
  }

  func testAnAdoptedSpinButtonStepsButNeitherClampsNorGuesses() throws {
    GtkRuntime.require()
    let spin = try XCTUnwrap(gtk_spin_button_new_with_range(0, 5, 1))
    gtk_widget_show(spin)
    let (model, number) = (CountedModel(100), BoundNumber(adopting: spin, in: 1...120, step: 10))
    number <-> model.observable
    show(controls: number, BoundEntry())
    XCTAssertEqual(spin.entryText, "100")
    for _ in 1...3 {
      point(at: spin, across: 0.97)
      xdotool("click", "1")
    }
    XCTAssertEqual(model.writes, [110, 120])
    retype(number, "abc")
    press("Tab")
    XCTAssertEqual([spin.entryText, "\(model.value)"], ["abc", "120"])
    retype(number, "7")
    press("Up", "Return")
    XCTAssertEqual([spin.entryText, "\(model.value)"], ["17", "17"])
  }

  func testAWindowHasATitleAndASize() {
    let window = show(Window(title: "One", width: 400, height: 300))
    XCTAssert(window.size == (400, 300))
    Observable("Two").bind(to: window, \.title)
    window.size = (500, 200)
    wait { window.size == (500, 200) }
    XCTAssertEqual(String(cString: gtk_window_get_title(window.cast())), "Two")
  }
}
