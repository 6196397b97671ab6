import CGLib

/// Groups of rows in a scrolling column of limited width. Rows are built in batches, as they come near the view.
final class PageView: Widget {
  private struct Item {
    let setting: Setting
    let heading: String?
    let isFirst: Bool
    let isLast: Bool
  }

  private static let batchSize: Int = 12
  private static let estimatedRowHeight: Int = 60
  private static let columnWidth: Int32 = 620
  private static let margin: Int32 = 24

  private let items: [Item]
  private let makeRow: (Setting) -> RowView
  private let column: Box = Box(column: [], spacing: 0).styled("knobs-column")
  private var batches: [(box: Box, rows: [RowView])] = []
  private var rowToShow: RowView?
  private let layoutTimer: Delay = Delay()

  init(groups: [Form.Group], makeRow: @escaping (Setting) -> RowView) {
    self.makeRow = makeRow
    items = groups.flatMap { group in
      group.settings.enumerated().map { index, setting in
        let heading = index == 0 && !group.title.isEmpty ? group.title : nil
        return Item(setting: setting, heading: heading, isFirst: index == 0, isLast: index == group.settings.count - 1)
      }
    }
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_scrolled_window_set_policy(cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    addChild(Clamp(column, width: Self.columnWidth, margin: Self.margin))
    gtk_container_set_focus_vadjustment(column.cast(), adjustment)
    for start in stride(from: 0, to: items.count, by: Self.batchSize) {
      let box = Box(column: [], spacing: 0)
      gtk_widget_set_size_request(
        box.pointer, -1, Int32(min(Self.batchSize, items.count - start) * Self.estimatedRowHeight))
      column.append(box)
      batches.append((box, []))
    }
    if !batches.isEmpty { build(0) }
    for signal in ["value-changed", "changed"] {
      Signal.connect(adjustment, signal) { [weak self] _ in
        self?.layOutSoon()
        return false
      }
    }
  }

  var rows: [RowView] { batches.flatMap(\.rows) }

  /// Scrolls to the row of `setting` and returns it, if it is on this page.
  func reveal(_ setting: Setting) -> RowView? {
    guard let index = items.firstIndex(where: { $0.setting === setting }) else { return nil }
    let batch = index / Self.batchSize
    for near in max(0, batch - 1)...min(batch + 1, batches.count - 1) { build(near) }
    rowToShow = batches[batch].rows[index % Self.batchSize]
    layOutSoon()
    return rowToShow
  }

  private var adjustment: UnsafeMutablePointer<GtkAdjustment>? { gtk_scrolled_window_get_vadjustment(cast()) }

  /// The adjustment changes in the midst of a layout, when widgets must not be added.
  private func layOutSoon() {
    guard batches.count > 1 || rowToShow != nil else { return }
    layoutTimer.schedule(milliseconds: 0) { [weak self] in self?.layOut() }
  }

  private func layOut() {
    guard !isDestroyed, gtk_widget_get_mapped(pointer) != 0 else { return }
    if let row = rowToShow {
      guard let extent = extent(of: row) else {
        return layoutTimer.schedule(milliseconds: 16) { [weak self] in self?.layOut() }
      }
      rowToShow = nil
      gtk_adjustment_clamp_page(adjustment, extent.lowerBound - 48, extent.upperBound + 24)
    }
    let (top, height) = (gtk_adjustment_get_value(adjustment), gtk_adjustment_get_page_size(adjustment))
    for (index, batch) in batches.enumerated() where batch.rows.isEmpty {
      if extent(of: batch.box)?.overlaps(top - 200...top + height + 200) == true { build(index) }
    }
  }

  /// Where a widget lies in the scrolled content, once it has been given a place.
  private func extent(of widget: Widget) -> ClosedRange<Double>? {
    var allocation = GtkAllocation()
    gtk_widget_get_allocation(widget.pointer, &allocation)
    return allocation.height > 1 ? Double(allocation.y)...Double(allocation.y + allocation.height) : nil
  }

  private func build(_ batch: Int) {
    guard batches[batch].rows.isEmpty else { return }
    let box = batches[batch].box
    gtk_widget_set_size_request(box.pointer, -1, -1)
    for item in items.dropFirst(batch * Self.batchSize).prefix(Self.batchSize) {
      if let heading = item.heading { box.append(BoundLabel(heading).wrapping().styled("knobs-heading")) }
      let row = makeRow(item.setting)
      row.setStyleClass("knobs-first", item.isFirst)
      row.setStyleClass("knobs-last", item.isLast)
      box.append(row)
      batches[batch].rows.append(row)
    }
  }
}
