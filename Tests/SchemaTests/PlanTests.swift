import KnobsDocument
import TestSupport

@testable import KnobsSession
@testable import KnobsStore

final class PlanTests: MainLoopCase {
  /// Refuses every text that has the word "bad", and counts how often it is asked.
  private struct GrepCheck: SaveCheck {
    let program = "Grep"
    let tally: String

    func verdict(on new: [UInt8], after old: [UInt8]?) -> CheckVerdict {
      let earlier = (try? ConfigFile(tally).read()) ?? []
      try? ConfigFile(tally).replace(with: earlier + [0x2E])
      return String(utf8: new).contains("bad") ? .refused([CheckDiagnostic(words: "no good", line: nil)]) : .accepted
    }
  }

  private lazy var workspace = Workspace(preferences: Observable(AppConfig()))

  private func source(_ text: String, _ name: String, schema: String? = nil) throws -> ConfigSource {
    try workspace.open(ConfigFile(write(text, to: name)), schema: schema.map { try write($0, to: "rules.json") })
  }

  private func set(_ path: String, _ text: String, in source: ConfigSource) -> EditRequest {
    EditRequest(.set(text, as: .argument), at: key(path), in: source)
  }

  func testASourceIsOpenOnceHoweverItIsNamed() throws {
    let first = try source("a = 1\n", "a.toml")
    XCTAssertEqual(run(["ln", "-s", "a.toml", "link.toml"]).status, 0)
    XCTAssert(try workspace.open(ConfigFile(path("link.toml"))).store === first.store)
    workspace.close(first)
    XCTAssert(try workspace.open(ConfigFile(path("link.toml"))).store !== first.store)
  }

  func testALinkThatComesToLeadElsewhereOpensAnotherSource() throws {
    try write("a = 1\n", to: "a.toml")
    try write("a = 2\n", to: "b.toml")
    let stores = try ["a.toml", "b.toml"].map { target in
      XCTAssertEqual(run(["ln", "-sf", target, "link.toml"]).status, 0)
      return try workspace.open(ConfigFile(path("link.toml"))).store
    }
    XCTAssert(stores[0] !== stores[1])
  }

  func testASecondCheckThatCannotJudgeIsWarnedOf() throws {
    /// During its first run another program changes the file, and the second run takes too long.
    struct OvertakenCheck: SaveCheck {
      let program = "Slow"
      let file: String

      func verdict(on new: [UInt8], after old: [UInt8]?) -> CheckVerdict {
        guard String(utf8: new).contains("b=1") else { return .unchecked(.tookTooLong(seconds: 5)) }
        try? ConfigFile(file).replace(with: Array("a=1\nb=3\n".utf8))
        return .accepted
      }
    }
    let file = try source("a=1\nb=1\n", "b.ini")
    file.store.saveCheck = OvertakenCheck(file: path("b.ini"))
    let plan = try workspace.planAndCommit([set("a", "2", in: file)])
    XCTAssertEqual(read("b.ini"), "a=2\nb=3\n")
    XCTAssertEqual(plan.warnings.map { $0.description.contains("not checked") }, [true])
  }

  func testAPlanChangesNothingAndItsCommitWritesItsDiffsToEachSource() throws {
    let (toml, ini) = (try source("a = 1\nb = 2\n", "a.toml"), try source("[s]\nk=yes\n", "b.ini"))
    let plan = workspace.plan([
      set("a", "5", in: toml), set("s.k", "false", in: ini), EditRequest(.unset, at: key("b"), in: toml),
    ])
    XCTAssertEqual(plan.diffs.map { String(utf8: $0.new) }, ["a = 5\n", "[s]\nk=no\n"])
    XCTAssertEqual(read("a.toml"), "a = 1\nb = 2\n")
    XCTAssertFalse(toml.store.state.value.hasUnsavedChanges || toml.store.state.value.canUndo)
    try workspace.commit(plan)
    XCTAssertEqual([read("a.toml"), read("b.ini")], ["a = 5\n", "[s]\nk=no\n"])
    XCTAssertEqual(try toml.store.history.versions.version(2).keys, ["a", "b"])
  }

  func testEachRequestSeesThoseBeforeIt() throws {
    let file = try source("l = [1]\n", "a.toml")
    _ = try workspace.planAndCommit([
      set("l[1]", "2", in: file), set("l[2]", "3", in: file), set("n", "1", in: file),
      EditRequest(.unset, at: key("n"), in: file),
    ])
    XCTAssertEqual(read("a.toml"), "l = [1, 2, 3]\n")
  }

  func testAPlanHasEveryRefusalAndOneKeepsAllSourcesFromBeingWritten() throws {
    let limited = try source(
      "a = 1\n", "a.toml", schema: #"{"additionalProperties": {"type": "integer", "maximum": 3}}"#)
    let (checked, fine) = (try source("k=1\n", "b.ini"), try source("k=1\n", "c.ini"))
    checked.store.saveCheck = GrepCheck(tally: path("tally"))
    let plan = workspace.plan([
      set("k", "2", in: fine), set("a", "4", in: limited), set("b", "x", in: limited), set("k", "bad", in: checked),
    ])
    XCTAssertEqual(plan.refusals.map(\.key), ["a", "b", "k"])
    XCTAssertEqual(plan.refusals.last?.cause.text, "Grep refuses this: no good")
    XCTAssertThrowsError(try workspace.commit(plan))
    XCTAssertEqual([read("a.toml"), read("b.ini"), read("c.ini")], ["a = 1\n", "k=1\n", "k=1\n"])
  }

  func testABatchIsCheckedOnceAndNotAgainAtItsCommit() throws {
    let file = try source("k=1\n", "b.ini")
    file.store.saveCheck = GrepCheck(tally: path("tally"))
    _ = try workspace.planAndCommit((0..<20).map { set("k\($0)", "v", in: file) })
    XCTAssertEqual(read("tally"), ".")
    XCTAssertEqual(file.store.state.value.verdict, .accepted)
  }

  func testACommitKeepsWhatAnotherProgramHasWrittenSinceThePlanAndChecksThatToo() throws {
    let file = try source("a=1\nb=1\n", "b.ini")
    file.store.saveCheck = GrepCheck(tally: path("tally"))
    let plan = workspace.plan([set("a", "2", in: file)])
    try write("a=1\nb=3\n", to: "b.ini")
    try workspace.commit(plan)
    XCTAssertEqual([read("b.ini"), read("tally")], ["a=2\nb=3\n", ".."])
  }

  func testARowAndARequestGetTheSameBytesAndTheSameRefusal() throws {
    let (byRow, byRequest) = (try source("k=1\n", "a.env"), try source("k=1\n", "b.env"))
    for file in [byRow, byRequest] { file.store.saveCheck = GrepCheck(tally: path("tally")) }
    for text in ["a # b", "bad"] {
      try byRow.setting(at: key("k")).perform(.set(.string(text)))
      let plan = try workspace.planAndCommit([set("k", text, in: byRequest)])
      XCTAssertEqual(refusal { try byRow.store.flush() }.contains("no good"), !plan.refusals.isEmpty)
      XCTAssertEqual(read("a.env"), read("b.env"))
    }
    XCTAssertEqual(read("b.env"), "k=\"a # b\"\n")
  }

  func testARowsStateIsPublishedOnlyWhileSomethingFollowsIt() throws {
    let file = try open("a = 1\n", as: "a.toml")
    var row: Derived<RowState>? = file.store.state(of: try file["a"])
    XCTAssertEqual(row?.value.origin, .file)
    try file["a"].perform(.reset)
    XCTAssertEqual(row?.value.origin, .nowhere)
    XCTAssertEqual(file.store.state.value.rows.count, 1)
    row = nil
    file.store.undo()
    XCTAssertEqual(file.store.state.value.rows.count, 0)
  }
}
