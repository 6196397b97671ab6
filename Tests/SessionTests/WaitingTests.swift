import TestSupport

/// The window while a save has to wait, and while it cannot watch its file.
final class WaitingTests: SessionCase {
  /// Holds the lock on the file's folder until it is ended.
  private func lockFolder() -> Child {
    let lock = start(["flock", "--no-fork", "d", "sh", "-c", "echo locked; exec sleep 600"])
    wait { !lock.output.isEmpty }
    return lock
  }

  private func withoutWatches(_ arguments: String...) throws -> [String] {
    let limit = "echo 0 > /proc/sys/user/max_inotify_watches"
    try XCTSkipUnless(run(["unshare", "-r", "sh", "-c", limit]).status == 0, "No user namespace can be made here")
    return ["unshare", "-r", "sh", "-c", limit + #" && exec "$@""#, "sh", product("knobs")] + arguments
  }

  func testWindowAnswersWhileTheFolderIsLockedAndSavesAfterwards() throws {
    try write("a = 1\nb = 1\n", to: "d/a.toml")
    let knobs = launch("d/a.toml", "--key", "a")
    let lock = lockFolder()
    let start = Date()
    type("2\n")
    see("Waiting for another program to unlock")
    click("B")
    press("ctrl+a")
    type("x")
    see("Use as Text")
    press("BackSpace")
    type("3\n")
    // Longer than a command puts up with a lock.
    for seconds in [4.0, 8, 12] { wait { Date().timeIntervalSince(start) > seconds } }
    see("Waiting…")
    XCTAssertEqual(read("d/a.toml"), "a = 1\nb = 1\n")
    lock.signal(SIGKILL)
    wait { read("d/a.toml") == "a = 2\nb = 3\n" }
    see("Saved")
    close(knobs)
  }

  func testClosingDuringAWaitAsksAndClosesOnceSaved() throws {
    try write("a = 1\n", to: "d/a.toml")
    let knobs = launch("d/a.toml", "--key", "a")
    let lock = lockFolder()
    type("2")
    press("ctrl+w")
    see("The window will close when they are saved.")
    lock.signal(SIGKILL)
    expectCleanExit(of: knobs)
    XCTAssertEqual(read("d/a.toml"), "a = 2\n")
  }

  func testExitWaitsForTheSave() throws {
    try write("a = 1\n", to: "d/a.toml")
    let knobs = launch("d/a.toml", "--key", "a")
    let lock = lockFolder()
    type("2\n")
    see("Waiting…")
    knobs.signal(SIGTERM)
    wait { run(["xdotool", "search", "--onlyvisible", "--pid", "\(knobs.id)"]).output.isEmpty }
    XCTAssert(knobs.isRunning)
    lock.signal(SIGKILL)
    expectCleanExit(of: knobs)
    XCTAssertEqual(read("d/a.toml"), "a = 2\n")
  }

  func testWindowAnswersWhileTheDiskIsSlow() throws {
    try write("a = 1\n", to: "d/a.toml")
    let knobs = launch(
      "d/a.toml", "--key", "a", environment: ["LD_PRELOAD": buildFaults(), "KNOBS_SLOW_WHILE": path("slow")])
    try write("", to: "slow")
    type("2\n")
    see("Waiting for the disk")
    type("x")
    see("Use as Text")
    press("Escape")
    unlink(path("slow"))
    wait { read("d/a.toml") == "a = 2\n" }
    close(knobs)
  }

  func testWatchEndsWhenNoWatchIsLeft() throws {
    try write("a = 1\n", to: "a.toml")
    let watch = run(try withoutWatches("watch", "-f", "a.toml"))
    XCTAssertEqual(watch.status, 1)
    XCTAssert(watch.errors.contains("limit on inotify watches"), watch.errors)
  }

  func testWindowThatCannotWatchSaysSoAndReadsAgainOnFocus() throws {
    try write("a = 1\n", to: "a.toml")
    let knobs = launch(command: try withoutWatches("a.toml"))
    see("limit on inotify watches")
    let other = start([product("knobs")])
    waitForFocus(of: other)
    try write("a = 1\nfresh = 2\n", to: "a.toml")
    close(other)
    waitForFocus(of: knobs)
    see("Fresh")
    close(knobs)
  }
}
