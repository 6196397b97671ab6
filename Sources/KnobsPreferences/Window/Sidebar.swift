/// The list of pages. Its rows are built as the list is scrolled to them.
final class Sidebar: Widget {
  private static let batchSize: Int = 16

  /// Called when the user goes to another page, and when a page is clicked, also the one that is selected already.
  var onSelect: @MainActor () -> Void = {}
  var onActivate: @MainActor () -> Void = {}

  private let list: Widget = Widget(adopting: makeWidget { gtk_list_box_new() })
  private let delay: Delay = Delay()
  private var pages: [Form.Page] = []
  private var rows: [(title: String, widget: Widget)] = []
  private var isFollowing: Bool = false

  init(form: Derived<Form>, selection: Observable<Int>) {
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_scrolled_window_set_policy(cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_widget_set_size_request(pointer, 190, -1)
    addChild(list.styled("knobs-sidebar"))
    gtk_list_box_set_selection_mode(list.cast(), GTK_SELECTION_BROWSE)
    gtk_list_box_set_adjustment(list.cast(), adjustment)
    list.accessibleName = "Pages"
    combine(form, selection).observe(on: self) { sidebar, state in
      sidebar.show(state.first.pages, selecting: state.second)
    }
    list.on("row-activated") { [weak self] in self?.onActivate() }
    list.on("row-selected") { [weak self] in
      guard let self, !isFollowing, !list.isDestroyed, let row = gtk_list_box_get_selected_row(list.cast()) else {
        return
      }
      selection <~ Int(gtk_list_box_row_get_index(row))
      onSelect()
    }
    for signal in ["value-changed", "changed"] {
      Signal.connect(adjustment, signal) { [weak self] _ in
        self?.delay.schedule(milliseconds: 0) { self?.catchUp() }
        return false
      }
    }
  }

  override func focus() {
    if let row = gtk_list_box_get_selected_row(list.cast()) { gtk_widget_grab_focus(row.cast()) }
  }

  private var adjustment: UnsafeMutablePointer<GtkAdjustment>? { gtk_scrolled_window_get_vadjustment(cast()) }
  private var rowToShow: Widget?

  /// Rows beyond the first screenful wait for this.
  var hasBeenDrawn: Bool = false {
    didSet { catchUp() }
  }

  private func show(_ pages: [Form.Page], selecting index: Int) {
    guard !isDestroyed else { return }
    let hadFocus = containsFocus
    isFollowing = true
    defer { isFollowing = false }
    self.pages = pages
    let (kept, count) = (zip(rows, pages).prefix { $0.title == $1.title }.count, rows.count)
    while rows.count > kept { rows.popLast()?.widget.destroy() }
    addRows(upTo: max(count, Self.batchSize, index + 2))
    guard rows.indices.contains(index), gtk_list_box_row_is_selected(rows[index].widget.cast()) == 0 else { return }
    gtk_list_box_select_row(list.cast(), rows[index].widget.cast())
    if hadFocus { focus() }
    rowToShow = rows[index].widget
    delay.schedule(milliseconds: 0) { [weak self] in self?.catchUp() }
  }

  /// Scrolls to a newly selected row once it has a place, and adds rows when the end comes near.
  private func catchUp() {
    guard !isDestroyed, gtk_widget_get_mapped(pointer) != 0 else { return }
    var place = GtkAllocation()
    if let row = rowToShow, !row.isDestroyed { gtk_widget_get_allocation(row.pointer, &place) }
    if place.height > 1 {
      rowToShow = nil
      gtk_adjustment_clamp_page(adjustment, Double(place.y - 8), Double(place.y + place.height + 8))
    }
    let bottom = gtk_adjustment_get_value(adjustment) + gtk_adjustment_get_page_size(adjustment)
    if hasBeenDrawn, gtk_adjustment_get_upper(adjustment) - bottom < 200 {
      addRows(upTo: rows.count + max(Self.batchSize, rows.count / 2))
    }
  }

  private func addRows(upTo count: Int) {
    for page in pages.prefix(count).dropFirst(rows.count) {
      let content = Box(row: [], spacing: 10)
      if let icon = page.icon {
        content.append(Widget(adopting: makeWidget { gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_MENU) }))
      }
      let label = BoundLabel(String(page.title.prefix(80))).ellipsized()
      gtk_label_set_width_chars(label.cast(), Int32(min(page.title.count, 16)))
      content.append(label)
      let row = Widget(adopting: makeWidget { gtk_list_box_row_new() })
      row.addChild(content)
      row.accessibleName = page.title
      list.addChild(row)
      rows.append((page.title, row))
    }
  }
}
