import CGLib

extension Widget {
  /// Calls `action` each time that the widget emits a GTK signal, until it is destroyed or the result is cancelled.
  ///
  /// ```swift
  /// entry.connect("activate") { print("Enter was pressed") }
  /// ```
  @discardableResult
  public func connect(_ signal: String, _ action: @escaping @MainActor () -> Void) -> Subscription {
    connect(signal) { _ in
      action()
      return false
    }
  }

  /// Connects a handler that gets the signal's arguments. Where GTK asks whether it was handled, the result says so.
  ///
  /// Each argument after the widget is a `Bool`, `Int`, `Double`, `String`, `UnsafeMutableRawPointer` or nil.
  ///
  /// ```swift
  /// window.connect("delete-event") { _ in hasRunningJobs }
  /// ```
  @discardableResult
  public func connect(_ signal: String, handler: @escaping @MainActor (_ arguments: [Any?]) -> Bool) -> Subscription {
    guard !isDestroyed else { return Subscription {} }
    let id = GObjectSignal.connect(pointer, signal) { handler($0.arguments) }
    return Subscription { [weak self] in
      guard let self, g_signal_handler_is_connected(pointer, id) != 0 else { return }
      g_signal_handler_disconnect(pointer, id)
    }
  }
}
