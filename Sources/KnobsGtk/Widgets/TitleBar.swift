/// A window's header bar, with its buttons to close and the like.
package final class TitleBar: Widget {
  package init(_ title: String) {
    super.init(adopting: makeWidget(gtk_header_bar_new))
    gtk_header_bar_set_title(cast(), title.showingNUL)
    gtk_header_bar_set_show_close_button(cast(), 1)
  }

  /// Leaves out the window's buttons but for Close, to make room.
  package var isCompact: Bool = false {
    didSet {
      guard !isDestroyed, isCompact != oldValue else { return }
      gtk_header_bar_set_decoration_layout(cast(), isCompact ? compactLayout : nil)
    }
  }

  /// Shows a widget in place of the title.
  package func setCenter(_ widget: Widget) {
    gtk_header_bar_set_custom_title(cast(), widget.pointer)
  }

  package func addAtStart(_ widget: Widget) {
    gtk_header_bar_pack_start(cast(), widget.pointer)
  }

  package func addAtEnd(_ widget: Widget) {
    gtk_header_bar_pack_end(cast(), widget.pointer)
  }

  private var compactLayout: String {
    let usual = AppearanceOverrides.settings[text: "gtk-decoration-layout"]
    let sides = usual.split(separator: ":", omittingEmptySubsequences: false)
    return sides.map { $0.contains("close") ? "close" : "" }.joined(separator: ":")
  }
}
