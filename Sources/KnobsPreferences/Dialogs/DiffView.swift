import CGLib

/// A unified diff, with its added and removed lines tinted.
final class DiffView: Widget {
  private static let lineLimit: Int = 5000

  private let view: Widget = Widget(adopting: makeWidget { gtk_text_view_new() })

  init(name: String) {
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_text_view_set_editable(view.cast(), 0)
    gtk_text_view_set_monospace(view.cast(), 1)
    gtk_text_view_set_wrap_mode(view.cast(), GTK_WRAP_WORD_CHAR)
    gtk_widget_set_direction(view.pointer, GTK_TEXT_DIR_LTR)
    for setMargin in [gtk_text_view_set_left_margin, gtk_text_view_set_top_margin] { setMargin(view.cast(), 12) }
    view.accessibleName = name
    addChild(view)
    for (tag, color) in [("+", "success_color"), ("-", "error_color"), ("@", "theme_selected_bg_color")] {
      var tint = GdkRGBA()
      guard
        gtk_style_context_lookup_color(gtk_widget_get_style_context(view.pointer), color, &tint) != 0
          || gdk_rgba_parse(&tint, "gray") != 0,
        let textTag = gtk_text_tag_new(tag)
      else { continue }
      tint.alpha = tag == "@" ? 0.1 : 0.22
      Property.set("paragraph-background", of: textTag.cast(), to: String(taking: gdk_rgba_to_string(&tint)))
      gtk_text_tag_table_add(gtk_text_buffer_get_tag_table(buffer), textTag)
      g_object_unref(textTag)
    }
  }

  /// Shows a diff without its two lines of file names, or `fallback` if it is empty.
  func show(_ diff: String, fallback: String) {
    gtk_text_buffer_set_text(buffer, diff.isEmpty ? fallback : "", -1)
    let lines = diff.split(whereSeparator: { $0 == "\n" || $0 == "\r\n" }).dropFirst(2)
    let rest = lines.count > Self.lineLimit ? ["@@ and \(lines.count - Self.lineLimit) more lines"] : []
    for line in lines.prefix(Self.lineLimit).map({ String($0.prefix(2000)) }) + rest {
      var (start, end) = (GtkTextIter(), GtkTextIter())
      gtk_text_buffer_get_end_iter(buffer, &end)
      let offset = gtk_text_iter_get_offset(&end)
      gtk_text_buffer_insert(buffer, &end, line.escaping { $0.isControl && $0 != "\t" } + "\n", -1)
      gtk_text_buffer_get_iter_at_offset(buffer, &start, offset)
      if let mark = line.unicodeScalars.first, "+-@".unicodeScalars.contains(mark) {
        gtk_text_buffer_apply_tag_by_name(buffer, String(mark), &start, &end)
      }
    }
  }

  private var buffer: UnsafeMutablePointer<GtkTextBuffer>? { gtk_text_view_get_buffer(view.cast()) }
}
