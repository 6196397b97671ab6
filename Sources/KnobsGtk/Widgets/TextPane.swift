import CGLib
import KnobsGLib

/// Lines of code to read, some of them tinted.
package final class TextPane: Widget {
  /// The raw value names a colour of the theme.
  package enum Tint: String, CaseIterable {
    case good = "success_color"
    case bad = "error_color"
    case quiet = "theme_selected_bg_color"
  }

  private let view: Widget = Widget(adopting: makeWidget(gtk_text_view_new))

  package init(name: String) {
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_text_view_set_editable(view.cast(), 0)
    gtk_text_view_set_monospace(view.cast(), 1)
    gtk_text_view_set_wrap_mode(view.cast(), GTK_WRAP_WORD_CHAR)
    gtk_text_view_set_left_margin(view.cast(), 12)
    gtk_text_view_set_top_margin(view.cast(), 12)
    gtk_widget_set_direction(view.pointer, GTK_TEXT_DIR_LTR)
    view.accessibleName = name
    addChild(view)
    for tint in Tint.allCases { addTag(for: tint) }
  }

  package func clear() {
    gtk_text_buffer_set_text(buffer, "", -1)
  }

  package func append(line: String, tint: Tint? = nil) {
    var end = GtkTextIter()
    gtk_text_buffer_get_end_iter(buffer, &end)
    let offset = gtk_text_iter_get_offset(&end)
    gtk_text_buffer_insert(buffer, &end, line.showingNUL + "\n", -1)
    guard let tint else { return }
    var start = GtkTextIter()
    gtk_text_buffer_get_iter_at_offset(buffer, &start, offset)
    gtk_text_buffer_apply_tag_by_name(buffer, tint.rawValue, &start, &end)
  }

  private var buffer: UnsafeMutablePointer<GtkTextBuffer>? {
    gtk_text_view_get_buffer(view.cast())
  }

  private func addTag(for tint: Tint) {
    guard let tag = gtk_text_tag_new(tint.rawValue) else { return }
    defer { g_object_unref(tag) }
    var color = GdkRGBA(red: 0.5, green: 0.5, blue: 0.5, alpha: 1)
    let style = gtk_widget_get_style_context(view.pointer)
    gtk_style_context_lookup_color(style, tint.rawValue, &color)
    color.alpha = tint == .quiet ? 0.1 : 0.22
    let name = String(taking: gdk_rgba_to_string(&color))
    Properties(of: tag)[text: "paragraph-background"] = name
    gtk_text_tag_table_add(gtk_text_buffer_get_tag_table(buffer), tag)
  }
}
