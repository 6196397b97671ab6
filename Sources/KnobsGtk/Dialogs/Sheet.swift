/// A modal window over another, which Escape closes.
package final class Sheet: Window {
  private let header: TitleBar

  /// Makes a sheet that is a little smaller than the window under it, or has a `width` and the height of its content.
  package init(title: String, content: Widget, over parent: Window, width: Int? = nil) {
    header = TitleBar(title)
    super.init(title: title, content: content)
    setTitleBar(header)
    makeModal(over: parent)
    gtk_window_set_type_hint(cast(), GDK_WINDOW_TYPE_HINT_DIALOG)
    actions.add("close", keys: ["Escape", "<Control>w"]) { [weak self] in self?.close() }
    let room = parent.size
    if let width {
      setFirstSize(width: min(width, room.width))
    } else {
      setFirstSize(width: max(340, room.width - 80), height: max(300, room.height - 100))
    }
  }

  package func addButton(_ button: Button) {
    header.addAtStart(button)
  }

  /// Gives it the two buttons of a question, in place of the one that closes it.
  package func ask(cancel: Button, accept: Button) {
    gtk_header_bar_set_show_close_button(header.cast(), 0)
    header.addAtStart(cancel)
    header.addAtEnd(accept.styled("suggested-action"))
  }
}
