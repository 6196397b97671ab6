import CGLib

/// The window's title bar, whose buttons and menu activate the window's actions.
final class HeaderBar: Widget {
  init(title: String, menu items: [(title: String, action: String)]) {
    super.init(adopting: makeWidget { gtk_header_bar_new() })
    gtk_header_bar_set_title(cast(), title.showingNUL)
    gtk_header_bar_set_show_close_button(cast(), 1)

    let menu = g_menu_new()
    for item in items { g_menu_append(menu, item.title, "win." + item.action) }
    let button = Widget(adopting: makeWidget { gtk_menu_button_new() })
    gtk_button_set_image(button.cast(), gtk_image_new_from_icon_name("open-menu-symbolic", GTK_ICON_SIZE_BUTTON))
    gtk_menu_button_set_menu_model(button.cast(), UnsafeMutablePointer(menu))
    g_object_unref(UnsafeMutableRawPointer(menu))
    button.tooltip = "Main Menu"
    button.accessibleName = "Main Menu"
    gtk_header_bar_pack_end(cast(), button.pointer)
    menuButton = button
  }

  private var menuButton: Widget?

  func toggleMenu() {
    if let menuButton { gtk_button_clicked(menuButton.cast()) }
  }
}
