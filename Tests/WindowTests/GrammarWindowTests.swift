import KnobsDocument
import TestSupport

@testable import KnobsPreferences

final class GrammarWindowTests: WindowCase {
  private let (work, all) = ("# work\nHost work\n  User ada\n", "Host *\n  Port 22\n")

  private func add(_ name: String, in table: String, of window: Window) throws {
    gtk_widget_grab_focus(try window.control("New Key in " + table))
    type(name + "\n")
  }

  private func saved(_ window: PreferencesWindow, as name: String) throws -> String? {
    try window.store.flush()
    return read(name)
  }

  func testAHostIsAddedRenamedMovedAndRemovedWhole() throws {
    let window = try open(work + "\n" + all, as: "ssh_config", at: "Host.work")
    click(try window.control("Move work Down"))
    XCTAssertEqual(try saved(window, as: "ssh_config"), all + "\n" + work)
    press("ctrl+z")
    try choose("Rename…", of: "work", in: window)
    type("job\n")
    try add("home", in: "Host", of: window)
    try add("HostName", in: "home", of: window)
    type("h.example\n")
    press("alt+Left")
    let home = "Host home\n  HostName h.example\n\n"
    XCTAssertEqual(try saved(window, as: "ssh_config"), "# work\nHost job\n  User ada\n\n" + home + all)
    click(try window.control("Remove job"))
    XCTAssertEqual(try saved(window, as: "ssh_config"), home + all)
  }

  func testADottedKeyGoesIntoItsSectionOfAGitConfig() throws {
    let window = try open("", as: ".gitconfig")
    try add("pull.rebase", in: "General", of: window)
    type("true\n")
    XCTAssertEqual(try saved(window, as: ".gitconfig"), "[pull]\n\trebase = true\n")
    XCTAssertEqual(run(["git", "config", "-f", ".gitconfig", "pull.rebase"]).output, "true\n")
  }

  func testABareSwitchIsCommentedOutAndBackIn() throws {
    let window = try open("[options]\nColor\n", as: "pacman.conf", at: "options.Color")
    click(try window.control("Color"))
    XCTAssertEqual(try saved(window, as: "pacman.conf"), "[options]\n#Color\n")
    XCTAssertEqual(gtk_switch_get_active(try window.control("Color").cast()), 0)
    click(try window.control("Color"))
    XCTAssertEqual(try saved(window, as: "pacman.conf"), "[options]\nColor\n")
  }

  func testANewItemOfAYAMLListIsWrittenWithItsFirstKey() throws {
    let window = try open("l:\n  - a: 1\n", as: "a.yaml", at: "l[0]")
    click(try window.control("Add to L"))
    XCTAssertEqual(try saved(window, as: "a.yaml"), "l:\n  - a: 1\n")
    if !window.shownTexts.contains("L › Item 2") { click(try window.control("Item 2")) }
    try add("b", in: "Item 2", of: window)
    type("x\n")
    XCTAssertEqual(try saved(window, as: "a.yaml"), "l:\n  - a: 1\n  - b: x\n")
  }

  func testADoubtRefusesAValueUntilItIsSavedAnywayForThatRowAlone() throws {
    let window = try open("name=a\nother=b\n", as: "a.ini", at: "name")
    type("a#b\n")
    wait { window.shownTexts.contains { $0.hasSuffix("some readers take the # in this value for syntax") } }
    XCTAssert(["Choose Format…", "Not saved"].allSatisfy(window.shownTexts.contains))
    click(try window.control("Save Anyway"))
    wait { read("a.ini") == "name=a#b\nother=b\n" && window.shownTexts.contains("Saved") }
    XCTAssertFalse(window.shownTexts.contains("Save Anyway"))
    XCTAssert(window.reveal(key: ConfigPath([.key("other")])))
    type("c;d\n")
    wait { window.shownTexts.contains("Save Anyway") }
    try window.store.flush()
    XCTAssertEqual(read("a.ini"), "name=a#b\nother=b\n")
  }

  func testADoubtAboutASwitchOrARemovalCanBeOverruledToo() throws {
    let window = try open("quiet\nlong = a \\\nn = 1\n", as: "a.ini", at: "quiet")
    click(try window.control("Quiet"))
    click(try window.control("Save Anyway"))
    wait { read("a.ini") == "quiet = false\nlong = a \\\nn = 1\n" }
    click(try window.control("Remove Long"))
    click(try window.control("Save Anyway"))
    wait { read("a.ini") == "quiet = false\nn = 1\n" }
  }

  func testAWindowThatGoesWithItsMenuOpenPointsToNoFreedWidget() throws {
    let window = try open("name=a\n", as: "a.ini", at: "name")
    type("a#b\n")
    wait { window.shownTexts.contains("Save Anyway") }
    gtk_widget_grab_focus(try window.control("Save Anyway"))
    press("F10")
    wait { gtk_grab_get_current() != nil }
    window.destroy()
    XCTAssertNil(gtk_window_get_focus(window.cast()))
  }

  func testARowThatTheFileLocksTakesNoInput() throws {
    let window = try open("[a][$i]\nname=x\n", as: "kwinrc", at: "a.name")
    XCTAssert(window.shownTexts.contains("Locked by a mark in the file"))
    XCTAssertEqual(gtk_widget_is_sensitive(try window.control("Name")), 0)
  }

  func testTmuxsOtherCommandsAreShownAsText() throws {
    let window = try open("set -g mouse on\nrun-shell a\n", as: "tmux.conf")
    press("ctrl+Page_Up")
    wait { window.shownTexts.contains("run-shell a") }
  }
}
