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

  /// The key that has this name in XKB, in whatever case, or this character.
  package nonisolated static func key(named name: String) -> KeyCombination.Key? {
    func value(of name: String) -> guint? {
      Optional(gdk_keyval_from_name(name.showingNUL)).flatMap {
        [0, guint(GDK_KEY_VoidSymbol)].contains($0) ? nil : $0
      }
    }
    let character = name.unicodeScalars.count == 1 ? name.unicodeScalars.first : nil
    let found = character.map { gdk_unicode_to_keyval($0.value) } ?? value(of: name) ?? namedKeys[name.lowercased()]
    return found.map(key)
  }

  /// The keys that type nothing, by their names in lower case: those of X, and those for media.
  private nonisolated static let namedKeys: [String: guint] = {
    let values = Array(guint(0xFE00)...0xFFFF) + Array(0x1008_FE00...0x1008_FFFF)
    let aliases: [(String, guint)] = [("prior", guint(GDK_KEY_Prior)), ("next", guint(GDK_KEY_Next))]
    return Dictionary(values.map { (key(of: $0).symbol.lowercased(), $0) } + aliases) { first, _ in first }
  }()

  private nonisolated static func key(of value: guint) -> KeyCombination.Key {
    let scalar = Unicode.Scalar(gdk_keyval_to_unicode(value)).flatMap { g_unichar_isgraph($0.value) != 0 ? $0 : nil }
    // GDK leaves out the prefix of the media keys.
    let name = String(borrowing: gdk_keyval_name(value))
    let prefix = value >> 16 == 0x1008 && !name.hasPrefix("XF86") && !name.hasPrefix("0x") ? "XF86" : ""
    return KeyCombination.Key(symbol: prefix + name, character: scalar.map(Character.init))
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
      return Self.key(of: value)
    }
    // Num Lock decides what the keypad types, and AltGr is part of typing a sign.
    let plain = key(under: event.state & GDK_MOD2_MASK.rawValue)
    let typed = key(under: event.state & (GDK_SHIFT_MASK.rawValue | GDK_MOD2_MASK.rawValue | GDK_MOD5_MASK.rawValue))
    let held = masks.filter { event.state & $1 != 0 }.map(\.0)
    return KeyCombination(modifiers: Set(held), plain: plain, typed: typed.character == nil ? plain : typed)
  }
}
