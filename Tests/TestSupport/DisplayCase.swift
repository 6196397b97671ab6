import CGLib

/// A test of widgets in its own process, which it types and clicks on through the X server.
open class DisplayCase: MainLoopCase {
  private var windows: [Widget] = []

  override func prepare() throws {
    try super.prepare()
    guard GtkRuntime.start() else { throw InvalidValue("These tests need the display of scripts/test") }
  }

  override func finish() {
    for window in windows { window.destroy() }
    windows = []
    super.finish()
  }

  /// Also what the X server has yet to send.
  override package func settle() {
    for _ in 0..<2 {
      gdk_display_sync(gdk_display_get_default())
      super.settle()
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
