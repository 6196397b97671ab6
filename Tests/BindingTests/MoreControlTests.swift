import TestSupport

final class MoreControlTests: DisplayCase {
  func testTextViewWritesOncePerKeyAndNeverAnEmptyBuffer() {
    let (model, view) = (CountedModel("a"), BoundTextView())
    view <-> model.observable
    show(controls: view)
    model.value = "two\nlines"
    XCTAssertEqual(view.boundValue, "two\nlines")
    retype(view, "x\ny")
    XCTAssertEqual(model.writes, ["x", "x\n", "x\ny"])
    press("Escape")
    XCTAssertEqual([model.value, view.boundValue], ["two\nlines", "two\nlines"])
    DesktopIntegration.copyToClipboard("pasted")
    press("ctrl+a", "ctrl+v")
    wait { model.value == "pasted" }
    XCTAssertEqual(model.writes.count, 4)
  }

  func testCheckBoxFollowsItsModelAndWritesOncePerClick() {
    let (model, check) = (CountedModel(false), BoundCheck("Tick"))
    check <-> model.observable
    show(controls: check)
    let toggled = SignalCount("toggled", of: check.pointer)
    model.value = true
    click(check.pointer)
    XCTAssertEqual(model.writes, [false])
    XCTAssertEqual(toggled.count, 2)
  }

  /// Opens a chooser with a click, and returns its dialog.
  private func openChooser(with button: UnsafeMutablePointer<GtkWidget>) throws -> UnsafeMutablePointer<GtkWidget> {
    click(button)
    return try activeDialog()
  }

  func testColorKeepsItsSpellingUntilOneIsPicked() throws {
    let (model, color) = (CountedModel("red"), BoundColor())
    color <-> model.observable
    show(controls: color)
    var shown = GdkRGBA()
    for text in ["no colour", "#00FF0080"] { model.value = text }
    gtk_color_chooser_get_rgba(OpaquePointer(color.pointer), &shown)
    XCTAssertEqual([shown.red, shown.green, shown.alpha], [0, 1, 128.0 / 255])
    let dialog = try openChooser(with: color.pointer)
    gdk_rgba_parse(&shown, "#123456")
    gtk_color_chooser_set_rgba(OpaquePointer(dialog), &shown)
    gtk_dialog_response(dialog.cast(), GTK_RESPONSE_OK.rawValue)
    XCTAssertEqual(model.writes, ["#123456"])
  }

  func testFontKeepsItsSpellingUntilOneIsPicked() throws {
    let (model, font) = (CountedModel("Missing Family"), BoundFont())
    font <-> model.observable
    show(controls: font)
    model.value = "Cantarell 9"
    XCTAssertEqual(String(taking: gtk_font_chooser_get_font(OpaquePointer(font.pointer))), "Cantarell 9")
    let dialog = try openChooser(with: font.pointer)
    gtk_font_chooser_set_font(OpaquePointer(dialog), "Cantarell 20")
    gtk_dialog_response(dialog.cast(), GTK_RESPONSE_OK.rawValue)
    XCTAssertEqual(model.writes, ["Cantarell 20"])
  }

  func testPathIsTypedOrPicked() throws {
    let (model, field) = (CountedModel("missing"), BoundPath())
    field <-> model.observable
    show(controls: field)
    retype(field, "x")
    let file = try write("", to: "picked")
    let dialog = try openChooser(with: field.control("Choose a File"))
    gtk_file_chooser_set_filename(OpaquePointer(dialog), file)
    wait { String(taking: gtk_file_chooser_get_filename(OpaquePointer(dialog))) == file }
    // A click can miss: GTK makes this dialog taller than the screen, and the window manager moves its buttons back in.
    gtk_widget_grab_focus(try Widget(adopting: dialog).control("Select"))
    press("space")
    wait { model.writes == ["x", file] }
  }

  func testPreEditIsNeitherPublishedNorDestroyed() {
    for control in [BoundEntry(), BoundTextView()] as [any Widget & Bindable<String>] {
      let model = CountedModel("a")
      control.bind(to: model.observable)
      let window = show(controls: control)
      control.focus()
      press("End", "ctrl+shift+u", "e")
      model.value = "outside"
      press("9")
      XCTAssertEqual(model.writes, [])
      press("space")
      XCTAssertEqual(model.writes, ["aé"], "the user's edit is the later one")
      press("ctrl+shift+u", "e")
      model.value = "again"
      press("Escape")
      XCTAssertEqual([control.boundValue, model.value], ["again", "again"])
      window.destroy()
    }
  }

  func testTextThatAControlCannotHoldIsNeverCutShort() {
    let long = String(repeating: "word ", count: 20_000)
    let (model, entry, view) = (CountedModel(""), BoundEntry(), BoundTextView())
    entry <-> model.observable
    let window = show(controls: entry)
    for (text, isEditable) in [("a\0b", false), (long, false), ("a\r\nb", true)] {
      model.value = text
      entry.focus()
      press("End", "x", "Return")
      XCTAssert(model.value == (isEditable ? text + "x" : text))
      XCTAssertEqual(entry.problem.value == nil, isEditable)
    }
    DesktopIntegration.copyToClipboard(long)
    press("ctrl+v")
    wait { entry.problem.value != nil }
    XCTAssertEqual(model.value, "a\r\nbx")
    window.destroy()
    view <-> model.observable
    for (text, isEditable) in [("a\0b", false), (long, true)] {
      model.value = text
      gtk_text_buffer_insert_interactive_at_cursor(
        gtk_text_view_get_buffer(view.cast()), "x", 1, gtk_text_view_get_editable(view.cast()))
      XCTAssert(model.value == (isEditable ? "x" + text : text))
    }
  }

  func testWidgetFromGtkBuilderIsAdoptedAndOneOfAnotherKindIsReported() {
    let builder = gtk_builder_new_from_string(#"<interface><object class="GtkEntry" id="e"/></interface>"#, -1)
    defer { g_object_unref(builder) }
    let (model, widget) = (
      Observable("a"), gtk_builder_get_object(builder, "e").cast() as UnsafeMutablePointer<GtkWidget>
    )
    BoundEntry(adopting: widget) <-> model
    gtk_entry_set_text(widget.cast(), widget.entryText + "b")
    XCTAssertEqual(model.value, "ab")
    BoundSwitch(adopting: widget) <-> Observable(true)
    XCTAssert(takeWarnings().joined().contains("Cannot adopt a GtkEntry"))
  }

  func testPropertiesFollowByKeyPath() {
    let (flag, name, label) = (Observable(true), Observable("a"), BoundLabel())
    flag.bind(to: label, \.isSensitive)
    flag.bind(to: label, \.isVisible)
    flag.bind(to: label, \.text) { "\($0)" }
    name.bind(to: label, \.tooltip)
    flag <~ false
    name <~ "b"
    XCTAssertEqual([label.text, label.tooltip], ["false", "b"])
    XCTAssertFalse(label.isSensitive || label.isVisible)
  }

  func testValuesArriveInOrderFromABackgroundTaskAndEndWithTheModel() {
    let (log, isDone) = (Log<Int>(), Observable(false))
    do {
      let model = Observable(0)
      Task { [values = model.values] in
        for await value in values { log.values.append(value) }
        isDone <~ true
      }
      Task.detached { for value in 1...50 { await model <~ value } }
    }
    wait { isDone.value }
    XCTAssertEqual(log.values, Array(0...50))
  }

  func testTenThousandCyclesFreeEveryWidgetWrapperAndClosure() {
    final class Token: Sendable {}
    let (text, flag, number, choice) = (Observable("a"), Observable(true), Observable(1.0), Observable<Int?>(1))
    let (box, finalized) = (Box(column: []), Finalization())
    func bound<Control: Widget & Bindable>(_ control: Control, _ model: Observable<Control.Value>, _ token: Token)
      -> Widget
    {
      control <-> model.map(get: { value in withExtendedLifetime(token) { value } }, set: { $0 = $1 })
      return control
    }
    let makers: [(Token) -> Widget] = [
      { bound(BoundEntry(), text, $0) }, { bound(BoundTextView(), text, $0) }, { bound(BoundPath(), text, $0) },
      { bound(BoundColor(), text, $0) }, { bound(BoundFont(), text, $0) }, { bound(BoundSwitch(), flag, $0) },
      { bound(BoundCheck(), flag, $0) }, { bound(BoundSlider(in: 0...9), number, $0) },
      { bound(BoundNumber<Double>(), number, $0) }, { bound(BoundCombo(choices: [1, 2]), choice, $0) },
      { bound(BoundSegments(choices: [1, 2]), choice, $0) },
      { token in
        let label = BoundLabel()
        label.bind(to: text) { value in withExtendedLifetime(token) { value } }
        return label
      },
    ]
    var survivors = 0
    for cycle in 0..<10_000 {
      weak var wrapper: Widget?
      weak var captured: Token?
      do {
        let token = Token()
        let widget = makers[cycle % makers.count](token)
        (wrapper, captured) = (widget, token)
        finalized.watch(widget)
        box.append(widget)
      }
      box.destroyChildren()
      if wrapper != nil || captured != nil { survivors += 1 }
    }
    settle()
    XCTAssertEqual([survivors, finalized.count], [0, 10_000])
  }
}
