import CGLib
import Dispatch

/// Groups of rows in a scrolling column of limited width. Rows are built in batches, as they come near the view.
final class PageView: Widget {
  private enum Item: Equatable {
    case heading(String, owner: ObjectIdentifier?)
    case row(ObjectIdentifier)
  }

  private struct Batch {
    let box: Box
    var views: [Widget] = []
  }

  private static let batchSize: Int = 3
  private static let screenful: Int = 3
  private static let estimatedRowHeight: Int = 60
  private static let columnWidth: Int32 = 660
  private static let margin: Int32 = 12

  private let environment: RowEnvironment
  private let column: Box = Box(column: [], spacing: 0).styled("knobs-column")
  private let layoutTimer: Delay = Delay()
  private var items: [Item] = []
  private var settings: [Setting?] = []
  private var batches: [Batch] = []
  private var rowToShow: RowView?

  /// While this is set, further rows wait, so that what there is gets drawn first.
  private var isWaitingForFrame: Bool = true
  private var isGradual: Bool = false

  /// Stands for the batches that have no box yet, since even empty boxes add up on a page of thousands.
  private let rest: Box = Box(column: [], spacing: 0)

  init(in environment: RowEnvironment) {
    self.environment = environment
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_scrolled_window_set_policy(cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    let content = Box(column: [column, rest], spacing: 0)
    addChild(Clamp(content, width: Self.columnWidth, margin: Self.margin))
    gtk_container_set_focus_vadjustment(content.cast(), adjustment)
    for signal in ["value-changed", "changed"] {
      Signal.connect(adjustment, signal) { [weak self] _ in
        self?.layOutSoon()
        return false
      }
    }
    on("draw", after: true) { [weak self] in
      guard let self, isWaitingForFrame else { return }
      isWaitingForFrame = false
      layOutSoon()
    }
  }

  var rows: [RowView] { batches.flatMap(\.views).compactMap { $0 as? RowView } }

  /// Shows other groups. The rows that stay keep their widgets, and with them what is being typed.
  ///
  /// With `isGradual` the rows come a batch to a frame, which keeps typing fluent.
  func show(_ groups: [Form.Group], isGradual: Bool = false) {
    var (newItems, newSettings): ([Item], [Setting?]) = ([], [])
    for group in groups {
      if !group.title.isEmpty {
        newItems.append(.heading(group.title, owner: group.owner.map(ObjectIdentifier.init)))
        newSettings.append(group.owner)
      } else if !newItems.isEmpty {
        newItems.append(.heading("", owner: nil))
        newSettings.append(nil)
      }
      for setting in group.settings {
        newItems.append(.row(ObjectIdentifier(setting)))
        newSettings.append(setting)
      }
    }
    guard newItems != items, !isDestroyed else { return }
    let focus = gtk_widget_get_toplevel(pointer).flatMap { containsFocus ? gtk_window_get_focus($0.cast()) : nil }
    let isEntry = focus.map { knobs_instance_is($0, gtk_entry_get_type()) != 0 } == true
    let isTyping = isEntry || focus.map { knobs_instance_is($0, gtk_text_view_get_type()) != 0 } == true
    var spares: [ObjectIdentifier: RowView] = [:]
    var focused: (index: Int, view: Widget)?
    let built = batches.indices.filter { !batches[$0].views.isEmpty }
    for batch in built {
      for (offset, view) in batches[batch].views.enumerated() {
        if focus != nil, view.containsFocus { focused = (batch * Self.batchSize + offset, view) }
        if let row = view as? RowView { spares[ObjectIdentifier(row.setting)] = row } else { view.destroy() }
      }
      batches[batch].views = []
    }
    (items, settings) = (newItems, newSettings)
    let count = (items.count + Self.batchSize - 1) / Self.batchSize
    let kept = (focused?.view as? RowView).flatMap { items.firstIndex(of: .row(ObjectIdentifier($0.setting))) }
    let reusable = items.prefix(30).indices.filter {
      if case .row(let id) = items[$0] { spares[id] != nil } else { false }
    }
    let wanted =
      isGradual ? (reusable.count > 2 ? reusable.map { $0 / Self.batchSize } : []) : built + (0..<Self.screenful)
    self.isGradual = isGradual
    for batch in Set(wanted + [0, (kept ?? 0) / Self.batchSize]).sorted() where batch < count {
      build(batch, reusing: &spares)
    }
    // A hidden row costs nothing in the next frame, and destroying it can wait until after that.
    for widget in Array(spares.values) + batches.dropFirst(count).map(\.box) {
      if isGradual, !widget.containsFocus { retire(widget) } else { widget.destroy() }
    }
    batches = Array(batches.prefix(count))
    sizeRest()
    if let focused, focused.view.isDestroyed {
      // Keys that were meant for a row that is gone must not land in the one that has its place.
      let neighbour = rows.last { row in
        (items.firstIndex(of: .row(ObjectIdentifier(row.setting))) ?? 0) <= focused.index
      }
      if !isTyping { neighbour?.focus() }
    } else if let focus, let focused, !focused.view.containsFocus {
      if isEntry { gtk_entry_grab_focus_without_selecting(focus.cast()) } else { gtk_widget_grab_focus(focus) }
    }
    waitForFrame()
  }

  private func retire(_ widget: Widget) {
    widget.isVisible = false
    DispatchQueue.main.asyncAfter(deadline: .now() + .milliseconds(40)) { widget.destroy() }
  }

  private func waitForFrame() {
    isWaitingForFrame = true
    gtk_widget_queue_draw(pointer)
  }

  /// Scrolls to the row of `setting` and returns it, if it is on this page.
  func reveal(_ setting: Setting) -> RowView? {
    guard let index = items.firstIndex(of: .row(ObjectIdentifier(setting))) else { return nil }
    let batch = index / Self.batchSize
    for near in max(0, batch - Self.screenful)...min(batch + 1, (items.count - 1) / Self.batchSize) { build(near) }
    rowToShow = batches[batch].views[index % Self.batchSize] as? RowView
    // The row's place is not known before the next layout.
    layoutTimer.schedule(milliseconds: 30) { [weak self] in self?.layOut() }
    return rowToShow
  }

  func scrollToTop() {
    gtk_adjustment_set_value(adjustment, 0)
  }

  private var adjustment: UnsafeMutablePointer<GtkAdjustment>? { gtk_scrolled_window_get_vadjustment(cast()) }

  /// The adjustment changes in the midst of a layout, when widgets must not be added.
  private func layOutSoon() {
    guard items.count > Self.batchSize || rowToShow != nil else { return }
    layoutTimer.schedule(milliseconds: 0) { [weak self] in self?.layOut() }
  }

  private func layOut() {
    guard !isDestroyed, gtk_widget_get_mapped(pointer) != 0 else { return }
    if let row = rowToShow, !row.isDestroyed {
      guard let extent = extent(of: row) else {
        return layoutTimer.schedule(milliseconds: 16) { [weak self] in self?.layOut() }
      }
      gtk_adjustment_clamp_page(adjustment, extent.lowerBound - 48, extent.upperBound + 24)
    }
    rowToShow = nil
    guard !isWaitingForFrame else { return }
    let top = gtk_adjustment_get_value(adjustment)
    let near = top - 200...top + gtk_adjustment_get_page_size(adjustment) + 200
    var wanted = batches.indices.filter {
      batches[$0].views.isEmpty && extent(of: batches[$0].box)?.overlaps(near) == true
    }
    if batches.count * Self.batchSize < items.count, let extent = extent(of: rest), extent.overlaps(near) {
      let skipped = max(0, near.lowerBound - extent.lowerBound) / Double(Self.batchSize * Self.estimatedRowHeight)
      let (first, last) = (batches.count + Int(skipped), (items.count - 1) / Self.batchSize)
      let missing =
        (near.upperBound - max(near.lowerBound, extent.lowerBound)) / Double(Self.batchSize * Self.estimatedRowHeight)
      wanted += min(first, last)...min(first + Int(missing), last)
    }
    for batch in wanted.prefix(isGradual ? 1 : .max) { build(batch) }
    if wanted.isEmpty { isGradual = false } else { waitForFrame() }
  }

  /// Where a widget lies in the scrolled content, once it has been given a place.
  private func extent(of widget: Widget) -> ClosedRange<Double>? {
    var allocation = GtkAllocation()
    gtk_widget_get_allocation(widget.pointer, &allocation)
    return allocation.height > 1 ? Double(allocation.y)...Double(allocation.y + allocation.height) : nil
  }

  private func sizeRest() {
    let height = max(0, items.count - batches.count * Self.batchSize) * Self.estimatedRowHeight
    gtk_widget_set_size_request(rest.pointer, -1, Int32(clamping: min(height, 1 << 28)))
  }

  private func build(_ batch: Int) {
    var none: [ObjectIdentifier: RowView] = [:]
    build(batch, reusing: &none)
    sizeRest()
  }

  private func build(_ batch: Int, reusing spares: inout [ObjectIdentifier: RowView]) {
    while batches.count <= batch {
      let box = Box(column: [], spacing: 0)
      gtk_widget_set_size_request(box.pointer, -1, Int32(Self.batchSize * Self.estimatedRowHeight))
      column.append(box)
      batches.append(Batch(box: box))
    }
    guard batches[batch].views.isEmpty else { return }
    let box = batches[batch].box
    gtk_widget_set_size_request(box.pointer, -1, -1)
    for (position, index) in items.indices.dropFirst(batch * Self.batchSize).prefix(Self.batchSize).enumerated() {
      let view = view(at: index, reusing: &spares)
      if gtk_widget_get_parent(view.pointer) != box.pointer { box.append(view) }
      gtk_box_reorder_child(box.cast(), view.pointer, Int32(position))
      batches[batch].views.append(view)
    }
  }

  private func view(at index: Int, reusing spares: inout [ObjectIdentifier: RowView]) -> Widget {
    func isRow(_ index: Int) -> Bool {
      if items.indices.contains(index), case .row = items[index] { true } else { false }
    }
    guard isRow(index), let setting = settings[index] else {
      guard case .heading(let title, _) = items[index] else { return BoundLabel() }
      return Heading(title, owner: settings[index] as? FileSetting, in: environment)
    }
    let row = spares.removeValue(forKey: ObjectIdentifier(setting)) ?? RowView(setting, in: environment)
    row.setStyleClass("knobs-first", !isRow(index - 1))
    row.setStyleClass("knobs-last", !isRow(index + 1))
    return row
  }
}
