import CGLib
import KnobsGLib

/// A key with its modifiers, in one form whether it was pressed or written as `<Control>w`.
@MainActor
struct Accelerator: Equatable {
  private let key: guint
  private let modifiers: GdkModifierType

  /// Nil if `text` names no key.
  init?(_ text: String) {
    var key: guint = 0
    var modifiers = GdkModifierType(0)
    gtk_accelerator_parse(text.showingNUL, &key, &modifiers)
    guard key != 0 else { return nil }
    self.init(key: key, state: modifiers.rawValue)
  }

  init(_ press: KeyPress) {
    let event = press.event.pointee.key
    self.init(key: Self.latinKey(of: event), state: event.state)
  }

  private init(key: guint, state: guint) {
    var held = state & gtk_accelerator_get_default_mod_mask().rawValue
    // Common keymaps put Hyper on the Super key, and Meta on Alt.
    if held & GDK_SUPER_MASK.rawValue != 0 { held &= ~GDK_HYPER_MASK.rawValue }
    if held & GDK_MOD1_MASK.rawValue != 0 { held &= ~GDK_META_MASK.rawValue }
    // Shift is part of how a sign such as "?" is typed, not part of the shortcut.
    let isVisible = g_unichar_isgraph(gdk_keyval_to_unicode(key)) != 0
    if isVisible, gdk_keyval_to_upper(key) == key {
      held &= ~GDK_SHIFT_MASK.rawValue
    }
    self.key = key == GDK_KEY_ISO_Left_Tab ? guint(GDK_KEY_Tab) : key
    modifiers = GdkModifierType(held)
  }

  /// As a config file has it. GTK 3 would write `<Primary>`, which other programs do not read.
  var text: String {
    let control = GDK_CONTROL_MASK.rawValue
    let others = GdkModifierType(modifiers.rawValue & ~control)
    let rest = String(taking: gtk_accelerator_name(key, others))
    return modifiers == others ? rest : "<Control>" + rest
  }

  /// As the user reads it: Ctrl+W.
  var label: String { String(taking: gtk_accelerator_get_label(key, modifiers)) }

  /// Whether no modifier but Shift is held.
  var isBare: Bool { modifiers.rawValue & ~GDK_SHIFT_MASK.rawValue == 0 }

  /// Whether it is needed for typing, as a letter and Enter are.
  var isForTyping: Bool {
    let hasCharacter = gdk_keyval_to_unicode(key) != 0 && key != GDK_KEY_Delete
    return isBare && hasCharacter
  }

  /// In a layout that is not Latin, a letter shortcut is on the key that has the letter in the first layout.
  private static func latinKey(of event: GdkEventKey) -> guint {
    let isLatin = gdk_keyval_to_unicode(event.keyval) <= 0x7F
    if isLatin { return gdk_keyval_to_lower(event.keyval) }
    let keymap = gdk_keymap_get_for_display(gdk_window_get_display(event.window))
    let code = guint(event.hardware_keycode)
    var key: guint = 0
    gdk_keymap_translate_keyboard_state(keymap, code, GdkModifierType(0), 0, &key, nil, nil, nil)
    return key
  }
}
