import TestSupport

@testable import KnobsCommands

/// Parsing is a function of the words: these tests start no process.
final class ArgumentTests: MainLoopCase {
  private func error(_ words: String...) -> UsageError? {
    do {
      _ = try Arguments(words)
      return nil
    } catch {
      return error
    }
  }

  func testAValueMayBeginWithADashButIsNeverAnOption() throws {
    XCTAssertEqual(try Arguments(["set", "a", "-5", "-f", "x"]).value, "-5")
    XCTAssertEqual(try Arguments(["set", "a", "--", "--json"]).value, "--json")
    XCTAssertEqual(error("set", "a", "--no-check"), .wrongOperands(command: "set", [.key, .value]))
    XCTAssertEqual(error("set", "a", "--no-chek"), .optionForValue("--no-chek", meant: "--no-check"))
  }

  func testAnOptionGoesOnlyWithItsCommands() {
    XCTAssertEqual(error("get", "--dry-run"), .strayOption("--dry-run", command: "get"))
    XCTAssertEqual(error("get", "--format", "ini"), .needsFile(option: "--format"))
    XCTAssertEqual(error("get", "-f", "--json"), .needsValue(option: "--file"))
  }

  func testALoneWordIsAFileOnlyIfItLooksLikeOneOrExists() throws {
    XCTAssertEqual(try Arguments(["a.toml"]).file, "a.toml")
    XCTAssertEqual(try Arguments(["config"]) { $0 == "config" }.file, "config")
    XCTAssertEqual(error("lsit"), .notACommand("lsit", mayBeFile: true))
  }
}
