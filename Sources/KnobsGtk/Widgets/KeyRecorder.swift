import CGtk
import KnobsGLib

/// A button that, once it is pressed, takes the next keys from all else, the window manager too. Escape cancels.
package final class KeyRecorder: Widget {
  package var onRecord: @MainActor (KeyCombination) -> Void = { _ in }
  package let isRecording: Observable<Bool> = Observable(false)

  package init() {
    super.init(adopting: makeWidget { gtk_button_new_with_label(ControlStrings.record) })
    tooltip = ControlStrings.recordKeys
    accessibleName = ControlStrings.recordKeys
    on("clicked") { [weak self] in self?.start() }
    onKeyPress { [weak self] in self?.record($0) ?? false }
    GObjectSignal.connect(pointer, "button-press-event") { [weak self] _ in self?.stop() ?? false }
    for signal in ["unmap", "grab-broken-event"] { on(signal) { [weak self] in self?.stop() } }
  }

  /// Whether XKB has a key of this name, in any of the usual cases.
  package static func knows(symbol: String) -> Bool {
    let spellings = [symbol, symbol.lowercased(), symbol.prefix(1).uppercased() + symbol.dropFirst().lowercased()]
    return spellings.contains { ![0, guint(GDK_KEY_VoidSymbol)].contains(gdk_keyval_from_name($0.showingNUL)) }
  }

  package func start() {
    guard !isRecording.value, isOnScreen else { return }
    focus()
    // The one keeps keys from the window's own shortcuts, and the other from those of the desktop.
    gtk_grab_add(pointer)
    let surface = gtk_widget_get_window(gtk_widget_get_toplevel(pointer))
    gdk_seat_grab(seat, surface, GDK_SEAT_CAPABILITY_KEYBOARD, 0, nil, nil, nil, nil)
    setStyleClass("suggested-action")
    isRecording <~ true
  }

  private var seat: UnsafeMutablePointer<GdkSeat>? { gdk_display_get_default_seat(gtk_widget_get_display(pointer)) }

  /// Returns whether it was recording.
  @discardableResult
  private func stop() -> Bool {
    guard isRecording.value else { return false }
    gdk_seat_ungrab(seat)
    gtk_grab_remove(pointer)
    setStyleClass("suggested-action", false)
    isRecording <~ false
    return true
  }

  private func record(_ press: KeyPress) -> Bool {
    guard isRecording.value else { return false }
    guard !press.isModifier else { return true }
    let pressed = Self.combination(of: press.event.pointee.key)
    stop()
    if !press.isEscape || !pressed.modifiers.isEmpty { onRecord(pressed) }
    return true
  }

  private static func combination(of event: GdkEventKey) -> KeyCombination {
    let masks: [(KeyCombination.Modifier, guint)] = [
      (.control, GDK_CONTROL_MASK.rawValue), (.alt, GDK_MOD1_MASK.rawValue), (.shift, GDK_SHIFT_MASK.rawValue),
      (.super, GDK_MOD4_MASK.rawValue | GDK_SUPER_MASK.rawValue),
    ]
    func key(under state: guint) -> KeyCombination.Key {
      // In a layout that is not Latin, shortcuts are on the keys of the first layout.
      let group = gdk_keyval_to_unicode(event.keyval) > 0x24F ? 0 : Int32(event.group)
      let keymap = gdk_keymap_get_for_display(gdk_window_get_display(event.window))
      var value: guint = 0
      gdk_keymap_translate_keyboard_state(
        keymap, guint(event.hardware_keycode), GdkModifierType(state), group, &value, nil, nil, nil)
      let scalar = Unicode.Scalar(gdk_keyval_to_unicode(value)).flatMap { g_unichar_isgraph($0.value) != 0 ? $0 : nil }
      return KeyCombination.Key(
        symbol: String(borrowing: gdk_keyval_name(value)), character: scalar.map(Character.init))
    }
    // Num Lock decides what the keypad types, and AltGr is part of typing a sign.
    let plain = key(under: event.state & GDK_MOD2_MASK.rawValue)
    let typed = key(under: event.state & (GDK_SHIFT_MASK.rawValue | GDK_MOD2_MASK.rawValue | GDK_MOD5_MASK.rawValue))
    let held = masks.filter { event.state & $1 != 0 }.map(\.0)
    return KeyCombination(modifiers: Set(held), plain: plain, typed: typed.character == nil ? plain : typed)
  }
}
