import TestSupport

final class CollectionControlTests: DisplayCase {
  private func entries(in widget: Widget) -> [UnsafeMutablePointer<GtkWidget>] {
    widget.pointer.all(gtk_entry_get_type())
  }

  private func numbers() -> BoundItems<Int> {
    BoundItems(new: 7) { item in
      let entry = BoundEntry()
      entry.bind(to: item, through: .integer(in: 0...99))
      return entry
    }
  }

  private func typeOver(_ entry: UnsafeMutablePointer<GtkWidget>, _ text: String) {
    gtk_widget_grab_focus(entry)
    type(text)
  }

  func testItemsFollowTheModelWithoutWritingIt() {
    let (model, list) = (CountedModel([1, 2, 3]), numbers())
    list <-> model.observable
    show(controls: list)
    for value in [[4], [], [5, 6]] {
      model.value = value
      XCTAssertEqual(entries(in: list).map(\.entryText), value.map(String.init))
    }
    XCTAssertEqual(model.writes, [])
  }

  func testEachButtonOfItemsIsOneWrite() throws {
    let (model, list) = (CountedModel([1, 2]), numbers())
    list <-> model.observable
    show(controls: list)
    for name in ["Add Item", "Duplicate", "Remove", "Move Down"] { click(try list.control(name)) }
    press("space")
    wait { model.writes.count == 5 }
    XCTAssertEqual(model.writes, [[1, 2, 7], [1, 1, 2, 7], [1, 2, 7], [2, 1, 7], [2, 7, 1]])
  }

  func testAnItemsEditIsRolledBackByEscapeAndByRefusal() {
    let (model, list) = (Observable([1, 2]), numbers())
    list <-> model
    show(controls: list)
    typeOver(entries(in: list)[1], "45")
    XCTAssertEqual(model.value, [1, 45])
    press("Escape")
    XCTAssertEqual(model.value, [1, 2])
    typeOver(entries(in: list)[1], "456")
    XCTAssertEqual(model.value, [1, 2])
    XCTAssertEqual(entries(in: list).map(\.entryText), ["1", "456"])
  }

  func testWhatTheModelMakesOfAnItemShowsOnCommit() {
    let (model, list) = (Observable([1]), numbers())
    list <-> model.map(get: { $0 }, set: { $0 = $1.map { min($0, 20) } })
    show(controls: list)
    typeOver(entries(in: list)[0], "45")
    XCTAssertEqual([entries(in: list)[0].entryText, "\(model.value)"], ["45", "[20]"])
    press("Return")
    XCTAssertEqual(entries(in: list)[0].entryText, "20")
  }

  func testAnItemCanVanishWhileItIsTypedInto() {
    let (model, list) = (Observable([1, 2]), numbers())
    list <-> model
    show(controls: list)
    typeOver(entries(in: list)[1], "4")
    model <~ []
    press("Escape")
    XCTAssertEqual(model.value, [])
  }

  func testTypingStaysWithItsItemWhenAnotherIsInserted() {
    let (model, list) = (Observable([1, 2]), numbers())
    list <-> model
    show(controls: list)
    typeOver(entries(in: list)[1], "4")
    model.value.insert(9, at: 0)
    type("5")
    XCTAssertEqual(model.value, [9, 1, 45])
  }

  func testTypingStaysWithItsNameWhenAnotherGoes() throws {
    let (model, control) = (Observable(["A": "1", "B": "2", "C": "3"]), BoundDictionary())
    control <-> model
    show(controls: control)
    typeOver(try control.control("B"), "x")
    model.value["A"] = nil
    type("y")
    XCTAssertEqual(model.value, ["B": "xy", "C": "3"])
  }

  func testDictionaryAddsRenamesAndRemoves() throws {
    let (model, control) = (CountedModel(["B": "2"]), BoundDictionary())
    control <-> model.observable
    show(controls: control)
    model.value = ["B": "2", "A": "1"]
    XCTAssertEqual(entries(in: control).map(\.entryText), ["B", "2", "A", "1", ""])
    XCTAssertEqual(model.writes, [])
    typeOver(try control.control("New name"), "C\n3")
    XCTAssertEqual(model.value, ["A": "1", "B": "2", "C": "3"])
    typeOver(entries(in: control)[0], "Z\n")
    XCTAssertEqual(model.value, ["A": "1", "Z": "2", "C": "3"])
    click(try control.control("Remove"))
    XCTAssertEqual(model.value, ["A": "1", "C": "3"])
    XCTAssertEqual(model.writes.count, 4)
  }

  func testDictionaryRefusesANameThatIsTaken() throws {
    let (model, control) = (Observable(["A": "1", "B": "2"]), BoundDictionary())
    control <-> model
    show(controls: control)
    typeOver(entries(in: control)[0], "B\n")
    typeOver(try control.control("New name"), "B\n")
    XCTAssertEqual(model.value, ["A": "1", "B": "2"])
    XCTAssertEqual(entries(in: control).map { $0.hasStyle("error") }, [true, false, false, false, true])
    XCTAssertEqual(control.shownTexts.count { $0 == "This name is taken" }, 2)
  }

  func testSetHasNoEchoAndKeepsMembersThatItDoesNotShow() throws {
    let (model, control) = (CountedModel<Set>(["x"]), BoundSet(choices: ["a", "b"]))
    control <-> model.observable
    show(controls: control)
    let toggled = SignalCount("toggled", of: try control.control("a"))
    model.value = ["a", "x"]
    XCTAssertEqual([toggled.count, model.writes.count], [1, 0])
    click(try control.control("b"))
    click(try control.control("a"))
    XCTAssertEqual(model.writes, [["a", "b", "x"], ["b", "x"]])
  }

  func testSetShowsAVetoAtOnce() throws {
    let (model, control) = (Observable<Set>(["a"]), BoundSet(choices: ["a", "b"]))
    control <-> model.map(get: { $0 }, set: { if !$1.isEmpty { $0 = $1 } })
    show(controls: control)
    click(try control.control("a"))
    XCTAssertEqual(gtk_toggle_button_get_active(try control.control("a").cast()), 1)
  }

  func testEachControlIsFreedWithItsWindow() {
    let models = (Observable([1]), Observable(["a": "b"]), Observable<Set>([1]), Observable("F1"))
    let times = (Observable(Duration.zero), Observable(Date()))
    var probes: [() -> Widget?] = []
    func bound<Control: Widget & Bindable>(_ control: Control, _ bind: (Control) -> Subscription) -> Widget {
      _ = bind(control)
      probes.append { [weak control] in control }
      return control
    }
    show(
      controls: bound(numbers()) { $0 <-> models.0 }, bound(BoundDictionary()) { $0 <-> models.1 },
      bound(BoundSet(choices: [1])) { $0 <-> models.2 }, bound(BoundShortcut()) { $0 <-> models.3 },
      bound(BoundDuration()) { $0 <-> times.0 }, bound(BoundDate()) { $0 <-> times.1 },
      bound(BoundCombo(choices: ["a"], takesText: true)) { $0 <-> models.3 }
    ).destroy()
    settle()
    XCTAssertEqual(probes.compactMap { $0() }.map { "\(Swift.type(of: $0))" }, [])
  }
}
