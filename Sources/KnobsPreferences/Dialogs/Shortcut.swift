/// The window's actions that have keys. The keys and the list that explains them both come from here.
enum Shortcut: String, CaseIterable {
  case search
  case undo
  case redo
  case nextPage = "next-page"
  case previousPage = "previous-page"
  case save
  case edit
  case menu
  case shortcuts
  case close

  var keys: [String] { entry.keys }

  private var entry: (title: String, keys: [String]) {
    switch self {
    case .search: ("Search, or just type", ["<Control>f"])
    case .undo: ("Undo", ["<Control>z"])
    case .redo: ("Redo", ["<Control><Shift>z"])
    case .nextPage: ("Next page", ["<Control>Page_Down"])
    case .previousPage: ("Previous page", ["<Control>Page_Up"])
    case .save: ("Save now", ["<Control>s"])
    case .edit: ("Open in editor", ["<Control>e"])
    case .menu: ("Main menu", ["F10"])
    case .shortcuts: ("Keyboard shortcuts", ["<Control>question"])
    case .close: ("Close", ["<Control>w", "<Control>q"])
    }
  }

  @MainActor
  static func presentAll(over parent: Window) {
    let list = Box(column: [], spacing: 12)
    gtk_container_set_border_width(list.cast(), 24)
    for (title, keys) in [("Take back what you are typing", ["Escape"])] + allCases.map(\.entry) {
      let line = Box(row: [], spacing: 36)
      line.append(BoundLabel(title), expands: true)
      line.append(Widget(adopting: makeWidget { gtk_shortcut_label_new(keys.joined(separator: " ")) }))
      list.append(line)
    }
    let window = Window(title: "Keyboard Shortcuts", content: list)
    let header = Widget(adopting: makeWidget { gtk_header_bar_new() })
    gtk_header_bar_set_title(header.cast(), "Keyboard Shortcuts")
    gtk_header_bar_set_show_close_button(header.cast(), 1)
    gtk_window_set_titlebar(window.cast(), header.pointer)
    gtk_window_set_transient_for(window.cast(), parent.cast())
    gtk_window_set_destroy_with_parent(window.cast(), 1)
    gtk_window_set_modal(window.cast(), 1)
    gtk_window_set_resizable(window.cast(), 0)
    gtk_window_set_type_hint(window.cast(), GDK_WINDOW_TYPE_HINT_DIALOG)
    window.addAction("close", keys: ["Escape"]) { [weak window] in window?.close() }
    window.present()
  }
}
