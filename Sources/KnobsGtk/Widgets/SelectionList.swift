/// A column of rows, of which one is selected.
package final class SelectionList: Widget {
  package private(set) var rows: [Widget] = []

  /// Called when the user selects another row, and when one is clicked, also the one that is selected already.
  package var onSelect: @MainActor (Int) -> Void = { _ in }
  package var onActivate: Action = {}

  private var isChangedByCode: Bool = false

  package init(name: String) {
    super.init(adopting: makeWidget(gtk_list_box_new))
    accessibleName = name
    gtk_list_box_set_selection_mode(cast(), GTK_SELECTION_BROWSE)
    gtk_list_box_set_header_func(
      cast(),
      { row, _, _ in
        guard let row, gtk_list_box_row_get_header(row) == nil,
          gtk_style_context_has_class(gtk_widget_get_style_context(row.cast()), "knobs-apart") != 0
        else { return }
        gtk_list_box_row_set_header(row, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL))
      }, nil, nil)
    on("row-activated") { [weak self] in self?.onActivate() }
    on("row-selected") { [weak self] in
      guard let self, !isChangedByCode, let selection else { return }
      onSelect(selection)
    }
  }

  package var selection: Int? {
    guard !isDestroyed, let row = gtk_list_box_get_selected_row(cast()) else { return nil }
    return Int(gtk_list_box_row_get_index(row))
  }

  package func select(_ index: Int) {
    guard rows.indices.contains(index) else { return }
    quietly { gtk_list_box_select_row(cast(), rows[index].cast()) }
  }

  /// One that `isApart` has a line above it.
  package func append(_ content: Widget, name: String, isApart: Bool = false) {
    let row = Widget(adopting: makeWidget(gtk_list_box_row_new))
    row.addChild(content)
    row.accessibleName = name
    row.setStyleClass("knobs-apart", isApart)
    addChild(row)
    rows.append(row)
  }

  package func removeRows(from index: Int) {
    quietly {
      while rows.count > index { rows.popLast()?.destroy() }
    }
  }

  package override func focus() {
    if let selection { rows[selection].focus() }
  }

  private func quietly(_ change: () -> Void) {
    isChangedByCode = true
    change()
    isChangedByCode = false
  }
}
