import TestSupport

/// Rows that are refused beside others, and the drafts that they leave.
final class DraftTests: SessionCase {
  private func enter(_ text: String, in row: String) {
    click(row)
    press("ctrl+a")
    type(text + "\n")
  }

  /// Leaves a draft in which `b` is "draft".
  private func leaveDraft() throws {
    try write("a = 'one'\nb = 'two'\n", to: "a.toml")
    let knobs = launch("a.toml", "--key", "b")
    type("draft")
    knobs.signal(SIGTERM)
    expectCleanExit(of: knobs)
  }

  func testAGoodRowIsSavedBesideARefusedOneWhichIsOfferedNextTime() throws {
    try installKettle()
    try write("a=x\nb=x\n", to: kettleFile)
    let knobs = launch("-p", "kettle", "--key", "a")
    type("lava\n")
    see("Kettle refuses this")
    enter("good", in: "B")
    // The signal must not overtake Enter. Once the window has answered, it has handled the keys before.
    see("Kettle refuses this")
    knobs.signal(SIGTERM)
    wait { !knobs.isRunning }
    XCTAssertEqual(read(kettleFile), "a=x\nb=good\n")
    let next = launch("-p", "kettle")
    see("has changes that were not saved: a.")
    close(next)
  }

  func testSaveAnywayWritesOnlyItsOwnRow() throws {
    try installKettle()
    let rows = ["A", "B", "C", "D", "E", "F", "G"]
    let text = rows.map { $0.lowercased() + "=x\n" }.joined()
    try write(text, to: kettleFile)
    let knobs = launch("-p", "kettle", "--key", "a")
    type("lava\n")
    for row in rows.dropFirst() {
      press("ctrl+f")
      type("\(row.lowercased())\n")
      type("lava\n")
    }
    see("Kettle refuses this: g=lava")
    click("Save Anyway")
    wait { read(kettleFile) != text }
    see("Kettle refuses this")
    XCTAssertEqual(read(kettleFile)?.ranges(of: "lava").count, 1)
    knobs.signal(SIGTERM)
    wait { !knobs.isRunning }
    XCTAssertEqual(read(kettleFile)?.ranges(of: "lava").count, 1)
  }

  func testADraftIsMergedWithWhatTheFileHasBecomeAndCanBeUndone() throws {
    try leaveDraft()
    try write("# new\na = 'other'\nb = 'two'\n", to: "a.toml")
    let knobs = launch("a.toml")
    click("Restore Draft")
    wait { read("a.toml") == "# new\na = 'other'\nb = 'draft'\n" }
    press("ctrl+z")
    wait { read("a.toml") == "# new\na = 'other'\nb = 'two'\n" }
    close(knobs)
  }

  func testADraftStaysUntilItIsDiscarded() throws {
    try leaveDraft()
    for isDiscarded in [false, true] {
      let knobs = launch("a.toml")
      see("A draft from")
      if isDiscarded { click("Discard Draft") }
      close(knobs)
      XCTAssertEqual(run(["find", ".", "-name", "*.draft"]).output.isEmpty, isDiscarded)
    }
    XCTAssertEqual(read("a.toml"), "a = 'one'\nb = 'two'\n")
  }

  func testWhatIsDiscardedOnClosingLeavesNoDraft() throws {
    try installKettle()
    let knobs = launch("-p", "kettle", "--key", "spout")
    type("lava\n")
    press("ctrl+w")
    click("Discard")
    expectCleanExit(of: knobs)
    XCTAssertEqual(run(["find", ".", "-name", "*.draft"]).output, "")
  }

  func testATextThatItsRowRefusesComesBackInEveryKindOfField() throws {
    let kinds = [
      ("1", #"{"type": "integer", "maximum": 5}"#), ("'1'", #"{"type": "string", "maxLength": 1}"#),
      ("'1'", #"{"type": "string", "maxLength": 1, "examples": ["1", "2"]}"#),
      (#""1\n""#, #"{"type": "string", "maxLength": 2}"#),
    ]
    for (value, rule) in kinds {
      try write(#"{"properties": {"a": \#(rule)}}"#, to: "schema.json")
      try write("a = \(value)\n", to: "a.toml")
      let knobs = launch("a.toml", "--key", "a")
      press("ctrl+a")
      type("98765")
      wait { run(["grep", "-rl", "98765", ".state"]).status == 0 }
      knobs.signal(SIGTERM)
      expectCleanExit(of: knobs)
      let next = launch("a.toml")
      click("Restore Draft")
      click("Save Anyway")
      wait(for: rule) { read("a.toml")?.contains("98765") == true }
      close(next)
    }
  }

  func testAStoredDraftOpensWholeAndLeavesTheWindowItsSize() throws {
    let file = try write("a = 'one'\nb = 2\n", to: "a.toml")
    try write(projectText("Tests/Fixtures/2/a.draft"), to: ".state/knobs/drafts/\(storedName(of: file))/1-1.draft")
    let knobs = launch("a.toml")
    see("not saved: a, b.")
    let height = run(["xdotool", "getwindowfocus", "getwindowgeometry"]).output.split { !$0.isNumber }.last
    XCTAssertLessThan(try XCTUnwrap(height.flatMap { Int($0) }), 800)
    click("Restore Draft")
    click("Use as Text")
    wait { read("a.toml")?.replacing("\"", with: "'") == "a = 'draft'\nb = 'x'\n" }
    close(knobs)
  }
}
