import CGLib

/// The window's title bar, whose buttons and menu activate the window's actions.
final class HeaderBar: Widget {
  typealias MenuItem = (title: String, action: String)

  private let menuButton: Widget = Widget(adopting: makeWidget { gtk_button_new() })
  private weak var menu: Menu?

  init(title: String, subtitle: String?, isSearching: Observable<Bool>, menu sections: [[MenuItem]]) {
    super.init(adopting: makeWidget { gtk_header_bar_new() })
    gtk_header_bar_set_title(cast(), title.showingNUL)
    // GTK's own labels keep room for five letters, which a narrow window does not have.
    let labels = [BoundLabel(title).styled("title")] + (subtitle.map { [BoundLabel($0).styled("subtitle")] } ?? [])
    let titles = Box(column: labels.map { $0.ellipsized().aligned(x: GTK_ALIGN_CENTER) }, spacing: 0).aligned(
      y: GTK_ALIGN_CENTER)
    gtk_header_bar_set_custom_title(cast(), titles.pointer)
    gtk_header_bar_set_show_close_button(cast(), 1)
    addChild(Self.toggle(isSearching, icon: "edit-find-symbolic", name: "Search"))

    let steps = [("Undo", Shortcut.undo), ("Redo", .redo)].map { name, action in
      let button = Widget(adopting: makeWidget { gtk_button_new() })
      gtk_actionable_set_action_name(OpaquePointer(button.pointer), "win." + action.rawValue)
      return Self.dress(button, icon: "edit-\(action.rawValue)-symbolic", name: name)
    }
    addChild(Box(row: steps, spacing: 0).styled("linked"))

    menuButton.on("clicked") { [weak self] in
      guard let self else { return }
      let items = sections.map { section in
        section.map { item -> Menu.Item in
          (item.title, { @MainActor [weak self] in self?.activate(item.action) })
        }
      }
      let menu = Menu(items, at: menuButton)
      self.menu = menu
      menu.present()
    }
    addAtEnd(Self.dress(menuButton, icon: "open-menu-symbolic", name: "Main Menu"))
  }

  private func activate(_ action: String) {
    g_action_group_activate_action(gtk_widget_get_action_group(pointer, "win"), action, nil)
  }

  func toggleMenu() {
    if let menu, menu.isVisible { menu.dismiss() } else { gtk_button_clicked(menuButton.cast()) }
  }

  func addAtEnd(_ widget: Widget) {
    gtk_header_bar_pack_end(cast(), widget.pointer)
  }

  /// Leaves out the window's buttons but for Close, to make room.
  var isCompact: Bool = false {
    didSet {
      guard !isDestroyed, isCompact != oldValue else { return }
      let layout = Property.text("gtk-decoration-layout", of: gtk_settings_get_default()?.cast())
      let sides = layout.split(separator: ":", omittingEmptySubsequences: false).map {
        $0.contains("close") ? "close" : ""
      }
      gtk_header_bar_set_decoration_layout(cast(), isCompact ? sides.joined(separator: ":") : nil)
    }
  }

  static func toggle(_ isOn: Observable<Bool>, icon: String, name: String) -> Widget {
    let button = BoundCheck(adopting: makeWidget { gtk_toggle_button_new() })
    button <-> isOn
    return dress(button, icon: icon, name: name)
  }

  private static func dress(_ button: Widget, icon: String, name: String) -> Widget {
    gtk_button_set_image(button.cast(), gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON))
    gtk_widget_set_focus_on_click(button.pointer, 0)
    button.tooltip = name
    button.accessibleName = name
    return button
  }
}
