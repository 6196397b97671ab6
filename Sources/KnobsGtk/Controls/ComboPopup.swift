import CGLib

@MainActor
enum ComboPopup {
  /// Asks `handler` before a GtkComboBox opens its menu. If that returns true, the menu stays shut.
  static func intercept(of combo: Widget, by handler: @escaping @MainActor () -> Bool) {
    combo.on("popup") { [weak combo] in
      if let combo, handler() { g_signal_stop_emission_by_name(combo.pointer, "popup") }
    }
    // The button opens the menu without a signal of the combo's. "event" is emitted before its own handlers run.
    guard let button = toggleButton(in: combo.pointer) else { return }
    GObjectSignal.connect(button, "event") { emission in
      guard let event = emission.pointer(at: 0, to: GdkEvent.self) else { return false }
      return pressesButton(event) && handler()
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
