import CGLib

/// Runs `work` on a thread of its own. Dispatch's pool would leave a timer behind that fires every second.
func inBackground(_ work: @escaping @Sendable () -> Void) {
  let thread = g_thread_new(
    "finder",
    { data in
      data.flatMap { Unmanaged<AnyObject>.fromOpaque($0).takeRetainedValue() as? Work }?.run()
      return nil
    }, Unmanaged.passRetained(Work(run: work)).toOpaque())
  g_thread_unref(thread)
}

private final class Work: Sendable {
  let run: @Sendable () -> Void

  init(run: @escaping @Sendable () -> Void) {
    self.run = run
  }
}
