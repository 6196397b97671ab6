import CGLib
@_exported import Foundation
@_exported import KnobsGLib
@_exported import KnobsGtk
@_exported import XCTest

/// A test that runs GLib's main loop, has a scratch folder, and fails on any GLib or GTK warning or critical.
@MainActor
open class MainLoopCase: XCTestCase {
  nonisolated(unsafe) private static var warnings: [String] = []
  private static var isLogging = false

  /// Seconds to wait for a condition. A shared CI machine can stall for a long time.
  private static let patience = ProcessInfo.processInfo.environment["CI"] == nil ? 5.0 : 30.0

  /// All tests share one process, which needs a few dozen descriptors. Many machines allow it only 1,024.
  private static let descriptorLimit = 256

  package private(set) var folder = ""
  private var windows: [Widget] = []

  nonisolated open override func setUpWithError() throws {
    nonisolated(unsafe) let test = self
    try MainActor.assumeIsolated { try test.prepare() }
  }

  nonisolated open override func tearDown() {
    nonisolated(unsafe) let test = self
    MainActor.assumeIsolated { test.finish() }
  }

  private func prepare() throws {
    guard ProcessInfo.processInfo.environment["KNOBS_HEADLESS"] != nil, Toolkit.start() else {
      throw InvalidValue("These tests type and click, so they need the display of scripts/test")
    }
    if !Self.isLogging { g_log_set_writer_func(Self.writer, nil, nil) }
    Self.isLogging = true
    folder = NSTemporaryDirectory() + "knobs-test-" + UUID().uuidString
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
  }

  private func finish() {
    for window in windows { window.destroy() }
    windows = []
    settle()
    Shutdown.announce()
    try? FileManager.default.removeItem(atPath: folder)
    XCTAssertEqual(takeWarnings(), [], "GTK complained")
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

  /// Handles all that is pending, also what the X server has yet to send.
  package func settle() {
    for _ in 0..<2 {
      gdk_display_sync(gdk_display_get_default())
      while g_main_context_iteration(nil, 0) != 0 {}
    }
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

  /// Shows a window until the test ends, and waits for it to have the keyboard.
  @discardableResult
  package func show<Shown: Window>(_ window: Shown) -> Shown {
    windows.append(window)
    window.present()
    wait(for: "the window") { gtk_window_is_active(window.cast()) != 0 }
    settle()
    return window
  }

  /// Shows widgets in a column, below a button that has the focus.
  @discardableResult
  package func show(controls: Widget...) -> Window {
    show(Window(title: "Test", content: Box(column: [Button("Elsewhere") {}] + controls)))
  }
}
