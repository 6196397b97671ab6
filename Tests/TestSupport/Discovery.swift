// SwiftPM lists the tests of a class in generated code that calls `testCase`. XCTest's own version traps on methods
// that are isolated to the main actor, and async tests cannot run a nested main loop. These overloads match better.

/// Registers main-actor tests, of which some throw.
public func testCase<Case: MainLoopCase>(_ tests: [(String, (Case) -> @MainActor () throws -> Void)]) -> XCTestCaseEntry
{
  let entries: [(String, (Case) -> () throws -> Void)] = tests.map { name, method in
    (name, { instance in { [body = method(instance)] in try MainActor.assumeIsolated(body) } })
  }
  return testCase(entries)
}

/// Registers main-actor tests, of which none throws.
public func testCase<Case: MainLoopCase>(_ tests: [(String, (Case) -> @MainActor () -> Void)]) -> XCTestCaseEntry {
  let entries: [(String, (Case) -> () -> Void)] = tests.map { name, method in
    (name, { instance in { [body = method(instance)] in MainActor.assumeIsolated(body) } })
  }
  return testCase(entries)
}
