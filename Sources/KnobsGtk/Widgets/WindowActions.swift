import CGLib
import KnobsGLib

/// What a window can do, by name, for its menus, buttons and shortcuts. GTK knows each as `win.NAME`.
@MainActor
package final class WindowActions {
  private struct Shortcut: Hashable {
    var key: guint = 0
    var modifiers: guint = 0
  }

  /// The window holds the group, and the group its actions.
  private let group: OpaquePointer?
  private weak var window: Window?
  private var shortcuts: [Shortcut: String] = [:]

  init(of window: Window) {
    self.window = window
    let group = g_simple_action_group_new()
    self.group = OpaquePointer(group)
    gtk_widget_insert_action_group(window.pointer, "win", self.group)
    g_object_unref(group)
    window.onKeyPress { [weak self] in self?.activateShortcut(for: $0) ?? false }
  }

  /// Adds an action, with keys such as `<Control>w`.
  package func add(_ name: String, keys: [String] = [], _ perform: @escaping Action) {
    let action = g_simple_action_new(name, nil)
    Signal.observe(UnsafeMutableRawPointer(action), "activate", perform)
    g_action_map_add_action(group, action)
    g_object_unref(UnsafeMutableRawPointer(action))
    for accelerator in keys {
      var key: guint = 0
      var modifiers = GdkModifierType(0)
      gtk_accelerator_parse(accelerator, &key, &modifiers)
      shortcuts[Shortcut(key: key, modifiers: modifiers.rawValue)] = name
    }
  }

  package func contains(_ name: String) -> Bool { action(named: name) != nil }

  package func set(_ name: String, isEnabled: Bool) {
    guard let action = action(named: name) else { return }
    g_simple_action_set_enabled(action, isEnabled.gboolean)
  }

  /// Returns false if there is no such action, or it is disabled.
  @discardableResult
  package func activate(_ name: String) -> Bool {
    guard let action = action(named: name) else { return false }
    guard g_action_get_enabled(action) != 0 else { return false }
    g_action_activate(action, nil)
    return true
  }

  private func action(named name: String) -> OpaquePointer? {
    window?.isDestroyed == false ? g_action_map_lookup_action(group, name) : nil
  }

  private func activateShortcut(for press: KeyPress) -> Bool {
    let event = press.event.pointee.key
    let key = Self.latinKey(of: event)
    var modifiers = event.state & gtk_accelerator_get_default_mod_mask().rawValue
    // Shift is part of how a sign such as "?" is typed, not part of the shortcut.
    let isSign = gdk_keyval_to_upper(key) == key && gdk_keyval_to_unicode(key) > 0x20
    if isSign { modifiers &= ~GDK_SHIFT_MASK.rawValue }
    return shortcuts[Shortcut(key: key, modifiers: modifiers)].map(activate) ?? false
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
