import CGLib
import Glibc

// Dispatch lends its main queue to a foreign run loop through these two private symbols, as it does to Foundation's.
@_silgen_name("_dispatch_get_main_queue_handle_4CF")
private func mainQueueHandle() -> Int32

@_silgen_name("_dispatch_main_queue_callback_4CF")
private func drainMainQueue(_ message: UnsafeMutableRawPointer?)

/// Runs the main queue, and with it the main actor, from GLib's main loop, under which it would otherwise never run.
@MainActor
package enum MainQueue {
  private static var isAttached: Bool = false

  /// Runs the main loop until `isDone`. It needs no display.
  package static func run(until isDone: () -> Bool) {
    attachToMainLoop()
    while !isDone() { g_main_context_iteration(nil, 1) }
  }

  package static func attachToMainLoop() {
    guard !isAttached else { return }
    isAttached = true
    g_unix_fd_add(
      mainQueueHandle(), G_IO_IN,
      { descriptor, _, _ in
        // The descriptor is an eventfd. Left unread, it would make the loop spin.
        var count: UInt64 = 0
        _ = read(descriptor, &count, MemoryLayout<UInt64>.size)
        drainMainQueue(nil)
        return 1
      }, nil)
  }
}
