import Foundation
import KnobsDocument
import KnobsStore
import TestSupport

/// A source that is no config file: a folder with a file for each value, which the store sees as JSON.
private struct FolderBackend: Backend {
  private final class Unwatched: BackendWatcher {
    let failure: SystemError? = nil
    func poll() -> (eventCount: Int, isMidWrite: Bool) { (0, false) }
  }

  let path: String
  var name: String { path }
  var identity: String { "folder:" + path }
  var attributes: BackendAttributes { BackendAttributes() }

  func read() -> [UInt8]? {
    let names = ((try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []).sorted()
    let values = names.map {
      ($0, ConfigValue.string((try? String(contentsOfFile: path + "/" + $0, encoding: .utf8)) ?? ""))
    }
    return Array(ConfigValue.table(ConfigTable(values)).description.utf8)
  }

  func whileLocked(for save: WriteRequest, _ body: () throws(StoreError) -> SaveOutcome) throws(StoreError)
    -> SaveOutcome
  {
    try body()
  }

  func write(_ save: WriteRequest) -> SaveOutcome {
    for (name, value) in (try? ConfigDocument(bytes: save.new ?? [], format: .json))?.value.table ?? ConfigTable() {
      try? value.plainText.write(toFile: path + "/" + name, atomically: false, encoding: .utf8)
    }
    return .written
  }

  func watch(onChange: @escaping @MainActor () -> Void) -> any BackendWatcher { Unwatched() }
}

final class BackendTests: MainLoopCase {
  func testAnotherKindOfSourceGetsMergingConflictsUndoAndHistoryFromTheStore() throws {
    for name in ["a", "b"] { try write("1", to: "values/" + name) }
    let store = Store(FolderBackend(path: path("values")), format: .json, isLive: false)
    store.history.policy = HistoryPolicy(author: "me", versionsToKeep: 9)
    let a = ConfigPath([.key("a")])

    try store.apply([.set(a, .string("2"))])
    try write("3", to: "values/b")
    try store.flush()
    XCTAssertEqual([read("values/a"), read("values/b")], ["2", "3"])
    XCTAssertEqual(try store.history.versions.numbers.map { try store.history.versions.version($0).keys }, [[], ["a"]])

    store.undo()
    try store.flush()
    XCTAssertEqual([read("values/a"), read("values/b")], ["1", "3"])

    try store.apply([.set(a, .string("4"))])
    try write("5", to: "values/a")
    XCTAssertThrowsError(try store.flush()) { XCTAssertEqual(($0 as? StoreError)?.kind, .conflict) }
    XCTAssertEqual(read("values/a"), "5")
  }

  func testAnAppGetsItsDefaultForAValueThatIsNotUTF8() throws {
    struct Names: Codable, Equatable { var first = "a", last = "b" }
    let bytes = Data("first=x".utf8 + [0xE9] + "\nlast=y\n".utf8)
    try bytes.write(to: URL(filePath: path("names.ini")))
    let store = ConfigStore(defaults: Names(), file: path("names.ini"))
    XCTAssertEqual(store.config.value, Names(first: "a", last: "y"))
    XCTAssertEqual(store.problems.value.map(\.key), ["first"])
    store.config.last <~ "é"
    try store.flush()
    XCTAssertEqual(try Data(contentsOf: URL(filePath: path("names.ini"))), bytes.dropLast(2) + "é\n".utf8)
  }
}
