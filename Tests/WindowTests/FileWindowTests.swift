import KnobsDocument
import TestSupport

@testable import KnobsPreferences
@testable import KnobsSession

final class FileWindowTests: WindowCase {

  func testEveryRowOfEveryRealFileAndSchemaIsBuiltWithoutAWarningOrAWrite() throws {
    try copy("real", to: ".")
    try copy("schemas", to: ".")
    let files = try FileManager.default.subpathsOfDirectory(atPath: folder).filter {
      $0.contains(/^real\/[a-z]+\/|\/config\./)
    }
    XCTAssertEqual(files.count, 65 + 19)
    for name in files {
      let before = read(name)
      let window = show(try makeWindow(for: path(name)))
      let store = window.store
      let environment = RowEnvironment(
        store: store, details: .file, showsKeys: Observable(true), removals: RemovalNotice(of: window.store),
        isNarrow: Observable(false))
      XCTAssert(!store.form.pages.isEmpty && store.state.value.failure == nil, name)
      for page in name.hasPrefix("schemas") ? store.form.pages : [] { window.pages.reveal(Form.Route(page: page)) }
      for setting in store.form.settings.prefix(name.hasPrefix("schemas") ? .max : 150) {
        RowView(setting, in: environment).destroy()
      }
      window.close()
      wait { window.isDestroyed }
      XCTAssertEqual(takeWarnings(), [], name)
      XCTAssert(read(name) == before && !store.state.value.canUndo, name)
    }
  }

  func testAnotherProgramsFileIsSavedOnCommitAndNeverInMidEdit() throws {
    let window = try open("name = 'a'\n", as: "a.toml", at: "name")
    type("half")
    let start = Date()
    wait { Date().timeIntervalSince(start) > 0.8 }
    XCTAssertEqual(read("a.toml"), "name = 'a'\n")
    XCTAssert(window.shownTexts.contains("Editing…"))
    press("Return")
    wait { read("a.toml") == "name = 'half'\n" }
  }

  func testTypingGoesOnWhileAnotherProgramAddsKeys() throws {
    let window = try open("name = 'a'\n", as: "a.toml", at: "name")
    type("on")
    try write((0..<20).map { "k\($0) = 1\n" }.joined() + "name = 'a'\n", to: "a.toml")
    wait { window.shownTexts.contains("k0") }
    type("ce\n")
    wait { read("a.toml")?.hasSuffix("k19 = 1\nname = 'once'\n") == true }
  }

  func testUnknownNumberIsEmptyAndWhatTheSchemaRefusesIsExplainedAndNotSaved() throws {
    try write(#"{"properties": {"n": {"type": "integer", "multipleOf": 5}}}"#, to: "schema.json")
    let window = try open("", as: "a.toml", at: "n")
    XCTAssertEqual(try window.control("N").entryText, "")
    let placeholder = gtk_entry_get_placeholder_text(try window.control("N").cast())
    XCTAssertEqual(String(borrowing: placeholder), "Not set")
    type("7")
    wait { window.shownTexts.contains("Enter a multiple of 5") }
    press("Escape")
    XCTAssertEqual(try window.control("N").entryText, "")
    type("0\n")
    wait { read("a.toml") == "n = 0\n" }
  }

  func testMenuCopiesTheKeyRenamesAndChangesTheType() throws {
    let window = try open("[t]\nn = 1 # c\n", as: "a.toml", at: "t.n")

    try choose("Copy Key", of: "N", in: window)
    XCTAssertEqual(
      String(taking: gtk_clipboard_wait_for_text(gtk_clipboard_get_default(gdk_display_get_default()))), "t.n")
    try choose("Rename…", of: "N", in: window)
    type("m\n")
    try choose("Change to Text", of: "M", in: window)
    wait { read("a.toml") == "[t]\nm = \"1\" # c\n" }
    press("ctrl+z", "ctrl+z")
    wait { read("a.toml") == "[t]\nn = 1 # c\n" }
  }

  func testNameThatTheFormatCannotHoldIsRefusedInThePromptAndUndoGivesTheOriginalBytes() throws {
    let original = "[core]\n\ta = 1 # one\n\tb = 2\n"
    let window = try open(original, as: ".gitconfig", at: "core.a")
    click(try window.control("Remove A"))
    try choose("Rename…", of: "B", in: window)
    type("b_b\n")
    XCTAssert(window.shownTexts.contains("A file for Git cannot have the key \"b_b\""))
    press("Escape")
    wait { read(".gitconfig") == "[core]\n\tb = 2\n" }
    press("ctrl+z", "ctrl+z")
    wait { read(".gitconfig") == original }
  }

  func testGuessedNumberOffersToTakeText() throws {
    let window = try open("port=80\n", as: "a.ini", at: "port")
    XCTAssertFalse(window.shownTexts.contains("Use as Text"))
    type("abc")
    click(try window.control("Use as Text"))
    wait { read("a.ini") == "port=abc\n" }
    XCTAssertFalse(window.shownTexts.contains("Use as Text"))
    type("x y\n")
    wait { read("a.ini") == "port=x y\n" }
  }

  func testNumberOfASchemaOffersNoText() throws {
    try write(#"{"properties": {"port": {"type": "integer"}}}"#, to: "schema.json")
    let window = try open("port=80\n", as: "a.ini", at: "port")
    type("abc")
    XCTAssert(window.shownTexts.contains("Enter a whole number"))
    XCTAssertFalse(window.shownTexts.contains("Use as Text"))
  }

  func testKindOfTheWholeFileIsPickedInItsHeading() throws {
    let kinds = ["a", "b"].map {
      #"{"required": ["kind"], "properties": {"kind": {"const": "\#($0)"}, "\#($0)x": {}}}"#
    }
    try write(#"{"oneOf": [\#(kinds.joined(separator: ","))]}"#, to: "schema.json")
    let window = try open("kind = 'a'\n", as: "a.toml")
    click(try window.control("Kind of General"))
    click(try window.control("B"))
    wait { read("a.toml") == "kind = 'b'\n" }
    XCTAssert(window.shownTexts.contains("bx"))
  }

  func testListIsEditedOnASubpageWithAWayBack() throws {
    let window = try open("l = ['a', 'b']\n", as: "a.toml", at: "l")
    press("Return")
    click(try window.control("Add to L"))
    type("c\n")
    click(try window.control("Move Item 3 Up"))
    click(try window.control("Remove Item 1"))
    wait { read("a.toml") == "l = ['c', 'b']\n" }
    press("alt+Left")
    wait { window.shownTexts.contains("2 items: c, b") }
  }

  func testMarkupIsShownLiterallyAlsoInALongDescription() throws {
    let long = "<b>bold</b> &amp; " + String(repeating: "word ", count: 60) + "end"
    let window = try open("# \(long)\n'<i>k</i>' = '<u>v'\n", as: "a.toml", at: "<i>k</i>")
    XCTAssertEqual(try window.control("<i>k</i>").entryText, "<u>v")
    XCTAssert(window.shownTexts.contains { $0.hasPrefix("<b>bold</b> &amp; word") && $0.hasSuffix("… More") })
    press("shift+Tab", "shift+Tab", "Return")
    wait { window.shownTexts.contains { $0.hasSuffix("… Less") } }
    XCTAssert(window.shownTexts.contains { $0.hasPrefix("word") && $0.hasSuffix("word end") })
  }

  func testAFilesClosedWindowAndItsStoreAreFreed() throws {
    weak var core: Store?
    do {
      let window = try makeWindow(for: write("a = 1\n", to: "a.toml"))
      core = window.store
      window.destroy()
    }
    wait { core == nil }
  }
}
