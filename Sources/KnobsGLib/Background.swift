import CGLib

/// Runs `work` on a thread of its own. Dispatch's pool would leave a timer behind that fires every second.
///
/// Where the system has no thread left, it runs at once on this one.
package func inBackground(_ work: @escaping @Sendable () -> Void) {
  let box = Unmanaged.passRetained(BackgroundJob(run: work))
  let thread = g_thread_try_new(
    "knobs",
    { data in
      if let data { Unmanaged<BackgroundJob>.fromOpaque(data).takeRetainedValue().run() }
      return nil
    }, box.toOpaque(), nil)
  guard let thread else { return box.takeRetainedValue().run() }
  g_thread_unref(thread)
}

private final class BackgroundJob: Sendable {
  let run: @Sendable () -> Void

  init(run: @escaping @Sendable () -> Void) {
    self.run = run
  }
}
