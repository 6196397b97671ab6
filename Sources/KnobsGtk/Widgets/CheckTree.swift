import CGLib
import CGtk

/// Groups of lines, each with a check box. It makes no widget for a line, so there can be thousands.
package final class CheckTree: Widget {
  package struct Line {
    let text: String
    let canBeChosen: Bool

    package init(_ text: String, canBeChosen: Bool = true) {
      (self.text, self.canBeChosen) = (text, canBeChosen)
    }
  }

  private enum Column: Int32 {
    case text, isChosen, isMixed, canBeChosen
  }

  /// For each group and each of its lines. At first, all that can be is chosen.
  package private(set) var chosen: [[Bool]]
  package var onChange: Action = {}

  private let groups: [(title: String, lines: [Line])]
  private let store: UnsafeMutablePointer<GtkTreeStore>?

  package init(_ groups: [(title: String, lines: [Line])], name: String) {
    GtkRuntime.require()
    var types = [knobs_type_string(), knobs_type_boolean(), knobs_type_boolean(), knobs_type_boolean()]
    store = gtk_tree_store_newv(Int32(types.count), &types)
    self.groups = groups
    chosen = groups.map { $0.lines.map(\.canBeChosen) }
    super.init(adopting: makeWidget(gtk_tree_view_new))
    accessibleName = name
    for (index, group) in groups.enumerated() { add(group, at: index) }
    gtk_tree_view_set_model(cast(), OpaquePointer(store))
    g_object_unref(store)
    addColumn()
    gtk_tree_view_set_headers_visible(cast(), 0)
    gtk_tree_view_set_enable_search(cast(), 0)
    gtk_tree_view_set_activate_on_single_click(cast(), 1)
    gtk_tree_view_expand_all(cast())
    GObjectSignal.connect(pointer, "row-activated") { [weak self] emission in
      guard let path = emission.pointer(at: 0, to: Void.self).map(OpaquePointer.init) else { return false }
      let indexes = UnsafeBufferPointer(
        start: gtk_tree_path_get_indices(path), count: Int(gtk_tree_path_get_depth(path)))
      self?.toggle(indexes.map(Int.init))
      return false
    }
  }

  private func addColumn() {
    let (box, label, column) = (
      gtk_cell_renderer_toggle_new(), gtk_cell_renderer_text_new(), gtk_tree_view_column_new()
    )
    GObjectProperties(of: label)[number: "ellipsize"] = Int32(PANGO_ELLIPSIZE_END.rawValue)
    // The whole line answers to a click and to the space bar.
    gtk_cell_renderer_toggle_set_activatable(box?.cast(), 0)
    gtk_cell_renderer_set_padding(label, 4, 3)
    gtk_tree_view_column_pack_start(column, box, 0)
    gtk_tree_view_column_pack_start(column, label, 1)
    let attributes: [(UnsafeMutablePointer<GtkCellRenderer>?, String, Column)] = [
      (box, "active", .isChosen), (box, "inconsistent", .isMixed), (box, "visible", .canBeChosen),
      (label, "text", .text), (label, "sensitive", .canBeChosen),
    ]
    for (cell, name, source) in attributes { gtk_tree_view_column_add_attribute(column, cell, name, source.rawValue) }
    gtk_tree_view_append_column(cast(), column)
  }

  private func add(_ group: (title: String, lines: [Line]), at index: Int) {
    var (parent, row) = (GtkTreeIter(), GtkTreeIter())
    gtk_tree_store_append(store, &parent, nil)
    knobs_tree_store_set_text(store, &parent, group.title.showingNUL)
    knobs_tree_store_set_flag(
      store, &parent, Column.canBeChosen.rawValue, group.lines.contains(where: \.canBeChosen).gboolean)
    for line in group.lines.reversed() {
      gtk_tree_store_prepend(store, &row, &parent)
      knobs_tree_store_set_text(store, &row, line.text.showingNUL)
      knobs_tree_store_set_flag(store, &row, Column.canBeChosen.rawValue, line.canBeChosen.gboolean)
    }
    showChoice(inGroup: index)
  }

  private func toggle(_ indexes: [Int]) {
    guard let group = indexes.first, groups.indices.contains(group) else { return }
    let lines = groups[group].lines
    if indexes.count > 1 {
      chosen[group][indexes[1]] = lines[indexes[1]].canBeChosen && !chosen[group][indexes[1]]
    } else {
      let all = lines.map(\.canBeChosen)
      chosen[group] = chosen[group] == all ? all.map { _ in false } : all
    }
    showChoice(inGroup: group)
    onChange()
  }

  private func showChoice(inGroup index: Int) {
    var (parent, row) = (GtkTreeIter(), GtkTreeIter())
    let model = OpaquePointer(store)
    gtk_tree_model_iter_nth_child(model, &parent, nil, Int32(index))
    let (isAny, isAll) = (chosen[index].contains(true), chosen[index] == groups[index].lines.map(\.canBeChosen))
    knobs_tree_store_set_flag(store, &parent, Column.isChosen.rawValue, (isAny && isAll).gboolean)
    knobs_tree_store_set_flag(store, &parent, Column.isMixed.rawValue, (isAny && !isAll).gboolean)
    gtk_tree_model_iter_children(model, &row, &parent)
    for isChosen in chosen[index] {
      knobs_tree_store_set_flag(store, &row, Column.isChosen.rawValue, isChosen.gboolean)
      gtk_tree_model_iter_next(model, &row)
    }
  }
}
