import KnobsGLib

/// A text view for code that is only read. Its lines wrap, and run from left to right in every language.
final class CodeView: Widget {
  init(name: String, margin: Int32) {
    super.init(adopting: makeWidget(gtk_text_view_new))
    gtk_text_view_set_editable(cast(), 0)
    gtk_text_view_set_monospace(cast(), 1)
    gtk_text_view_set_wrap_mode(cast(), GTK_WRAP_WORD_CHAR)
    gtk_text_view_set_left_margin(cast(), margin)
    gtk_text_view_set_top_margin(cast(), margin)
    gtk_widget_set_direction(pointer, GTK_TEXT_DIR_LTR)
    accessibleName = name
  }

  var buffer: UnsafeMutablePointer<GtkTextBuffer>? { gtk_text_view_get_buffer(cast()) }

  /// Adds a tag that tints whole lines, and is named after its colour. It follows the theme.
  func addTag(tinting name: ThemeColor, alpha: Double) {
    guard let tag = gtk_text_tag_new(name.rawValue) else { return }
    gtk_text_tag_table_add(gtk_text_buffer_get_tag_table(buffer), tag)
    var shown = ""
    let paint: Action = { [weak self] in
      guard let self else { return }
      var color = name.rgba(in: self, alpha: alpha)
      let text = String(taking: gdk_rgba_to_string(&color))
      if text != shown { GObjectProperties(of: tag)[text: "paragraph-background"] = text }
      shown = text
    }
    paint()
    on("style-updated", paint)
    onDestroy { g_object_unref(tag) }
  }
}
