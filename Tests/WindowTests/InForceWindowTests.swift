import KnobsDocument
import TestSupport

@testable import KnobsPreferences

/// Rows show what the program has, and their edits go where they win.
final class InForceWindowTests: WindowCase {
  private let local = ".gitconfig.local"

  private func openGit() throws -> PreferencesWindow {
    try write("[user]\n\tname = ann\n", to: local)
    return try open("[user]\n\temail = a\n[include]\n\tpath = \(local)\n", as: ".gitconfig", at: "user.name")
  }

  private func git(_ key: String, savedBy window: PreferencesWindow) throws -> String {
    try window.store.flush()
    return run(["git", "config", "--includes", "-f", ".gitconfig", key]).output
  }

  private func retype(_ text: String, in title: String, of window: Window) throws {
    gtk_widget_grab_focus(try window.control(title))
    press("ctrl+a")
    type(text + "\n")
  }

  func testAHostShowsWhatItInheritsDimmedAndGetsALineOfItsOwn() throws {
    try write(".SH DESCRIPTION\n.TP\n.B Compression\nTakes a boolean.\n", to: "man/man5/ssh_config.5")
    setenv("MANPATH", path("man"), 1)
    defer { setenv("MANPATH", "", 1) }
    let file = try write("Host *\n  Compression yes\nHost a\n  Port 1\n", to: "ssh_config")
    let window = try makeWindow(for: file, readingManual: true)
    XCTAssert(window.reveal(key: try ConfigPath(parsing: "Host.a.Compression")))
    show(window)
    XCTAssertEqual(gtk_switch_get_active(try window.control("Compression").cast()), 1)
    XCTAssert(try window.control("Compression").hasStyle("knobs-off"))
    XCTAssert(window.shownTexts.contains("From Host * in \(file):2 Open"), "\(window.shownTexts)")
    click(try window.control("Compression"))
    try window.store.flush()
    XCTAssertEqual(read("ssh_config"), "Host a\n  Compression no\n\nHost *\n  Compression yes\nHost a\n  Port 1\n")
    XCTAssertFalse(try window.control("Compression").hasStyle("knobs-off"))
  }

  func testEditsOfTwoFilesAreUndoneAndRedoneInTurn() throws {
    let window = try openGit()
    XCTAssertEqual(try window.control("Name").entryText, "ann")
    try retype("bob", in: "Name", of: window)
    try retype("b", in: "Email", of: window)
    try retype("cy", in: "Name", of: window)
    func both() throws -> String { try git("user.name", savedBy: window) + git("user.email", savedBy: window) }
    XCTAssertEqual(try both(), "cy\nb\n")
    XCTAssertEqual(read(local), "[user]\n\tname = cy\n")
    for (keys, values) in [
      ("ctrl+z", "bob\nb\n"), ("ctrl+z", "bob\na\n"), ("ctrl+z", "ann\na\n"), ("ctrl+shift+z", "bob\na\n"),
      ("ctrl+shift+z", "bob\nb\n"),
    ] {
      press(keys)
      XCTAssertEqual(try both(), values)
    }
    try retype("c", in: "Email", of: window)
    XCTAssertFalse(window.store.state.value.canRedo)
  }

  func testAnUnsavedEditOfAnIncludedFileCountsAsTheWindowsOwn() throws {
    let window = try openGit()
    try retype("bob", in: "Name", of: window)
    XCTAssert(window.store.state.value.hasUnsavedChanges)
    XCTAssert(window.store.messages.unsavedDiff.contains("+\tname = bob"))
    window.store.discardChanges()
    wait(for: "the old name") { (try? window.control("Name").entryText) == "ann" }
    XCTAssertEqual(try git("user.name", savedBy: window), "ann\n")
  }

  func testARowFollowsAnIncludedFileAndANewDropIn() throws {
    let window = try openGit()
    try write("[user]\n\tname = outside\n", to: local)
    wait(for: "the new name") { (try? window.control("Name").entryText) == "outside" }
    let unit = try open("[Service]\nUser=a\n", as: "a.service", at: "Service.User")
    try write("[Service]\nUser=b\n", to: "a.service.d/new.conf")
    wait(for: "the drop-in") { unit.shownTexts.contains("Overridden by \(self.path("a.service.d/new.conf")):2 Open") }
    XCTAssertEqual(try unit.control("User").entryText, "b")
  }

  func testASaveIsRefusedIfAnotherLineHasComeToWinMeanwhile() throws {
    let window = try open("[Service]\nUser=a\n", as: "a.service", at: "Service.User")
    window.store.saveMode <~ .manually
    try retype("b", in: "User", of: window)
    try write("[Service]\nUser=c\n", to: "a.service.d/new.conf")
    XCTAssertThrowsError(try window.store.flush())
    XCTAssertEqual(read("a.service"), "[Service]\nUser=a\n")
    wait(for: "the way on") { window.hasControl("Save Anyway") }
    click(try window.control("Save Anyway"))
    wait(for: "the save") { self.read("a.service") == "[Service]\nUser=b\n" }
  }

  func testATypedValueGoesBelowAThemeAndEscapeTakesItsLineAway() throws {
    try write("title=dark\n", to: "foot/themes/dark")
    let text = "title=a\ninclude=\(path("foot/themes/dark"))\n"
    let window = try open(text, as: "foot/foot.ini", at: "title")
    XCTAssertEqual(try window.control("Title").entryText, "dark")
    type("xy")
    press("Escape")
    XCTAssertFalse(window.store.state.value.hasUnsavedChanges)
    try retype("a", in: "Title", of: window)
    try window.store.flush()
    XCTAssertEqual([read("foot/foot.ini"), read("foot/themes/dark")], [text + "title=a\n", "title=dark\n"])
  }

  func testASecretOfAnotherFileStaysHidden() throws {
    try write("[sendemail]\n\tsmtpPass = hunter2secret\n", to: local)
    let text =
      "[sendemail]\n\tsmtpPass = a\n[include]\n\tpath = \(local)\n[includeIf \"onbranch:a\"]\n\tpath = \(local)\n"
    let window = try open(text, as: ".gitconfig", at: "sendemail.smtpPass")
    XCTAssertEqual(gtk_entry_get_visibility(try window.control("SMTP Pass").cast()), 0)
    XCTAssertFalse(window.shownTexts.joined().contains("hunter2"))
  }

  func testARowAsksWhetherToExpandAndItsMenuChangesThat() throws {
    let window = try open("place=a\n", as: ".bashrc", at: "place")
    try retype("$HOME/a", in: "Place", of: window)
    click(try window.control("Expand Variables"))
    try window.store.flush()
    XCTAssertEqual(shell("source .bashrc; [ \"$place\" = ~/a ]").status, 0)
    try choose("Keep as Text", of: "Place", in: window)
    try window.store.flush()
    XCTAssertEqual(shell("source .bashrc; echo \"$place\"").output, "$HOME/a\n")
  }

  func testASwitchThatIsCommentedOutIsOffInAStartupFileAndElsewhereUnknown() throws {
    let window = try open("#force=yes\n", as: ".bashrc", at: "force")
    XCTAssertEqual(gtk_switch_get_active(try window.control("Force").cast()), 0)
    for text in ["#force=yes\nforce=yes\n", "#force=yes\n"] {
      click(try window.control("Force"))
      try window.store.flush()
      XCTAssertEqual(read(".bashrc"), text)
    }
    let other = try open("#START=yes\n", as: "etc/default/a", at: "START")
    XCTAssert(try other.control("Start").hasStyle("knobs-unknown"))
  }
}
