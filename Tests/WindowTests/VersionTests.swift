import KnobsDocument
import TestSupport

@testable import KnobsPreferences

/// A version for each setting, and taking one back.
final class VersionTests: WindowCase {
  private func openStore(_ text: String) throws -> Store {
    let store = try open(text, as: "a.toml").store
    store.saveMode <~ .manually
    return store
  }

  private func set(_ key: String, to value: Int, in store: Store) throws {
    try store.apply([.set(ConfigPath(parsing: key), .integer(value))])
  }

  private func versions(of store: Store) throws -> [String] {
    try store.history.versions.numbers.map {
      String(decoding: try store.history.versions.read($0).bytes, as: UTF8.self)
    }
  }

  func testOneSaveOfSeveralSettingsIsAVersionForEachWithoutTheValuesOnTheWay() throws {
    let store = try openStore("a = 0 # why\nb = 0\nc = 0\nd = 0\n")
    try set("a", to: 9, in: store)
    try set("b", to: 1, in: store)
    try store.apply([.rename(ConfigPath(parsing: "c"), to: "e")])
    try set("d", to: 5, in: store)
    store.undo()
    try set("a", to: 1, in: store)
    try store.flush()
    XCTAssertEqual(
      try versions(of: store).dropFirst(),
      [
        "a = 0 # why\nb = 1\nc = 0\nd = 0\n", "a = 0 # why\nb = 1\ne = 0\nd = 0\n",
        "a = 1 # why\nb = 1\ne = 0\nd = 0\n",
      ])
  }

  func testQuickSavesAreOneVersionOnlyIfTheyAreOfOneSetting() throws {
    let store = try openStore("a = 0\nb = 0\n")
    for (key, value) in [("a", 1), ("a", 2), ("b", 1)] {
      try set(key, to: value, in: store)
      try store.flush()
    }
    XCTAssertEqual(try versions(of: store), ["a = 0\nb = 0\n", "a = 2\nb = 0\n", "a = 2\nb = 1\n"])
  }

  func testSettingsStaySeparateWhenAnotherProgramSavesBetween() throws {
    let store = try openStore("a = 0\nb = 0\n")
    try set("a", to: 1, in: store)
    try write("z = 0\na = 0\nb = 0\n", to: "a.toml")
    wait { store.document.plainText.hasPrefix("z") }
    try set("b", to: 1, in: store)
    try store.flush()
    XCTAssertEqual(
      try store.history.versions.numbers.map { try store.history.versions.version($0).keys }, [[], ["a"], ["b"]])
  }

  func testTakingBackKeepsLaterChangesAndSaysWhatStandsInItsWay() throws {
    let store = try openStore("a = 0x10 # hex\nb = 0\n")
    try store.apply([.remove(ConfigPath(parsing: "a"))])
    try set("b", to: 1, in: store)
    try store.flush()
    try write("b = 1\n# a note\n", to: "a.toml")
    wait { store.document.plainText.hasSuffix("note\n") }
    try set("b", to: 2, in: store)
    try store.flush()

    XCTAssertEqual(try store.history.takeBack(2)?.description, "a")
    _ = try store.history.takeBack(4)
    try store.flush()
    XCTAssertEqual(read("a.toml"), "a = 0x10 # hex\nb = 2\n")
    for (number, reason) in [(3, "b has been changed again"), (2, "no longer has"), (1, "is not kept")] {
      XCTAssertThrowsError(try store.history.takeBack(number)) { XCTAssert("\($0)".contains(reason), "\($0)") }
    }
    store.undo()
    store.undo()
    XCTAssertEqual(store.document.plainText, "b = 2\n# a note\n")
  }
}
