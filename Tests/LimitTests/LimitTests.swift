import KnobsDocument
import TestSupport

final class LimitTests: MainLoopCase {
  private var release: String { releaseProduct("knobs") }

  /// Processor time is what is limited, so that a busy machine cannot fail the test.
  private func expectRefusal(_ file: String, naming cause: String, seconds: Int = 2, line: UInt = #line) {
    let result = run(["prlimit", "--as=\(1 << 30)", "--cpu=\(seconds)", release, "check", "-f", file])
    XCTAssert(
      result.status == 1 && (result.output + result.errors).contains(cause),
      "\(file): \(result.status) \(result.output.prefix(200)) \(result.errors.prefix(200))", line: line)
  }

  func testFileOverTheSizeLimitIsRefused() throws {
    truncate(try write("", to: "a.json"), (32 << 20) + 1)
    expectRefusal("a.json", naming: "larger than 32 MiB")
  }

  func testDeepNestingIsRefusedInEveryFormat() throws {
    let (open, blocks) = (String(repeating: "[", count: 1_000_000), String(repeating: "a {\n", count: 500_000))
    for (name, text) in [
      "a.json": open, "a.yaml": open, "a.toml": "a = " + open,
      "b.toml": String(repeating: "a.", count: 500_000) + "a = 1", "picom.conf": "a = " + open,
      "pipewire.conf": "a = " + open,
      "a.kdl": blocks, "a.rasi": blocks, "hyprland.conf": blocks,
    ] {
      try write(text, to: name)
      expectRefusal(name, naming: "256")
    }
  }

  func testTooManyValuesAreRefusedBeforeTheyCostMuch() throws {
    let list = "[" + String(repeating: "1,", count: 15 << 20) + String(repeating: "[", count: 300)
    for (name, text) in ["a.json": list, "a.toml": "a = " + list, "a.yaml": list] {
      try write(text, to: name)
      expectRefusal(name, naming: "more than 2000000 values", seconds: name == "a.yaml" ? 5 : 2)
    }
  }

  func testSetInTenMegabytesTakesAtMostFifteenTimesThat() throws {
    let layouts = [
      "toml": ("[s%d]\n", "key_%d = \"value 1\"\n"), "ini": ("[s%d]\n", "key_%d = value 12\n"),
      "yaml": ("s%d:\n", "  key_%d: value 12\n"),
    ]
    for (ending, (header, line)) in layouts {
      let lines = (0..<20).map { String(format: line, $0) }.joined()
      let text = (0..<27_000).map { String(format: header, $0) + lines }.joined()
      try expectLightSet(of: "s5.key_1", in: text, as: "a." + ending)
    }
    let variables = (0..<310_000).map { ($0 % 20 == 0 ? "# About these\n" : "") + "SOME_VARIABLE_\($0)=\"value 12\"\n" }
    for name in ["a.env", "a.sh"] { try expectLightSet(of: "SOME_VARIABLE_5", in: variables.joined(), as: name) }
  }

  private func expectLightSet(of key: String, in text: String, as name: String) throws {
    try write(text, to: name)
    let result = run(["/usr/bin/time", "--format=%M", release, "set", "-f", name, key, "x"])
    let empty = run(["/usr/bin/time", "--format=%M", release, "--version"])
    let peaks = [result, empty].map { Int($0.errors.trimmingCharacters(in: .newlines)) ?? .max / 2048 }
    XCTAssertEqual(result.status, 0)
    XCTAssertLessThan((peaks[0] - peaks[1]) * 1024, 15 * text.utf8.count, name)
  }

  func testManyBranchesAndReorderedLinesTakeNoQuadraticTime() throws {
    try write((0..<32_000).map { "[branch \"b\($0)\"]\n\tremote = origin\n" }.joined(), to: "a.gitconfig")
    let set = ["prlimit", "--cpu=3", release, "set", "--no-check", "-f"]
    XCTAssertEqual(run(set + ["a.gitconfig", "branch.b7.remote", "x"]).status, 0)
    XCTAssertEqual(run(set + ["a.gitconfig", "branch.new.remote", "x"]).status, 0)

    var random = SeededGenerator(seed: 1)
    let lines = (0..<8000).map { "k\($0) = 1\n" }
    for order in [lines, lines.reversed(), lines.shuffled(using: &random)] {
      try write(order.joined(), to: "a.toml")
      XCTAssertEqual(run(set + ["a.toml", "k5", "2"]).status, 0)
    }
    XCTAssertEqual(run(["prlimit", "--cpu=2", release, "log", "-f", "a.toml"]).status, 0)
    let script = #""$0" restore 1 -f a.toml --dry-run | patch a.toml"#
    XCTAssertEqual(run(["bash", "-c", script, release]).status, 0)
    XCTAssertEqual(read("a.toml"), lines.joined())
  }

  func testCommentedDefaultOfNothingButQuotesTakesNoQuadraticTime() throws {
    try write("[s]\n#k=" + String(repeating: "'", count: 1_000_000) + "\n", to: "a.service")
    XCTAssertEqual(run(["prlimit", "--cpu=3", release, "explain", "-f", "a.service", "s.k"]).status, 0)
  }

  func testLineOfManyWordsTakesNoQuadraticTimeInAnyFormat() throws {
    for (start, word) in [("k = ", "a "), ("set k ", "a "), ("# set k ", "a "), ("set k ", "\"a\" "), ("", "--a=\"b ")]
    {
      try write(start + String(repeating: word, count: 100_000) + "\n", to: "words")
      for format in ConfigFormat.all {
        let result = run(["prlimit", "--cpu=3", release, "list", "-f", "words", "--format", format.name])
        XCTAssert([0, 1].contains(result.status), "\(format.name), \(start): \(result.status)")
      }
    }
  }

  func testRelativeFoldersAreIgnored() throws {
    let relative = ["XDG_CONFIG_HOME": "c", "XDG_STATE_HOME": "s", "XDG_CACHE_HOME": "k", "XDG_DATA_HOME": ""]
    XCTAssertEqual(run([release, "set", "server.port", "81"], environment: relative).status, 0)
    XCTAssertEqual(read(".config/knobs/config.toml"), "[server]\nport = 81\n")
    XCTAssertFalse(["c", "s", "k"].contains { FileManager.default.fileExists(atPath: path($0)) })

    // The account's own home is not the test's, so this only asks where the file would be.
    let home = String(cString: getpwuid(getuid()).pointee.pw_dir)
    let dryRun = [release, "set", "server.port", "82", "--dry-run"]
    let diff = run(dryRun, environment: relative.merging(["HOME": ""]) { $1 }).output
    XCTAssert(diff.hasPrefix("--- \(home)/.config/knobs/config.toml"), diff)
  }

  func testAliasesThatMultiplyAreRefused() throws {
    try write(
      "a0: &a0 [1, 1]\n" + (1...40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]\n" }.joined(), to: "a.yaml")
    expectRefusal("a.yaml", naming: "aliases")
  }

  func testSchemasThatLoopMultiplyOrBlowUpAreRefused() throws {
    try write(
      "{" + (0..<200).map { #""k\#($0)": "\#(String(repeating: "a", count: 40 + $0))!""# }.joined(separator: ",") + "}",
      to: "a.json")
    let doubling = (0..<60).map {
      ##""d\##($0)": {"allOf": [{"$ref": "#/$defs/d\##($0 + 1)"}, {"$ref": "#/$defs/d\##($0 + 1)"}]},"##
    }.joined()
    let schemas = [
      "circular":
        ##"{"$ref": "#/$defs/a", "$defs": {"a": {"anyOf": [{"$ref": "#/$defs/b"}]}, "b": {"$ref": "#/$defs/a"}}}"##,
      "too many steps": ##"{"$ref": "#/$defs/d0", "$defs": {\##(doubling) "d60": {}}}"##,
      "too long": #"{"additionalProperties": {"pattern": "^(a+)+$"}}"#,
    ]
    for (cause, schema) in schemas {
      try write(schema, to: "schema.json")
      expectRefusal("a.json", naming: cause)
      XCTAssertEqual(run(["prlimit", "--cpu=4", release, "list", "-f", "a.json"]).status, 0, cause)
    }
  }

  func testSchemaThatDoublesAtEachLevelStillGivesAForm() throws {
    let levels = (0..<40).map { level in
      ##""d\##(level)": {"properties": {\##((0..<9).map { ##""p\##($0)": {"$ref": "#/$defs/d\##(level + 1)"}"## }.joined(separator: ","))}},"##
    }
    try write(##"{"$ref": "#/$defs/d0", "$defs": {\##(levels.joined()) "d40": {}}}"##, to: "schema.json")
    try write("{}", to: "a.json")
    XCTAssertEqual(run(["prlimit", "--cpu=4", release, "list", "-f", "a.json"]).status, 0)
  }

  func testDeepestFileThatIsAllowedWorksUnderARecursiveSchema() throws {
    try write(String(repeating: #"{"a":"#, count: 256) + "1" + String(repeating: "}", count: 256), to: "a.json")
    try write(
      ##"{"anyOf": [{"type": "integer"}, {"type": "object", "additionalProperties": {"$ref": "#"}}]}"##,
      to: "schema.json")
    let key = Array(repeating: "a", count: 256).joined(separator: ".")
    XCTAssertEqual(
      [["set", key, "2"], ["check"], ["list"]].map { run([release, "-f", "a.json"] + $0).status }, [0, 0, 0])
  }

  func testListOfListsInAnINIFileAndASlowPatternInAUnionStillGiveAForm() throws {
    try write("a = x\n", to: "a.ini")
    try write(
      ##"{"additionalProperties": {"$ref": "#/$defs/n"}, "$defs": {"n": {"type": ["integer", "array"], "items": {"$ref": "#/$defs/n"}}}}"##,
      to: "a.schema.json")
    try write("[" + String(repeating: #"{"a": "aaaaaaaaaaaaaaaaaaaab"},"#, count: 1000) + "]", to: "b.json")
    try write(
      #"{"items": {"anyOf": [{"properties": {"a": {"pattern": "^(a+)+$"}}}, {"properties": {"b": {}}}]}}"#,
      to: "b.schema.json")
    for file in ["a.ini", "b.json"] {
      XCTAssertEqual(run(["prlimit", "--cpu=4", release, "list", "-f", file]).status, 0, file)
    }
  }

  func testMaskingTakesNoQuadraticTime() throws {
    let files = [
      "a.toml": "port = 1\n" + String(repeating: "k", count: 20_000) + " = [" + String(repeating: "'a',", count: 10_000)
        + "]\n",
      "b.toml": "port = 1\n# " + String(repeating: "token=no      ", count: 50_000) + "\n",
      "c.yaml": "port: 1\na: &a " + String(repeating: "x ", count: 1500) + "\nb:\n"
        + String(repeating: "- *a\n", count: 10_000),
    ]
    for (name, text) in files {
      try write(text, to: name)
      XCTAssertEqual(run(["prlimit", "--cpu=3", release, "set", "-f", name, "port", "2", "--dry-run"]).status, 0, name)
    }
  }
}
