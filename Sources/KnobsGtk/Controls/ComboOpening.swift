import CGLib

extension Widget {
  /// Asks `handler` before this GtkComboBox opens its menu. If that returns true, the menu stays shut.
  func onComboOpening(_ handler: @escaping @MainActor () -> Bool) {
    on("popup") { [weak self] in
      if let self, handler() { g_signal_stop_emission_by_name(pointer, "popup") }
    }
    // The button opens the menu without a signal of the combo's. "event" is emitted before its own handlers run.
    guard let button = Self.toggleButton(in: pointer) else { return }
    Signal.connect(button, "event") { emission in
      guard let event = emission.pointer(at: 0, to: GdkEvent.self) else {
        return false
      }
      return Self.pressesButton(event) && handler()
    }
  }

  private static func pressesButton(_ event: UnsafeMutablePointer<GdkEvent>) -> Bool {
    let keys = [GDK_KEY_space, GDK_KEY_KP_Space, GDK_KEY_Return, GDK_KEY_KP_Enter]
    switch event.pointee.type {
    case GDK_BUTTON_PRESS: return event.pointee.button.button == 1
    case GDK_KEY_PRESS: return keys.contains(KeyPress(event: event).symbol)
    default: return false
    }
  }

  private static func toggleButton(in widget: UnsafeMutablePointer<GtkWidget>) -> UnsafeMutablePointer<GtkWidget>? {
    if widget.isOfType(gtk_toggle_button_get_type()) { return widget }
    return widget.parts.lazy.compactMap(toggleButton).first
  }
}
