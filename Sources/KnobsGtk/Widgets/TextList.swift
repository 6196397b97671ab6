import CGLib

/// Lines of text, of which one is selected. It makes no widget for a line, so there can be thousands.
final class TextList: Widget {
  private var count: Int = 0

  init() {
    super.init(adopting: makeWidget(gtk_tree_view_new))
    let cell = gtk_cell_renderer_text_new()
    GObjectProperties(of: cell)[number: "ellipsize"] = Int32(PANGO_ELLIPSIZE_END.rawValue)
    gtk_cell_renderer_set_padding(cell, 6, 4)
    let column = gtk_tree_view_column_new()
    gtk_tree_view_column_pack_start(column, cell, 1)
    gtk_tree_view_column_add_attribute(column, cell, "text", 0)
    gtk_tree_view_append_column(cast(), column)
    gtk_tree_view_set_headers_visible(cast(), 0)
    gtk_tree_view_set_enable_search(cast(), 0)
    gtk_tree_view_set_activate_on_single_click(cast(), 1)
  }

  var selection: Int? {
    var path: OpaquePointer?
    gtk_tree_view_get_cursor(cast(), &path, nil)
    defer { gtk_tree_path_free(path) }
    return path.flatMap(gtk_tree_path_get_indices).map { Int($0.pointee) }
  }

  func show(_ lines: [String]) {
    var type = knobs_type_string()
    let store = gtk_list_store_newv(1, &type)
    for line in lines { knobs_list_store_append_text(store, line) }
    count = lines.count
    gtk_tree_view_set_model(cast(), OpaquePointer(store))
    g_object_unref(store)
  }

  /// Selects a line, or the nearest that there is, and scrolls to it.
  func select(_ index: Int) {
    guard count > 0 else { return }
    let path = gtk_tree_path_new_from_string(String(min(max(index, 0), count - 1)))
    gtk_tree_view_set_cursor(cast(), path, nil, 0)
    gtk_tree_view_scroll_to_cell(cast(), path, nil, 0, 0, 0)
    gtk_tree_path_free(path)
  }
}
