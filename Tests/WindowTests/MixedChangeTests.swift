import KnobsDocument
import KnobsPreferences
import TestSupport

@testable import KnobsSession

/// The user and another program at work on one file.
final class MixedChangeTests: WindowCase {
  private func open(_ text: String) throws -> (store: Store, window: PreferencesWindow) {
    let window = try open(text, as: "config.toml")
    return (window.store, window)
  }

  func testNoAcknowledgedEditIsLostAmongThousandsOfEditsUndosAndOutsideWrites() throws {
    var (mine, theirs) = ([0, 0, 0, 0], [0, 0, 0])
    func text() -> String {
      (mine.enumerated().map { "m\($0) = \($1) # mine\n" } + theirs.enumerated().map { "t\($0) = \($1)\n" }).joined()
    }
    let (store, window) = try open(text())
    let entries = try mine.indices.map { try window.control("m\($0)") }
    let actions = gtk_widget_get_action_group(window.pointer, "win")
    var (done, undone): ([[Int]], [[Int]]) = ([], [])
    var random = SeededGenerator(seed: 66)
    for step in 1...4000 {
      switch random.below(10) {
      case 0...3:
        let index = random.below(mine.count)
        (done, undone) = (done + [mine], [])
        mine[index] = step
        gtk_entry_set_text(entries[index].cast(), "\(step)")
        gtk_widget_activate(entries[index])
      case 4, 5:
        g_action_group_activate_action(actions, "undo", nil)
        if let earlier = done.popLast() { (undone, mine) = (undone + [mine], earlier) }
      case 6:
        g_action_group_activate_action(actions, "redo", nil)
        if let later = undone.popLast() { (done, mine) = (done + [mine], later) }
      case 7, 8:
        let index = random.below(theirs.count)
        let changed = try XCTUnwrap(read()).replacing("t\(index) = \(theirs[index])\n", with: "t\(index) = \(step)\n")
        theirs[index] = step
        rename(try write(changed, to: random.pick(["config.toml", "new"])), path("config.toml"))
      default:
        if random.below(2) == 0 { settle() }
        try store.flush()
        XCTAssertEqual(read(), text(), "step \(step)")
      }
      guard entries.map(\.entryText) == mine.map(String.init) else {
        return XCTFail("The window differs at step \(step)")
      }
    }
  }

  func testBarShowsBothValuesAndTheUserPicks() throws {
    for (answer, result) in [("Keep Mine", "a = 2\n"), ("Use Theirs", "a = 3\n")] {
      let (store, window) = try open("a = 1\n")
      gtk_entry_set_text(try window.control("A").cast(), "2")
      try write("a = 3\n")
      wait { window.shownTexts.contains("Another program set a to 3 while you set it to 2.") }
      click(try window.control(answer))
      try store.flush()
      XCTAssertEqual(read(), result)
      window.destroy()
    }
  }

  func testListThatChangedOutsideNeverTakesAnEditAtTheWrongIndex() throws {
    let (store, window) = try open("l = ['a', 'b']\n")
    window.reveal(key: try ConfigPath(parsing: "l[1]"))
    type("B")
    try write("l = ['new', 'a', 'b']\n")
    wait { window.hasControl("Item 3") }
    type("C")
    try store.flush()
    XCTAssertEqual(read(), "l = ['new', 'a', 'BC']\n")
    store.undo()
    store.undo()
    try store.flush()
    XCTAssertEqual(read(), "l = ['new', 'a', 'b']\n")
    try store.apply([.remove(try ConfigPath(parsing: "l[0]"))])
    try write("l = ['first', 'new', 'a', 'b']\n")
    wait { !store.state.value.conflicts.isEmpty }
    XCTAssertEqual(read(), "l = ['first', 'new', 'a', 'b']\n")
    store.discardChanges()
  }

  func testConflictIsBackWhenTheTypingOverItIsCancelled() throws {
    let window = try open("a = 1\n", as: "a.toml", at: "a")
    try window.store.apply([.set(try ConfigPath(parsing: "a"), .integer(2))])
    try write("a = 3\n", to: "a.toml")
    wait { window.shownTexts.contains("Keep Mine") }
    type("4")
    press("Escape")
    click(try window.control("Keep Mine"))
    wait { read("a.toml") == "a = 2\n" }
  }

  func testClosingAsksAboutAConflictThatARefusalHides() throws {
    let window = try open("a = 1\n", as: "a.toml", at: "a")
    try window.store.apply([.set(try ConfigPath(parsing: "a"), .integer(2))])
    try write("a = 3\n", to: "a.toml")
    wait { window.shownTexts.contains("Keep Mine") }
    press("ctrl+z", "ctrl+w")
    wait(for: "the question") { gtk_grab_get_current() != nil }
    XCTAssertFalse(window.isDestroyed)
    window.store.discardChanges()
  }

  func testRowFollowsItsCommentAndBeingCommentedOut() throws {
    let window = try open("# Old help\nfont = 'x'\n", as: "a.toml", at: "font")
    try write("# New help\n# font = 'x'\n", to: "a.toml")
    wait { window.shownTexts.contains("New help") && window.hasControl("Turn On Font") }
    XCTAssertEqual(try window.control("Font").entryText, "x")
    XCTAssertFalse(window.shownTexts.contains("Old help"))
  }

  func testTypingInAnItemGoesOnWhileAnotherItemChanges() throws {
    let window = try open("[[s]]\nhost = 'a'\n[[s]]\nport = 1\n", as: "a.toml", at: "s[0].host")
    type("exam")
    try write("[[s]]\nhost = 'a'\n[[s]]\nport = 2\n", to: "a.toml")
    wait { window.store.state.value.values.description.contains("2") }
    type("ple\n")
    wait { read("a.toml") == "[[s]]\nhost = 'example'\n[[s]]\nport = 2\n" }
  }

  func testKeysDoNotLandInAnotherItemOfAStructsList() throws {
    struct Lists: Codable, Equatable {
      var tags: [String] = []
    }
    let store = ConfigStore(defaults: Lists(), file: try write("tags = ['a', 'b']\n")) {
      Page("All") { Group { ListRow("Tags", \.tags) } }
    }
    let window = show(PreferencesWindow(store))
    window.reveal(key: try ConfigPath(parsing: "tags[1]"))
    try write("tags = ['new', 'a', 'b']\n")
    wait { window.hasControl("Item 3") }
    type("X")
    XCTAssertEqual(store.config.value.tags, ["new", "a", "bX"])
  }

  func testDeletedFileCanBePutBack() throws {
    let (_, window) = try open("a = 1 # mine\n")
    unlink(path("config.toml"))
    wait { window.shownTexts.contains("config.toml has been deleted or moved.") }
    click(try window.control("Put It Back"))
    wait { read() == "a = 1 # mine\n" && window.shownTexts.contains("A") }
  }
}
