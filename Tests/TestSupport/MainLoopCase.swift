import CGLib
@_exported import Foundation
@_exported import KnobsGLib
@_exported import KnobsGtk
@_exported import XCTest

/// A test that runs GLib's main loop, has a scratch folder, and fails on any warning or critical of GLib's.
///
/// It needs no display.
@MainActor
open class MainLoopCase: XCTestCase {
  nonisolated(unsafe) private static var warnings: [String] = []
  private static var isLogging = false

  /// Seconds to wait for a condition. Other tests run at the same time, and a shared machine can stall.
  private static let patience = 30.0

  /// All tests share one process, which needs a few dozen descriptors. Many machines allow it only 1,024.
  private static let descriptorLimit = 256

  package private(set) var folder = ""

  nonisolated open override func setUpWithError() throws {
    nonisolated(unsafe) let test = self
    try MainActor.assumeIsolated { try test.prepare() }
  }

  nonisolated open override func tearDown() {
    nonisolated(unsafe) let test = self
    MainActor.assumeIsolated { test.finish() }
  }

  func prepare() throws {
    guard ProcessInfo.processInfo.environment["KNOBS_SCRATCH_HOME"] != nil else {
      throw InvalidValue("These tests need the scratch HOME of scripts/test")
    }
    MainQueue.attachToMainLoop()
    if !Self.isLogging { g_log_set_writer_func(Self.writer, nil, nil) }
    Self.isLogging = true
    folder = NSTemporaryDirectory() + "knobs-test-" + UUID().uuidString
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
  }

  func finish() {
    settle()
    ShutdownEvents.exit.announce()
    try? FileManager.default.removeItem(atPath: folder)
    XCTAssertEqual(takeWarnings(), [], "GLib complained")
    XCTAssertLessThan(
      try FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd").count, Self.descriptorLimit,
      "This test or those before it leave descriptors open")
  }

  nonisolated(unsafe) private static let writer: GLogWriterFunc = { level, fields, count, _ in
    if level.rawValue & (G_LOG_LEVEL_WARNING.rawValue | G_LOG_LEVEL_CRITICAL.rawValue) != 0 {
      warnings.append(String(taking: g_log_writer_format_fields(level, fields, count, 0)))
    }
    return G_LOG_WRITER_HANDLED
  }

  /// The warnings so far, for a test that expects one.
  package func takeWarnings() -> [String] {
    defer { Self.warnings = [] }
    return Self.warnings
  }

  /// Handles all that is pending.
  package func settle() {
    while g_main_context_iteration(nil, 0) != 0 {}
  }

  package func wait(
    for what: String = "the condition", file: StaticString = #filePath, line: UInt = #line,
    until condition: () throws -> Bool
  ) rethrows {
    let deadline = Date(timeIntervalSinceNow: Self.patience)
    while try !condition() {
      guard Date() < deadline else { return XCTFail("Timed out waiting for \(what)", file: file, line: line) }
      if g_main_context_iteration(nil, 0) == 0 { usleep(2000) }
    }
  }
}
