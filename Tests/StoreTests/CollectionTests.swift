import KnobsStore
import TestSupport

/// What cannot be read of a list, a set or a dictionary costs only itself, and stays in the file.
final class CollectionTests: MainLoopCase {
  private enum Verb: String, Codable, CaseIterable { case copy, paste, undo }

  private struct Account: Codable, Equatable, HasDefaults {
    var name = ""
    var port = 22
  }

  func testAFieldThatTheItemsGainedErasesNoneOfThem() throws {
    let text = "[[v]]\nname = \"work\"\n[[v]]\nname = \"home\"\n"
    let store = try open(text, as: [Account]())
    XCTAssertEqual(store.config.value.v.map(\.name), ["work", "home"])
    try store.edit { $0.append(Account(name: "new")) }
    XCTAssert(read()?.hasPrefix(text) == true)
    XCTAssertEqual(try independentValue(), #"{"v":[{"name":"work"},{"name":"home"},{"name":"new","port":22}]}"#)
  }

  func testAnItemIsLaidOverNew() throws {
    struct Account: Codable, Equatable {
      var name: String
      var port: Int
    }
    let store = ConfigStore(defaults: One(v: [Account]()), file: try write("[[v]]\nname = \"work\"\n")) {
      Page("") {
        Group {
          ItemsRow("", \.v, new: Account(name: "New", port: 2222), title: \.name) { Group { TextRow("", \.name) } }
        }
      }
    }
    XCTAssertEqual(store.config.value.v, [Account(name: "work", port: 2222)])
    XCTAssertEqual(store.problems.value, [])
  }

  func testAnUnknownCaseStaysThroughEveryEdit() throws {
    let store = try open("v = [\"copy\", \"cut\"] # mine\n", as: [Verb]())
    XCTAssertEqual(store.config.value.v, [.copy])
    XCTAssertEqual(store.problems.value.map(\.key), ["v[1]"])
    XCTAssertEqual(store.problems.value.map(\.kind), [.invalid])
    try store.edit { $0.append(.paste) }
    XCTAssertEqual(read(), "v = [\"copy\", \"cut\", \"paste\"] # mine\n")
    try store.edit { $0 = [] }
    XCTAssertEqual(read(), "v = [\"cut\"] # mine\n")
  }

  func testWhatCannotBeReadOfAnInnerListStaysWhenThatIsEmptied() throws {
    try open("v = [[1, \"x\", 2]]\n", as: [[Int]]()).edit { $0[0] = [] }
    XCTAssertEqual(read(), "v = [[\"x\"]]\n")
  }

  func testAnUnknownKeyMovesWithItsItem() throws {
    let (a, b) = ("[[v]]\nname = \"a\"\nlater = 1\n", "[[v]]\nname = \"b\"\nport = 2\n")
    let store = try open(a + b, as: [Account]())
    XCTAssertEqual(store.config.value.v.map(\.name), ["a", "b"])
    try store.edit { $0.reverse() }
    XCTAssertEqual(read(), b + a)
    try store.edit { $0[1].name = "c" }
    XCTAssertEqual(read(), b + a.replacing("\"a\"", with: "\"c\""))
  }

  func testAddingToAValueOfAnotherShapeIsRefusedUntilItIsReset() throws {
    for text in ["[v]\nname = \"work\"\n", "v = \"a, b\"\n"] {
      let store = try open(text, as: [Account]())
      XCTAssertThrowsError(try store.edit { $0.append(Account(name: "new")) }) {
        XCTAssert("\($0)".contains("reset it first"))
      }
      XCTAssertEqual(read(), text)
      XCTAssert(store.isSet(\.v))
      store.reset(\.v)
      try store.edit { $0.append(Account(name: "new")) }
      XCTAssertEqual(try independentValue(), #"{"v":[{"name":"new","port":22}]}"#)
    }
    try? open("v = \"a=1\"\n", as: [String: Int]()).edit { $0["b"] = 2 }
    XCTAssertEqual(read(), "v = \"a=1\"\n")
  }

  func testAnotherItemDoesNotInheritUnknownKeys() throws {
    let store = try open("[[v]]\nname = \"a\"\nport = 1\ntoken = \"x\"\n", as: [Account]())
    try store.edit { $0 = [Account(name: "b", port: 2)] }
    XCTAssertEqual(try independentValue(), #"{"v":[{"name":"b","port":2}]}"#)
  }

  func testARenamedEntryKeepsItsPlaceAndItsComments() throws {
    let store = try open("[v]\n# above\na = 1 # behind\nz = 2\n", as: [String: Int]())
    try store.edit { $0["b"] = $0.removeValue(forKey: "a") }
    XCTAssertEqual(read(), "[v]\n# above\nb = 1 # behind\nz = 2\n")
  }

  func testItemsInAnINIFileAreReportedAtOnce() {
    let store = ConfigStore(defaults: One(v: [Account]()), file: path("a.ini")) {
      Page("") { Group { ItemsRow("", \.v, new: Account(name: ""), title: \.name) {} } }
    }
    XCTAssert(store.problems.value.description.contains("use TOML, JSON or YAML"))
  }

  func testABadEntryOfADictionaryStays() throws {
    let store = try open("[v]\na = 1\nb = \"two\"\n", as: [String: Int]())
    XCTAssertEqual(store.config.value.v, ["a": 1])
    try store.edit { $0 = ["c": 3] }
    XCTAssertEqual(read(), "[v]\nb = \"two\"\nc = 3\n")
  }

  func testASetKeepsTheOrderAndTheCommentsOfTheFile() throws {
    let items = "v = [\n  \"undo\", # last\n  \"cut\",\n  \"copy\", # first\n"
    let store = try open(items + "]\n", as: Set<Verb>())
    try store.edit { $0.insert(.paste) }
    XCTAssertEqual(read(), items + "  \"paste\",\n]\n")
    try store.edit { $0.remove(.undo) }
    XCTAssertEqual(read(), "v = [\n  \"cut\",\n  \"copy\", # first\n  \"paste\",\n]\n")
  }

  func testADictionaryWithEnumKeysIsATable() throws {
    let store = try open("[v]\ncut = 1\n", as: [Verb: Int]())
    try store.edit { $0[.copy] = 2 }
    XCTAssertEqual(read(), "[v]\ncut = 1\ncopy = 2\n")
    XCTAssertEqual(try open(nil, as: [Verb: Int]()).config.value.v, [.copy: 2])
  }
}
