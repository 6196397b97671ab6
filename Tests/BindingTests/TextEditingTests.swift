import TestSupport

final class TextEditingTests: DisplayCase {
  private func fullName(_ first: Observable<String>, _ last: Observable<String>) -> Observable<String> {
    combine(first, last).map(
      get: { [$0.first, $0.second].filter { !$0.isEmpty }.joined(separator: " ") },
      set: { pair, text in
        let words = text.split(separator: " ")
        pair = Pair(words.prefix(1).joined(), words.dropFirst().joined(separator: " "))
      })
  }

  func testOtherEntryFollowsAndTheFirstKeepsItsCursor() {
    let (model, first, second) = (Observable("held"), BoundEntry(), BoundEntry())
    first <-> model
    second <-> model
    show(controls: first, second)
    first.focus()
    press("Home", "Right")
    type("XY")
    XCTAssertEqual(second.pointer.entryText, "hXYeld")
    XCTAssertEqual(first.pointer.cursor, 3)
    press("shift+End", "Return")
    var (start, end): (Int32, Int32) = (0, 0)
    gtk_editable_get_selection_bounds(OpaquePointer(first.pointer), &start, &end)
    XCTAssertEqual([start, end], [3, 6])
  }

  func testTypingOverASelectionWritesNoEmptyText() {
    let (model, entry) = (CountedModel("old"), BoundEntry())
    entry <-> model.observable
    show(controls: entry)
    retype(entry, "123")
    XCTAssertEqual(entry.pointer.entryText, "123")
    XCTAssertEqual(model.writes, ["1", "12", "123"])
  }

  func testNormalisedTextAppearsOnlyOnCommit() {
    let (model, entry) = (Observable("AD"), BoundEntry())
    model.subscribe(self) { _, new, _ in model <~ new.uppercased() }
    entry <-> model
    show(controls: entry)
    entry.focus()
    press("Home", "Right")
    type("bc")
    XCTAssertEqual([entry.pointer.entryText, model.value], ["AbcD", "ABCD"])
    XCTAssertEqual(entry.pointer.cursor, 3)
    press("Return")
    XCTAssertEqual(entry.pointer.entryText, "ABCD")
    XCTAssertEqual(entry.pointer.cursor, 3)
  }

  func testEscapeRestoresOnlyTheEditedField() {
    let (config, entry) = (Observable(Settings()), BoundEntry())
    entry <-> config.server.host
    show(controls: entry)
    retype(entry, "new")
    config.server.port <~ 1
    press("Escape")
    XCTAssertEqual(config.value.server, .init(host: "localhost", port: 1))
    XCTAssertEqual(entry.boundValue, "localhost")
  }

  func testEscapeRestoresAnOptionalThatTheEditCreated() {
    let (config, entry) = (Observable(Settings()), BoundEntry())
    entry <-> config.proxy[default: .init()].host
    show(controls: entry)
    retype(entry, "new")
    XCTAssertNotNil(config.value.proxy)
    press("Escape")
    XCTAssertNil(config.value.proxy)
  }

  func testAnotherChangeEndsTheEditAndIsTheNewBaseline() {
    let (model, entry) = (Observable("a"), BoundEntry())
    entry <-> model
    show(controls: entry)
    retype(entry, "typed")
    model <~ "outside"
    type("!")
    XCTAssertEqual(model.value, "outside!")
    press("Escape")
    XCTAssertEqual([model.value, entry.boundValue], ["outside", "outside"])
  }

  func testFullNameSplitsAndKeepsATrailingSpace() {
    let (first, last, entry) = (Observable(""), Observable(""), BoundEntry())
    entry <-> fullName(first, last)
    show(controls: entry)
    for (typed, parts) in [("Ana de la Cruz", ["Ana", "de la Cruz"]), ("Cher", ["Cher", ""]), ("Ada ", ["Ada", ""])] {
      retype(entry, typed)
      XCTAssertEqual([first.value, last.value], parts)
      XCTAssertEqual(entry.boundValue, typed)
    }
  }

  func testRollbackNeverPassesThroughAMappedSetterEvenOverALink() {
    let (first, last, linked) = (Observable("Mary Ann"), Observable("Lee"), Observable(""))
    linked <-> fullName(first, last)
    let entries = [BoundEntry(), BoundEntry()]
    entries[0] <-> fullName(first, last)
    entries[1] <-> linked
    show(controls: entries[0], entries[1])
    for entry in entries {
      entry.focus()
      press("Tab")
      XCTAssertEqual([first.value, last.value], ["Mary Ann", "Lee"])
      entry.focus()
      press("End", "s")
      XCTAssertEqual([first.value, last.value], ["Mary", "Ann Lees"])
      press("Escape")
      XCTAssertEqual([first.value, last.value, linked.value], ["Mary Ann", "Lee", "Mary Ann Lee"])
    }
  }
}
