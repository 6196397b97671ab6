import TestSupport

/// It starts thousands of commands, and so uses the optimised program.
final class SecretSweepTests: MainLoopCase {
  func testNoCommandShowsASecretInAnyFormat() throws {
    let seed = ProcessInfo.processInfo.environment["KNOBS_SEED"].flatMap { Int($0) } ?? 1
    // The history gets the file without the secret, with it, and changed beside it.
    let script = """
      exec 2>&1
      file=$1 format=$2 port=$3 start=
      [[ $format == user-dirs ]] && start=/
      knobs() { "$0" "$@" -f "$file" --format "$format"; }
      echo >"$file"; knobs set "$port" ${start}79 >/dev/null; cp planted "$file"
      knobs list; knobs list --json; knobs check; knobs search e --json
      knobs list --json 2>/dev/null | sed -n 's/^    "key": "\\([^\\\\]*\\)",$/\\1/p' |
        while read -r key; do knobs explain "$key"; knobs unset "$key" --dry-run; done
      knobs set "$port" ${start}81 --dry-run; knobs restore 2 --dry-run
      knobs set "$port" ${start}81; knobs restore 2; knobs log
      """
    for (number, planting) in Planting.all(seed: seed).enumerated() {
      try write(planting.text, to: "planted")
      let shown = run([
        "bash", "-c", script, releaseProduct("knobs-cli"), "f\(number)", planting.format.name, planting.portKey,
      ]).output
      let leaks = shown.split(separator: "\n").filter { $0.contains(planting.secret) }
      XCTAssertEqual(leaks, [], "seed \(seed), \(planting.format.name):\n\(planting.text)")
      XCTAssert(shown.contains("port"), "\(planting.format.name):\n\(planting.text)\n\(shown)")
    }
    let all = run([releaseProduct("knobs-cli"), "log", "--all"]).output
    XCTAssert(all.contains("+port"))
    XCTAssertEqual(Planting.all(seed: seed).filter { all.utf8.firstRange(of: $0.secret.utf8) != nil }.map(\.text), [])
  }
}
