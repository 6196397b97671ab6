/// A modal window over another, which Escape closes.
class Sheet: Window {
  private let header: Widget = Widget(adopting: makeWidget { gtk_header_bar_new() })

  init(title: String, content: Widget, over parent: Window) {
    super.init(title: title, content: content)
    setStyleClass("knobs-window")
    gtk_header_bar_set_title(header.cast(), title.showingNUL)
    gtk_header_bar_set_show_close_button(header.cast(), 1)
    gtk_window_set_titlebar(cast(), header.pointer)
    gtk_window_set_transient_for(cast(), parent.cast())
    gtk_window_set_destroy_with_parent(cast(), 1)
    gtk_window_set_modal(cast(), 1)
    gtk_window_set_type_hint(cast(), GDK_WINDOW_TYPE_HINT_DIALOG)
    addAction("close", keys: ["Escape", "<Control>w"]) { [weak self] in self?.close() }
  }

  /// Makes the sheet a little smaller than the window under it.
  func fill(_ parent: Window) {
    gtk_window_set_default_size(
      cast(), Int32(max(340, parent.size.width - 80)), Int32(max(300, parent.size.height - 100)))
  }

  func addButton(_ button: Button) {
    header.addChild(button)
  }
}
