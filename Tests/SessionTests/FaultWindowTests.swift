import CGLib
import TestSupport

/// The window when a save fails, or has been cut off.
final class FaultWindowTests: SessionCase, FaultySaving {
  func testWindowOffersTheHistoryCopyAfterAKilledSaveInPlace() throws {
    let (environment, calls) = try prepareFaults(isLinked: true)
    try startOver(isLinked: true)
    run(
      save,
      environment: environment.merging(["KNOBS_KILL": "\(try XCTUnwrap(calls.firstIndex(of: "ftruncate")))"]) { $1 })
    let knobs = launch("d/a.toml")
    see("was cut off")
    XCTAssertNotEqual(read("d/a.toml"), old)
    click("Restore")
    wait { read("d/other") == old }
    close(knobs)
  }

  func testWindowKeepsAnEditThatCannotBeSavedAndOffersRetry() throws {
    try startOver(isLinked: false)
    let knobs = launch("d/a.toml", "--key", "a")
    wait { read(".state/knobs/files.json") != nil }
    run(["prlimit", "--pid", "\(knobs.id)", "--fsize=1000:"])
    type("x\n")
    see("File too large")
    XCTAssertEqual(read("d/a.toml"), old)
    run(["prlimit", "--pid", "\(knobs.id)", "--fsize=unlimited:"])
    click("Retry")
    wait { read("d/a.toml") == new }
    close(knobs)
  }

  private func launchOnReadOnlyFile() throws -> Child {
    try startOver(isLinked: false)
    chmod(path("d/a.toml"), 0o444)
    return launch("d/a.toml", "--key", "a")
  }

  func testClosingWithAReadOnlyFileCanSaveItElsewhere() throws {
    let knobs = try launchOnReadOnlyFile()
    see("a.toml is read-only")
    type("x\n")
    click("Copy Changed File")
    XCTAssert(GtkRuntime.start())
    XCTAssertEqual(
      String(taking: gtk_clipboard_wait_for_text(gtk_clipboard_get_default(gdk_display_get_default()))), new)
    press("ctrl+w")
    click("Save As…")
    click("Save")
    wait { !knobs.isRunning }
    XCTAssertEqual([read("a.toml"), read("d/a.toml")], [new, old])
  }

  func testOwnReadOnlyFileIsUnlockedWithoutAPasswordAndKeepsItsMode() throws {
    let knobs = try launchOnReadOnlyFile()
    type("x\n")
    see("kept in this window")
    press("ctrl+l")
    wait { read("d/a.toml") == new }
    press("ctrl+l")
    see("a.toml is read-only")
    XCTAssertEqual(status().st_mode & 0o777, 0o444)
    close(knobs)
  }
}
