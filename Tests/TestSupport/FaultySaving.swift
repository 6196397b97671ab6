import CGLib

/// A test of one save, of `d/a.toml`, whose system calls are made to go wrong.
@MainActor
package protocol FaultySaving: MainLoopCase {}

extension FaultySaving {
  package var old: String { "a = 'a long first value'\n" + String(repeating: "# filler\n", count: 300) + "z = 0\n" }

  package var new: String { old.replacing("a long first value", with: "x") }

  package var save: [String] { [product("knobs-cli"), "set", "-f", "d/a.toml", "a", "x"] }

  package func startOver(isLinked: Bool) throws {
    for name in ["d", ".state"] { try? FileManager.default.removeItem(atPath: path(name)) }
    let file = try write(old, to: "d/a.toml")
    chmod(file, 0o640)
    setxattr(file, "user.note", "kept", 4, 0)
    if isLinked { link(file, path("d/other")) }
  }

  package func status(_ name: String = "d/a.toml") -> stat {
    var status = stat()
    stat(path(name), &status)
    return status
  }

  /// Builds the library of errors, and returns the environment that loads it and the calls of an undisturbed save.
  package func prepareFaults(isLinked: Bool) throws -> (environment: [String: String], calls: [String]) {
    let environment = ["LD_PRELOAD": buildFaults()]
    try startOver(isLinked: isLinked)
    try write("", to: "calls")
    run(save, environment: environment.merging(["KNOBS_FAULT_LOG": "calls"]) { $1 })
    return (environment, read("calls")?.split(separator: "\n").map(String.init) ?? [])
  }
}

extension MainLoopCase {
  /// Builds the library that makes system calls go wrong, and returns its path.
  package func buildFaults() -> String {
    let source = projectPath("Tests/Faults/faults.c")
    XCTAssertEqual(run(["gcc", "-shared", "-fPIC", "-U_FORTIFY_SOURCE", source, "-o", "faults.so"]).errors, "")
    return path("faults.so")
  }
}
