import TestSupport

/// For each control, signals and model writes are counted in both directions.
final class EchoTests: DisplayCase {
  func testEntry() {
    let (model, entry) = (CountedModel("a"), BoundEntry())
    entry <-> model.observable
    show(controls: entry)
    let changed = SignalCount("changed", of: entry.pointer)
    model.value = "b"
    XCTAssertEqual([entry.pointer.entryText, "\(changed.count)"], ["b", "1"])
    XCTAssertEqual(model.writes, [])
    entry.focus()
    press("End")
    type("cd")
    press("Return")
    XCTAssertEqual(model.writes, ["bc", "bcd"])
    XCTAssertEqual(changed.count, 3)
  }

  func testShowingALossyFormatDoesNotWriteItBack() {
    let (model, entry) = (Observable(1.0), BoundEntry())
    entry.bind(to: model, through: Conversion(format: { "\(Int($0))" }, parse: { Double($0) ?? 0 }))
    model <~ 2.75
    XCTAssertEqual(entry.boundValue, "2")
    XCTAssertEqual(model.value, 2.75)
  }

  func testCombo() {
    let (model, combo) = (CountedModel("a"), BoundCombo(choices: ["a", "b", "c"]))
    combo <-> model.observable
    show(controls: combo)
    let changed = SignalCount("changed", of: combo.pointer)
    model.value = "b"
    XCTAssertEqual([Int(gtk_combo_box_get_active(combo.cast())), changed.count, model.writes.count], [1, 1, 0])
    combo.focus()
    press("Down")
    XCTAssertEqual(model.writes, ["c"])
    XCTAssertEqual(changed.count, 2)
  }

  func testSwitch() {
    let (model, control) = (CountedModel(false), BoundSwitch())
    control <-> model.observable
    show(controls: control)
    let notified = SignalCount("notify::active", of: control.pointer)
    model.value = true
    XCTAssertEqual([Int(gtk_switch_get_active(control.cast())), notified.count, model.writes.count], [1, 1, 0])
    click(control.pointer)
    wait { !model.value }
    XCTAssertEqual(model.writes, [false])
    XCTAssertEqual(notified.count, 2)
  }

  func testSegments() throws {
    let (model, segments) = (CountedModel(1), BoundSegments(choices: [1, 2, 3]))
    segments <-> model.observable
    show(controls: segments)
    let toggled = try ["1", "2", "3"].map { SignalCount("toggled", of: try segments.control($0)) }
    model.value = 2
    XCTAssertEqual(toggled.map(\.count), [1, 1, 0])
    XCTAssertEqual(model.writes, [])
    click(try segments.control("3"))
    XCTAssertEqual(toggled.map(\.count), [1, 2, 1])
    XCTAssertEqual(model.writes, [3])
  }

  func testSlider() {
    let (model, slider) = (CountedModel(1.0), BoundSlider(in: 0.75...2, step: 0.05))
    slider <-> model.observable
    show(controls: slider)
    let changed = SignalCount("value-changed", of: slider.pointer)
    model.value = 1.1
    XCTAssertEqual([gtk_range_get_value(slider.cast()), Double(changed.count)], [1.1, 1])
    slider.focus()
    press("Right")
    XCTAssertEqual(changed.count, 2)
    model.value = 50
    XCTAssertEqual(model.writes, [1.15], "a value out of range is not clamped into the model")
  }

  func testNumber() {
    let (model, number) = (CountedModel(1), BoundNumber(in: 0...99))
    number <-> model.observable
    show(controls: number)
    let changed = SignalCount("changed", of: number.focusTarget)
    model.value = 2
    XCTAssertEqual([number.focusTarget.entryText, "\(changed.count)", "\(model.writes)"], ["2", "1", "[]"])
    number.focus()
    press("End", "5", "Return")
    XCTAssertEqual(model.writes, [25])
    XCTAssertEqual(changed.count, 2)
  }

  func testLabelFollowsOneModelAndReadsNoMarkup() {
    let (first, second, label) = (CountedModel(1), Observable("<b>&"), BoundLabel())
    label.bind(to: first.observable) { "Port \($0)" }
    let changed = SignalCount("notify::label", of: label.pointer)
    first.value = 2
    XCTAssertEqual([label.text, "\(changed.count)", "\(first.writes)"], ["Port 2", "1", "[]"])
    label.bind(to: second)
    first.value = 3
    XCTAssertEqual(label.text, "<b>&")
  }

  func testDiscreteControlsShowAVetoAtOnce() throws {
    let (flag, control) = (CountedModel(false), BoundSwitch())
    let (choice, segments, combo) = (CountedModel(1), BoundSegments(choices: [1, 2]), BoundCombo(choices: [1, 2]))
    flag.observable.subscribe(self) { _, _, _ in flag.value = false }
    choice.observable.subscribe(self) { _, _, _ in choice.value = 1 }
    control <-> flag.observable
    segments <-> choice.observable
    combo <-> choice.observable
    show(controls: control, segments, combo)
    click(control.pointer)
    click(try segments.control("2"))
    combo.focus()
    press("Down")
    XCTAssertEqual(flag.writes, [true])
    XCTAssertEqual(choice.writes, [2, 2])
    XCTAssertEqual(gtk_switch_get_state(control.cast()) + gtk_switch_get_active(control.cast()), 0)
    XCTAssertEqual(gtk_toggle_button_get_active(try segments.control("1").cast()), 1)
    XCTAssertEqual(combo.boundValue, 1)
  }

  func testAWarningFromGTKIsCaught() {
    gtk_widget_show(nil)
    XCTAssertEqual(takeWarnings().count, 1)
  }

  func testShowingTheModelIsAnEditInNoControl() {
    func expectNoEdit<Control: Bindable>(_ control: Control, _ first: Control.Value, _ second: Control.Value) {
      let model = Observable(first)
      var edits = 0
      model.handleUserEdits { _, _ in edits += 1 }
      control.bind(to: model)
      model <~ second
      XCTAssert(control.boundValue == second && edits == 0, "\(Control.self)")
    }
    expectNoEdit(BoundEntry(), "a", "b")
    expectNoEdit(BoundTextView(), "a", "b")
    expectNoEdit(BoundPath(), "a", "b")
    expectNoEdit(BoundColor(), "#000000", "#ffffff")
    expectNoEdit(BoundFont(), "Sans 9", "Serif 9")
    expectNoEdit(BoundCombo(choices: [1, 2]), 1, 2)
    expectNoEdit(BoundSegments(choices: [1, 2]), 1, 2)
    expectNoEdit(BoundNumber(in: 1...2), 1, 2)
    expectNoEdit(BoundSlider(in: 1...2), 1, 2)
    expectNoEdit(BoundSwitch(), false, true)
    expectNoEdit(BoundCheck(), false, true)
  }
}
