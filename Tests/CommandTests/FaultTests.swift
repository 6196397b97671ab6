import CGLib
import TestSupport

/// Saves that fail, or are killed, at every step.
final class FaultTests: MainLoopCase, FaultySaving {
  private var attribute: Int { getxattr(path("d/a.toml"), "user.note", nil, 0) }
  private var leftovers: [String] {
    (try? FileManager.default.contentsOfDirectory(atPath: path("d")))?.filter { $0.hasPrefix(".") } ?? []
  }

  /// The file is whole, or it was being written in place and Knobs offers, and has, its old bytes.
  private func expectNothingLost(isLinked: Bool, _ context: String) -> Bool {
    guard read("d/a.toml") != old, read("d/a.toml") != new else { return false }
    XCTAssert(isLinked, context)
    let torn = read("d/a.toml")
    XCTAssert(knobs("check", "-f", "d/a.toml").errors.contains("knobs restore 1"), context)
    XCTAssertEqual(read("d/a.toml"), torn, "nothing is restored unasked")
    knobs("restore", "1", "-f", "d/a.toml")
    XCTAssert(read("d/other") == old && knobs("check", "-f", "d/a.toml").errors.isEmpty, context)
    return true
  }

  func testFailureOfAnySystemCallLeavesTheFileWhollyOldOrNewAndWhatItWas() throws {
    for isLinked in [false, true] {
      let (environment, calls) = try prepareFaults(isLinked: isLinked)
      XCTAssert(
        Set(calls).isSuperset(of: ["open", "pwrite", "fsync", "rename", isLinked ? "ftruncate" : "fchown"]), "\(calls)")
      let hadAttribute = attribute
      for (index, call) in calls.enumerated() {
        try startOver(isLinked: isLinked)
        let result = run(save, environment: environment.merging(["KNOBS_FAULT": "\(index + 1)"]) { $1 })
        let context = "call \(index + 1), \(call): \(result.status) \(result.errors)"
        XCTAssert(read("d/a.toml") == (result.status == 0 ? new : old), context)
        XCTAssert(result.status == 0 || (result.status == 1 && result.errors.contains("No space left")), context)
        XCTAssert(
          status().st_mode & 0o777 == 0o640 && status().st_nlink == (isLinked ? 2 : 1) && attribute == hadAttribute,
          context)
        XCTAssertEqual(leftovers, [], context)
      }
      print("faults: \(calls.count) calls")
    }
  }

  func testKillAtAnySystemCallLosesNothingAndLeavesNoLock() throws {
    for isLinked in [false, true] {
      let (environment, calls) = try prepareFaults(isLinked: isLinked)
      var torn = 0
      for (index, call) in calls.enumerated() {
        try startOver(isLinked: isLinked)
        run(save, environment: environment.merging(["KNOBS_KILL": "\(index + 1)"]) { $1 })
        for name in leftovers {
          XCTAssertEqual(status("d/" + name).st_mode & 0o777 & ~0o640, 0, "never more readable than the original")
        }
        if expectNothingLost(isLinked: isLinked, "call \(index + 1), \(call)") { torn += 1 }
        XCTAssertEqual(run(save).status, 0)
        XCTAssertEqual(leftovers, [])
      }
      XCTAssertEqual(torn > 0, isLinked)
    }
  }

  func testFiveHundredKillsAtRandomMomentsLoseNothing() throws {
    var random = SeededGenerator(seed: 6)
    var (kills, rounds) = (0, 0)
    while kills < 500, rounds < 5000 {
      rounds += 1
      let isLinked = rounds.isMultiple(of: 2)
      try startOver(isLinked: isLinked)
      let child = start(save)
      // The state folder appears when the save begins; killing the process while it only starts up would prove nothing.
      while access(path(".state"), F_OK) != 0, child.isRunning { usleep(50) }
      usleep(UInt32(random.below(1 << (6 + random.below(8)))))
      child.signal(SIGKILL)
      wait { !child.isRunning }
      if child.status != 0 { kills += 1 }
      _ = expectNothingLost(isLinked: isLinked, "round \(rounds)")
    }
    XCTAssertEqual(kills, 500)
  }

  func testRealWriteLimitLeavesTheFileAsItWas() throws {
    for isLinked in [false, true] {
      try startOver(isLinked: isLinked)
      let result = run(["prlimit", "--fsize=1000"] + save)
      XCTAssert(result.status == 1 && result.errors.contains("File too large"), result.errors)
      XCTAssert(read("d/a.toml") == old && leftovers.isEmpty)
    }
  }

  /// Runs the save as a user who is not root, and owns nothing but the state folder and `owned`.
  private func saveAsUser(owning owned: [String]) throws -> Child {
    guard getuid() == 0 else { return run(save) }
    try write("", to: ".state/made")
    for name in owned + [".state"] { chown(path(name), 65534, 65534) }
    // The program and its libraries may lie where that user cannot go, so the right to read stays.
    let user = ["--reuid=65534", "--regid=65534", "--clear-groups"]
    let canRun = run(["setpriv"] + user + [product("knobs-cli"), "--version"]).status == 0
    return run(
      ["setpriv"] + user + (canRun ? [] : ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]) + save)
  }

  func testPermissionsOfTheFileAndItsFolderAreRespected() throws {
    try startOver(isLinked: false)
    chmod(path("d/a.toml"), 0o440)
    XCTAssert(try saveAsUser(owning: ["d", "d/a.toml"]).errors.contains("read-only"))
    XCTAssertEqual(read("d/a.toml"), old)

    try startOver(isLinked: false)
    chmod(path("d"), 0o555)
    XCTAssertEqual(try saveAsUser(owning: ["d/a.toml"]).errors, "", "an unwritable folder")
    chmod(path("d"), 0o755)
    XCTAssertEqual(read("d/a.toml"), new)

    try startOver(isLinked: false)
    chmod(path("d/a.toml"), 0o666)
    let owner = status().st_uid
    XCTAssertEqual(try saveAsUser(owning: ["d"]).errors, "", "another owner")
    XCTAssert(read("d/a.toml") == new && status().st_uid == owner)
  }

  func testRootKeepsTheOwnerAndABindMountIsWrittenInPlace() throws {
    try startOver(isLinked: false)
    try XCTSkipUnless(chown(path("d/a.toml"), 65534, 65534) == 0, "Only root can give a file away")
    run(save)
    XCTAssert(read("d/a.toml") == new && status().st_uid == 65534 && status().st_gid == 65534)
    try startOver(isLinked: false)
    try write(old, to: "source")
    try XCTSkipUnless(
      run(["unshare", "-rm", "mount", "--bind", "source", "d/a.toml"]).status == 0, "No mounts can be made here")
    XCTAssertEqual(
      run(["unshare", "-rm", "sh", "-c", #"mount --bind source d/a.toml && exec "$@""#, "sh"] + save).errors, "")
    XCTAssertEqual(read("source"), new)
  }
}
