import CGLib
import KnobsGLib

/// What a window can do, by name, for its menus, buttons and shortcuts. GTK knows each as `win.NAME`.
@MainActor
package final class WindowActions {

  /// The window holds the group, and the group its actions.
  private let group: OpaquePointer?
  private weak var window: Window?
  private var shortcuts: [(action: String, keys: [Accelerator])] = []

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
    GObjectSignal.observe(UnsafeMutableRawPointer(action), "activate", perform)
    g_action_map_add_action(group, action)
    g_object_unref(UnsafeMutableRawPointer(action))
    setKeys(keys, of: name)
  }

  /// Adds an action that needs no name of its own, and returns the one that it got.
  func addUnnamed(_ perform: @escaping Action) -> String {
    let name = "action-\(shortcuts.count)"
    add(name, perform)
    return name
  }

  /// Replaces the keys of an action. Of two actions with the same keys, the one that got them last is run.
  func setKeys(_ keys: [String], of name: String) {
    shortcuts.removeAll { $0.action == name }
    shortcuts.append((name, keys.compactMap { Accelerator($0) }))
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
    let pressed = Accelerator(press)
    guard let shortcut = shortcuts.last(where: { $0.keys.contains(pressed) }) else { return false }
    return activate(shortcut.action)
  }

}
