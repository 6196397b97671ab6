/// A colour that every theme names.
package enum ThemeColor: String, CaseIterable {
  case good = "success_color"
  case bad = "error_color"
  case accent = "theme_selected_bg_color"

  /// Grey if the theme lacks it.
  @MainActor
  func rgba(in widget: Widget, alpha: Double = 1) -> GdkRGBA {
    var color = GdkRGBA(red: 0.5, green: 0.5, blue: 0.5, alpha: 1)
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget.pointer), rawValue, &color)
    color.alpha = alpha
    return color
  }
}
