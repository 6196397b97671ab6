/// The list of pages.
final class Sidebar: Widget {
  private let list: Widget = Widget(adopting: makeWidget { gtk_list_box_new() })

  /// Called when a page is clicked, also the one that is selected already.
  var onActivate: @MainActor () -> Void = {}

  init(pages: [Form.Page], selection: Observable<Int>) {
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_scrolled_window_set_policy(cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_widget_set_size_request(pointer, 190, -1)
    addChild(list.styled("knobs-sidebar"))
    gtk_list_box_set_selection_mode(list.cast(), GTK_SELECTION_BROWSE)
    list.accessibleName = "Pages"
    for page in pages {
      let content = Box(row: [], spacing: 10)
      if let icon = page.icon {
        content.append(Widget(adopting: makeWidget { gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_MENU) }))
      }
      let label = BoundLabel(page.title).ellipsized()
      gtk_label_set_width_chars(label.cast(), Int32(min(page.title.count, 18)))
      content.append(label)
      let row = Widget(adopting: makeWidget { gtk_list_box_row_new() })
      row.addChild(content)
      row.accessibleName = page.title
      list.addChild(row)
    }
    selection.observe(on: self) { sidebar, index in
      guard !sidebar.isDestroyed else { return }
      gtk_list_box_select_row(sidebar.list.cast(), gtk_list_box_get_row_at_index(sidebar.list.cast(), Int32(index)))
      if sidebar.containsFocus { sidebar.focus() }
    }
    list.on("row-activated") { [weak self] in self?.onActivate() }
    list.on("row-selected") { [weak list] in
      if let list, let row = gtk_list_box_get_selected_row(list.cast()) {
        selection <~ Int(gtk_list_box_row_get_index(row))
      }
    }
  }

  override func focus() {
    if let row = gtk_list_box_get_selected_row(list.cast()) { gtk_widget_grab_focus(row.cast()) }
  }
}
