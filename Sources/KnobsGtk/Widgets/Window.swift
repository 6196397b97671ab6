import CGLib
import Dispatch

/// A top-level window. It lives until it is closed.
open class Window: Widget {
  /// Asked when the user closes the window.
  package var mayClose: @MainActor () -> Bool = { true }

  private var actions: [String: OpaquePointer] = [:]
  private var shortcuts: [(key: guint, modifiers: GdkModifierType, action: OpaquePointer)] = []

  /// Makes a window around `content`. It stays hidden until ``present()``.
  public init(title: String, content: Widget? = nil) {
    super.init(adopting: makeWidget { gtk_window_new(GTK_WINDOW_TOPLEVEL) })
    gtk_window_set_title(cast(), title.showingNUL)
    if let content { addChild(content) }
    Signal.connect(pointer, "delete-event") { [weak self] _ in self?.mayClose() == false }
    Signal.connect(pointer, "key-press-event") { [weak self] emission in
      guard let self, let event = emission.pointer(at: 0, to: GdkEventKey.self) else { return false }
      return activateShortcut(for: event.pointee)
    }
  }

  /// Shows the window and brings it to the front.
  public func present() {
    if !isDestroyed { gtk_window_present(cast()) }
  }

  /// Closes the window as its close button does.
  public func close() {
    if !isDestroyed { gtk_window_close(cast()) }
  }

  package var size: (width: Int, height: Int) {
    var (width, height): (Int32, Int32) = (0, 0)
    gtk_window_get_size(cast(), &width, &height)
    return (Int(width), Int(height))
  }

  package var isMaximized: Bool { gtk_window_is_maximized(cast()) != 0 }

  /// Brings the window to the front for another process, which hands on its launcher's token if it has one.
  package func raise(token: String) {
    if !token.isEmpty { gtk_window_set_startup_id(cast(), token) }
    // Without the time of a recent event, an X11 window manager takes this for a theft of the focus.
    gtk_window_present_with_time(cast(), gtk_widget_get_window(pointer).map(knobs_server_time) ?? 0)
  }

  /// Calls `action` once, when the window has first been drawn.
  package func afterFirstFrame(_ action: @escaping @MainActor () -> Void) {
    var waiting = Optional(action)
    on("draw", after: true) {
      guard let action = waiting else { return }
      waiting = nil
      DispatchQueue.main.async(execute: action)
    }
  }

  /// Adds the action `win.NAME` for menus and buttons, with keys such as `<Primary>w`.
  package func addAction(_ name: String, keys: [String] = [], _ perform: @escaping @MainActor () -> Void) {
    guard let action = g_simple_action_new(name, nil) else { return }
    Signal.connect(UnsafeMutableRawPointer(action), "activate") { _ in
      perform()
      return false
    }
    if gtk_widget_get_action_group(pointer, "win") == nil, let group = g_simple_action_group_new() {
      gtk_widget_insert_action_group(pointer, "win", OpaquePointer(group))
      g_object_unref(group)
    }
    g_action_map_add_action(gtk_widget_get_action_group(pointer, "win"), action)
    g_object_unref(UnsafeMutableRawPointer(action))
    actions[name] = action
    for accelerator in keys {
      var key: guint = 0
      var modifiers = GdkModifierType(0)
      gtk_accelerator_parse(accelerator, &key, &modifiers)
      shortcuts.append((key, modifiers, action))
    }
  }

  package func hasAction(_ name: String) -> Bool { actions[name] != nil }

  package func setAction(_ name: String, isEnabled: Bool) {
    if !isDestroyed, let action = actions[name] { g_simple_action_set_enabled(action, isEnabled.gboolean) }
  }

  private func activateShortcut(for event: GdkEventKey) -> Bool {
    let modifiers = event.state & gtk_accelerator_get_default_mod_mask().rawValue
    // In a layout that is not Latin, a letter shortcut is on the key that has the letter in the first layout.
    var firstLayoutKey: guint = 0
    gdk_keymap_translate_keyboard_state(
      gdk_keymap_get_for_display(gtk_widget_get_display(pointer)), guint(event.hardware_keycode), GdkModifierType(0), 0,
      &firstLayoutKey, nil, nil, nil)
    let key = gdk_keyval_to_unicode(event.keyval) > 0x7F ? firstLayoutKey : gdk_keyval_to_lower(event.keyval)
    // Shift is part of how a sign such as "?" is typed, not part of the shortcut.
    let isSign = gdk_keyval_to_upper(key) == key && gdk_keyval_to_unicode(key) > 0x20
    let meant = isSign ? modifiers & ~GDK_SHIFT_MASK.rawValue : modifiers
    guard let shortcut = shortcuts.first(where: { $0.key == key && $0.modifiers.rawValue == meant }),
      g_action_get_enabled(shortcut.action) != 0
    else { return false }
    g_action_activate(shortcut.action, nil)
    return true
  }
}
