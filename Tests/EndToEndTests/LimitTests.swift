import TestSupport

final class LimitTests: MainLoopCase {
  /// The optimised binary, which scripts/test builds.
  private let release = ProcessInfo.processInfo.environment["KNOBS_RELEASE"] ?? "KNOBS_RELEASE-is-not-set"

  /// Processor time is what is limited, so that a busy machine cannot fail the test.
  private func expectRefusal(_ file: String, naming cause: String, line: UInt = #line) {
    let result = run(["prlimit", "--as=\(1 << 30)", "--cpu=2", release, "check", "-f", file])
    XCTAssert(
      result.status == 1 && (result.output + result.errors).contains(cause),
      "\(file): \(result.status) \(result.output.prefix(200)) \(result.errors.prefix(200))", line: line)
  }

  func testFileOverTheSizeLimitIsRefused() throws {
    truncate(try write("", to: "a.json"), (32 << 20) + 1)
    expectRefusal("a.json", naming: "larger than 32 MiB")
  }

  func testDeepNestingIsRefusedInEveryFormat() throws {
    let open = String(repeating: "[", count: 1_000_000)
    for (name, text) in [
      "a.json": open, "a.yaml": open, "a.toml": "a = " + open,
      "b.toml": String(repeating: "a.", count: 500_000) + "a = 1",
    ] {
      try write(text, to: name)
      expectRefusal(name, naming: "256")
    }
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
      "loop":
        ##"{"$ref": "#/$defs/a", "$defs": {"a": {"anyOf": [{"$ref": "#/$defs/b"}]}, "b": {"$ref": "#/$defs/a"}}}"##,
      "multiply": ##"{"$ref": "#/$defs/d0", "$defs": {\##(doubling) "d60": {}}}"##,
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
}
