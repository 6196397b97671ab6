import CGLib
import KnobsGLib
import KnobsStore

/// Tells when any key of some schemas has changed, or has been locked or unlocked.
@MainActor
final class GSettingsWatcher: BackendWatcher {
  private typealias Handler = @convention(c) (UnsafeRawPointer?, UnsafePointer<CChar>?, UnsafeMutableRawPointer) -> Void

  private let onChange: @MainActor () -> Void
  /// A batch of changes is one signal for each key.
  private let timer: OneShotTimer = OneShotTimer()
  private var connections: [(schema: Schema, id: gulong)] = []

  init(of schemas: [Schema], onChange: @escaping @MainActor () -> Void) {
    self.onChange = onChange
    // GIO emits in the main context, since no other was the default when the settings were made.
    let handler: Handler = { _, _, data in
      let watcher = Unmanaged<GSettingsWatcher>.fromOpaque(data).takeUnretainedValue()
      MainActor.assumeIsolated { watcher.timer.schedule(milliseconds: 10, watcher.onChange) }
    }
    let (callback, data) = (unsafeBitCast(handler, to: GCallback.self), Unmanaged.passUnretained(self).toOpaque())
    connections = schemas.flatMap { schema in
      ["changed", "writable-changed"].map { (signal: String) in
        (schema, schema.gio.g_signal_connect_data(schema.settings, signal, callback, data, nil, GConnectFlags(0)))
      }
    }
  }

  isolated deinit {
    timer.cancel()
    for (schema, id) in connections { schema.gio.g_signal_handler_disconnect(schema.settings, id) }
  }

  var failure: SystemError? { nil }

  /// A change is never half made.
  func poll() -> (eventCount: Int, isMidWrite: Bool) { (0, false) }
}
