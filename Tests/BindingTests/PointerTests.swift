import TestSupport

final class PointerTests: DisplayCase {
  func testWheelOverAnUnfocusedControlScrollsThePage() {
    let (whole, real) = (Observable(2), Observable(5.0))
    let (combo, number, slider) = (BoundCombo(choices: [1, 2, 3]), BoundNumber(in: 0...9), BoundSlider(in: 0...9))
    combo <-> whole
    number <-> whole
    slider <-> real
    let filler = BoundLabel(String(repeating: "\n", count: 200))
    let page = Widget(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_widget_set_size_request(page.pointer, 400, 400)
    page.addChild(Box(column: [combo, number, slider, filler]))
    show(controls: page)
    let adjustment = gtk_scrolled_window_get_vadjustment(page.cast())
    for control in [combo, number, slider] as [Widget] {
      gtk_adjustment_set_value(adjustment, 0)
      point(at: control.pointer)
      xdotool("click", "5")
      wait(for: "the page to scroll") { gtk_adjustment_get_value(adjustment) > 0 }
    }
    XCTAssertEqual([Double(whole.value), real.value], [2, 5])
  }

  func testEscapeDuringADragRestoresTheValueFromBeforeIt() {
    let (model, slider) = (Observable(0.0), BoundSlider(in: 0...100, step: 1))
    slider <-> model
    gtk_widget_set_size_request(slider.pointer, 400, -1)
    show(controls: slider)
    point(at: slider.pointer, across: 0.4)
    xdotool("mousedown", "1")
    point(at: slider.pointer, across: 0.8)
    wait { model.value > 60 }
    press("Escape")
    point(at: slider.pointer, across: 0.6)
    xdotool("mouseup", "1")
    XCTAssertEqual([model.value, gtk_range_get_value(slider.cast())], [0, 0])
    click(slider.pointer)
    XCTAssertGreaterThan(model.value, 30)
    XCTAssertFalse(slider.binder.isEditing)
  }

  func testChoicesChangeWithoutTouchingTheModel() {
    let (model, combo, segments) = (CountedModel("b"), BoundCombo(choices: ["a", "b"]), BoundSegments(choices: ["a"]))
    combo <-> model.observable
    segments <-> model.observable
    show(controls: combo, segments)
    XCTAssertEqual(segments.shownTexts, ["a", "b"])
    for choices in [["b", "c"], ["x"], []] {
      combo.choices = choices
      XCTAssertEqual(String(taking: gtk_combo_box_text_get_active_text(combo.cast())), "b")
    }
    model.value = "z"
    XCTAssertEqual(String(taking: gtk_combo_box_text_get_active_text(combo.cast())), "z")
    XCTAssertEqual(segments.shownTexts, ["a", "z"])
    XCTAssertEqual(model.writes, [])
  }

  func testTaskFromAButtonRunsOnTheGTKThread() {
    let thread = Observable<pthread_t?>(nil)
    let button = Button("Go") {
      Task {
        try? await Task.sleep(for: .milliseconds(1))
        thread <~ pthread_self()
      }
    }
    show(controls: button)
    click(button.pointer)
    wait { thread.value == pthread_self() }
  }
}
