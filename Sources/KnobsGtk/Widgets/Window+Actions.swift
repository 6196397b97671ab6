import CGLib
import KnobsGLib

extension Window {
  /// Calls `action` when the user presses a shortcut such as `<Control>q` in this window.
  public func addAction(shortcut: String, _ action: @escaping @MainActor () -> Void) {
    guard !isDestroyed else { return }
    if Accelerator(shortcut) == nil {
      knobs_warn(DeveloperWarning.badShortcut(shortcut))
    }
    addAction(shortcut: Observable(shortcut), action)
  }

  /// Adds an action whose shortcut follows a setting. While that is empty, it has none.
  ///
  /// ```swift
  /// window.addAction(shortcut: store.config.newTab) { openTab() }
  /// ```
  public func addAction(shortcut: Derived<String>, _ action: @escaping @MainActor () -> Void) {
    guard !isDestroyed else { return }
    let name = actions.addUnnamed(action)
    shortcut.observe(on: self) { window, keys in window.actions.setKeys([keys], of: name) }
  }

  /// Adds an item to the window's main menu. The first brings a title bar with it, so add it before ``present()``.
  public func addMenuItem(_ title: String, shortcut: String? = nil, _ action: @escaping @MainActor () -> Void) {
    guard !isDestroyed else { return }
    if let shortcut { addAction(shortcut: shortcut, action) }
    mainMenu.ownItems.append(Menu.Item(title, action: action))
    let button = mainMenu.button.pointer
    if gtk_widget_get_parent(button) == nil {
      gtk_header_bar_pack_end(headerBar(), button)
    }
  }

  /// The window's header bar, which is made if it has none.
  private func headerBar() -> UnsafeMutablePointer<GtkHeaderBar> {
    if let bar = gtk_window_get_titlebar(cast()), bar.isOfType(gtk_header_bar_get_type()) {
      return bar.cast()
    }
    let bar = TitleBar(String(borrowing: gtk_window_get_title(cast())))
    setTitleBar(bar)
    return bar.cast()
  }
}
