import CGLib

/// GLib's main loop, for an app's own tests.
@MainActor
public enum MainLoop {
  /// Handles events, timers, saves and main-actor tasks until `condition` holds. Returns false after `timeout`.
  ///
  /// Call it from synchronous code: the main actor cannot run one task from inside another.
  @discardableResult
  public static func run(until condition: () throws -> Bool, timeout: Duration = .seconds(10)) rethrows -> Bool {
    MainQueue.attachToMainLoop()
    // The condition may be about a file or another thread, which would not wake the loop.
    let ticker = g_timeout_add(5, { _ in 1 }, nil)
    defer { g_source_remove(ticker) }
    let stopwatch = Stopwatch()
    while try !condition() {
      guard stopwatch.elapsed < timeout else { return false }
      g_main_context_iteration(nil, 1)
    }
    return true
  }
}
