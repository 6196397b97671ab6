import KnobsStore
import TestSupport

/// Ranges and rules hold for code and for the file, on the value that a row shows.
final class RuleTests: MainLoopCase {
  private struct Span: Codable, Equatable {
    var low = 1
    var high = 10
    var name = ""
  }

  private func spanStore() -> ConfigStore<Span> {
    ConfigStore(defaults: Span(), file: path("config.toml")) {
      Page("") {
        Group {
          NumberRow("Low", \.low).validated { if $0.low > $0.high { throw InvalidValue("At most \($0.high)") } }
          NumberRow("High", \.high)
        }
      }
    }
  }

  func testARuleHoldsWhicheverFieldIsWritten() throws {
    let store = spanStore()
    for change in [Span(low: 11), Span(high: 0)] {
      store.config <~ change
      XCTAssertEqual(store.config.value, Span())
      XCTAssert(store.problems.value.description.contains("At most \(change.high)"))
    }
    store.config <~ Span(low: 20, high: 30)
    try store.flush()
    XCTAssertEqual(try independentValue(), #"{"high":30,"low":20}"#)
  }

  func testABrokenRuleInTheFileCostsThatRowsValue() throws {
    try write("low = 50\nhigh = 20\nname = \"n\"\n")
    let store = spanStore()
    XCTAssertEqual(store.config.value, Span(high: 20, name: "n"))
    XCTAssertEqual(store.problems.value.map(\.key), ["low"])
    store.config.name <~ "m"
    try store.flush()
    XCTAssertEqual(read(), "low = 50\nhigh = 20\nname = \"m\"\n")
  }

  func testARuleNamesItsRowWhereAnotherValuePaysForIt() throws {
    try write("high = 0\n")
    XCTAssertEqual(spanStore().problems.value.map(\.cause.text), ["high: Low: At most 0"])
  }

  func testAShortcutInAnotherSpellingIsAProblem() throws {
    let store = ConfigStore(defaults: One(v: "F1"), file: try write("v = \"Ctrl+N\"\n")) {
      Page("") { Group { ShortcutRow("", \.v) } }
    }
    XCTAssertEqual(store.problems.value.map(\.cause.text), ["v: A shortcut is written as <Control>t"])
    XCTAssertEqual(store.config.value.v, "F1")
  }

  private struct Timeout: Codable, Equatable {
    var ms = 30000
    var seconds: Int {
      get { ms / 1000 }
      set { ms = newValue * 1000 }
    }
  }

  func testARangeIsThatOfTheRowsValueAndNotOfTheStoredOne() throws {
    let store = ConfigStore(defaults: Timeout(), file: try write("ms = 30000\n")) {
      Page("") { Group { NumberRow("Seconds", \.seconds, in: 1...600) } }
    }
    XCTAssertEqual(store.problems.value, [])
    store.config.seconds <~ 45
    store.config.seconds <~ 601
    XCTAssertEqual(store.problems.value.map(\.key), ["ms"])
    try? store.flush()
    XCTAssertEqual(read(), "ms = 45000\n")
  }

  private struct Strict: Codable, Equatable {
    var min = 1
    var max = 10
    var name = ""

    init() {}

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      min = try fields.decode(Int.self, forKey: .min)
      max = try fields.decode(Int.self, forKey: .max)
      name = try fields.decode(String.self, forKey: .name)
      if min > max { throw InvalidValue("min exceeds max") }
    }
  }

  func testWhatTheStructWouldNotDecodeIsNotSaved() throws {
    let store = ConfigStore(defaults: Strict(), file: try write("name = \"n\"\n"))
    store.config.min <~ 11
    XCTAssertEqual(store.config.value.min, 1)
    XCTAssert(store.problems.value.description.contains("min exceeds max"))
    try? store.flush()
    XCTAssertEqual(read(), "name = \"n\"\n")
  }

  func testAFileThatTheStructRefusesCostsOnlyTheValueAtFault() throws {
    let store = ConfigStore(defaults: Strict(), file: try write("name = \"n\"\nmin = 11\n"))
    XCTAssertEqual(store.config.value.name, "n")
    XCTAssertEqual(store.problems.value.map(\.key), ["min"])
  }

  private enum Proxy: Codable, Equatable {
    case none
    case manual(port: Int)

    var port: Int {
      get { if case .manual(let port) = self { port } else { 1080 } }
      set { self = .manual(port: newValue) }
    }
  }

  func testARowOnAPayloadHasItsKeyItsResetAndItsRange() throws {
    let store = ConfigStore(defaults: One(v: Proxy.none), file: try write("")) {
      Page("") { Group { NumberRow("Port", \.v.port, in: 1...65535) } }
    }
    XCTAssertFalse(store.isSet(\.v.port))
    try store.edit { $0.port = 8 }
    XCTAssertEqual(try independentValue(), #"{"v":{"manual":{"port":8}}}"#)
    XCTAssert(store.isSet(\.v.port))
    store.config.v.port <~ 70000
    XCTAssertEqual(store.config.value.v, .manual(port: 8))
    store.reset(\.v.port)
    XCTAssertEqual(store.config.value.v.port, 1080)
    XCTAssertFalse(store.isSet(\.v.port))
  }

  func testAKeyThatTheStructLacksIsReportedAtOnce() {
    let store = ConfigStore(defaults: Span(), file: path("config.toml")) {
      Page("") { Group { NumberRow("Low", \.low, key: "lowest") } }
    }
    XCTAssert(store.problems.value.description.contains("\"lowest\", which its struct does not have"))
  }
}
