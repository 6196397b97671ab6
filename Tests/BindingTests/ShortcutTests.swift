import TestSupport

final class ShortcutTests: DisplayCase {
  private func recording(_ text: String) -> (CountedModel<String>, BoundShortcut, Window) {
    let (model, control) = (CountedModel(text), BoundShortcut())
    control <-> model.observable
    let window = show(controls: control)
    click(control.focusTarget)
    XCTAssertEqual(control.shownTexts, ["Press a shortcut…"])
    return (model, control, window)
  }

  func testShowsTheModelWithoutWritingIt() {
    let (model, control) = (CountedModel("<Primary>T"), BoundShortcut())
    control <-> model.observable
    show(controls: control)
    XCTAssertEqual(control.shownTexts, ["Ctrl+T"])
    model.value = "no such key"
    XCTAssertEqual(control.shownTexts, ["no such key"])
    model.value = ""
    XCTAssertEqual(control.shownTexts, ["Disabled"])
    XCTAssertEqual(model.writes, [])
  }

  func testRecordsWhatAWindowActionThenAnswersTo() {
    let (model, control, window) = recording("")
    var runs = 0
    window.addAction(shortcut: model.observable) { runs += 1 }
    let spellings = [
      "ctrl+shift+t": "<Control><Shift>t", "super+k": "<Super>k", "alt+1": "<Alt>1", "F5": "F5",
      "ctrl+question": "<Control>question", "ctrl+shift+Tab": "<Control><Shift>Tab",
      "shift+Delete": "<Shift>Delete", "ctrl+space": "<Control>space", "ctrl+BackSpace": "<Control>BackSpace",
    ]
    for (keys, spelling) in spellings {
      runs = 0
      press(keys)
      XCTAssertEqual([model.value, "\(runs)"], [spelling, "0"])
      press(keys)
      XCTAssertEqual(runs, 1, keys)
      click(control.focusTarget)
    }
    XCTAssertEqual(model.writes.count, spellings.count)
  }

  func testAShortcutOfTheWindowIsRecordedAndNotRun() {
    let (model, _, window) = recording("")
    window.addAction(shortcut: "<Control>w") { XCTFail("The action ran") }
    press("ctrl+w")
    XCTAssertEqual(model.writes, ["<Control>w"])
  }

  func testAKeyForTypingIsNotTaken() {
    let (model, control, _) = recording("F1")
    press("a", "shift+a", "Return", "space")
    XCTAssertEqual(control.shownTexts, ["Add Ctrl, Alt or Super…"])
    press("Escape")
    XCTAssertEqual(control.shownTexts, ["F1"])
    XCTAssertEqual(model.writes, [])
  }

  func testTabAndAClickElsewhereEndTheRecording() throws {
    let (model, control, window) = recording("F1")
    click(try window.control("Elsewhere"))
    XCTAssertEqual(control.shownTexts, ["F1"])
    control.focus()
    press("space")
    wait { control.shownTexts == ["Press a shortcut…"] }
    press("Tab", "F2")
    XCTAssertEqual(control.shownTexts, ["F1"])
    XCTAssertEqual(model.writes, [])
    XCTAssertNil(gtk_grab_get_current())
  }

  func testBackspaceAndTheButtonClear() throws {
    let (model, _, window) = recording("F1")
    press("BackSpace")
    model.value = "F2"
    click(try window.control("Disable Shortcut"))
    XCTAssertEqual(model.writes, ["", ""])
  }

  func testDestroyingItWhileRecordingFreesTheKeyboard() {
    recording("F1").1.destroy()
    XCTAssertNil(gtk_grab_get_current())
  }
}
