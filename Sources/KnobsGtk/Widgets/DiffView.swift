import CGLib

/// Lines of code to read, some of them tinted.
package final class DiffView: Widget {
  private let view: CodeView

  package init(name: String) {
    view = CodeView(name: name, margin: 12)
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    addChild(view)
    for tint in ThemeColor.allCases {
      view.addTag(tinting: tint, alpha: tint == .accent ? 0.1 : 0.22)
    }
  }

  package func clear() {
    gtk_text_buffer_set_text(view.buffer, "", -1)
  }

  package func append(line: String, tint: ThemeColor? = nil) {
    var end = GtkTextIter()
    gtk_text_buffer_get_end_iter(view.buffer, &end)
    let offset = gtk_text_iter_get_offset(&end)
    gtk_text_buffer_insert(view.buffer, &end, line.showingNUL + "\n", -1)
    guard let tint else { return }
    var start = GtkTextIter()
    gtk_text_buffer_get_iter_at_offset(view.buffer, &start, offset)
    gtk_text_buffer_apply_tag_by_name(view.buffer, tint.rawValue, &start, &end)
  }
}
