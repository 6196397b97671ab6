import KnobsDocument
import KnobsGLib

/// Groups of rows in a scrolling column of limited width.
///
/// ``PageVirtualizer`` says which items have widgets at a scroll position, and ``update()`` makes it so. Besides those,
/// only a row that the user is working in is kept.
final class PageView: Box {
  /// Where to scroll in the next layout, when the new widgets have their places.
  private enum Destination {
    case offset(Double)
    case item(PageViewItem.ID)
  }

  static let width: Int32 = 660

  private let environment: RowEnvironment
  private let column: PageColumn = PageColumn()
  private let scroller: ScrolledWindow
  private let timer: OneShotTimer = OneShotTimer()
  private var items: [PageViewItem] = []
  private var indexes: [PageViewItem.ID: Int] = [:]
  private var views: [PageViewItem.ID: Widget] = [:]
  private var virtualizer: PageVirtualizer = PageVirtualizer()
  private var destination: Destination?

  /// How many widgets may be made for one frame, while the page fills after ``show(_:pace:)``.
  private var pace: Int = .max
  private var isWaitingForFrame: Bool = false

  init(in environment: RowEnvironment) {
    self.environment = environment
    scroller = ScrolledWindow(Clamp(column, width: Self.width, margin: 12))
    super.init(column: [])
    append(scroller, expands: true)
    scroller.followFocus(in: column)
    scroller.onScroll { [weak self] in self?.updateSoon() }
    column.onLayout { [weak self] in self?.goToDestination() }
    onDraw { [weak self] in
      guard let self, isWaitingForFrame else { return }
      isWaitingForFrame = false
      updateSoon()
    }
  }

  /// The rows that have widgets, from the top.
  var rows: [RowView] { built.compactMap { $0.view as? RowView } }

  /// Shows other groups. The rows that stay keep their widgets, and with them what is being typed.
  func show(_ groups: [Form.Group], pace: Int = 9) {
    let new = PageViewItem.items(of: groups)
    guard !isDestroyed, new != items else { return }
    let focused = built.first { $0.view.containsFocus }
    // Keys that were meant for a text field that is gone must not land in the row that has its place.
    let passesFocusOn = focused?.view.isTypedInto == false
    replaceItems(by: new)
    self.pace = pace
    update()
    guard let focused, focused.view.isDestroyed else { return }
    if let old = (focused.view as? RowView)?.setting, let same = rows.first(where: { $0.setting.takesPlace(of: old) }) {
      same.focus()
      if same.setting.isSet { same.continueTyping() }
    } else if passesFocusOn {
      built.last { $0.index <= focused.index && $0.view is RowView }?.view.focus()
    }
  }

  /// Scrolls to the row of `setting` and returns it, if it is on this page.
  func reveal(_ setting: any Setting) -> RowView? {
    reveal(.row(ObjectIdentifier(setting))) as? RowView
  }

  /// The same for the row that adds to the table or the list at `key`.
  func revealAdder(of key: ConfigPath) -> Widget? {
    let adder = items.first { item in
      if case .adder(let owner) = item.content { owner.key == key } else { false }
    }
    return adder.flatMap { reveal($0.id) }
  }

  func scrollToTop() {
    destination = nil
    scroller.offset = 0
  }

  private func reveal(_ id: PageViewItem.ID) -> Widget? {
    guard indexes[id] != nil else { return nil }
    destination = .item(id)
    update()
    column.requestLayout()
    return views[id]
  }

  private var built: [(index: Int, view: Widget)] {
    let all = views.compactMap { id, view in indexes[id].map { (index: $0, view: view) } }
    return all.sorted { $0.index < $1.index }
  }

  /// The part of the page that is on screen, or is about to be.
  private var view: ClosedRange<Double> {
    var top = scroller.offset
    if case .offset(let wanted) = destination { top = wanted }
    // Before the first layout, the view is taken to be as tall as in a new window.
    return top...top + (scroller.viewHeight > 1 ? scroller.viewHeight : 600)
  }

  /// The items that are kept wherever the page is scrolled.
  private var pinned: [Int] {
    var pinned = built.filter { item in
      let isInHand = item.view.containsFocus || item.view === DragHandle.dragged
      return isInHand || (item.view as? RowView)?.hasRefusedContent == true
    }.map(\.index)
    if case .item(let id) = destination, let index = indexes[id] { pinned.append(index) }
    return pinned
  }

  private func replaceItems(by new: [PageViewItem]) {
    var newIndexes = [PageViewItem.ID: Int](minimumCapacity: new.count)
    for (index, item) in new.enumerated() { newIndexes[item.id] = index }
    var heights = Array(repeating: PageVirtualizer.estimate, count: new.count)
    for (old, height) in virtualizer.heights.enumerated() where height != PageVirtualizer.estimate {
      if let index = newIndexes[items[old].id] { heights[index] = height }
    }
    (items, indexes, virtualizer.heights) = (new, newIndexes, heights)
    for id in views.keys where indexes[id] == nil {
      views.removeValue(forKey: id).map(column.remove)
    }
  }

  /// The scroll position changes in the midst of a layout, when widgets must not be added.
  private func updateSoon() {
    guard !isWaitingForFrame else { return }
    timer.schedule(milliseconds: 0) { [weak self] in self?.update() }
  }

  private func update() {
    guard !isDestroyed else { return }
    measure()
    let view = view
    let pinned = pinned
    let wanted = Set(virtualizer.existingItems(in: view)).union(pinned)
    for item in built where !wanted.contains(item.index) {
      views.removeValue(forKey: items[item.index].id).map(column.remove)
    }
    let onScreen = virtualizer.items(in: view)
    let anchor = onScreen.first(where: isBuilt) ?? onScreen.lowerBound
    let anchorTop = virtualizer.height(of: 0..<anchor)

    let missing = wanted.filter { !isBuilt($0) }.sorted { abs($0 - anchor) < abs($1 - anchor) }
    for index in missing.prefix(pace) + pinned { build(index) }
    arrange()
    guard !missing.isEmpty else {
      pace = .max
      return
    }

    // New rows above are seldom of the estimated height, and what the user looks at must not jump.
    measure()
    let shift = virtualizer.height(of: 0..<anchor) - anchorTop
    if shift != 0, !isRevealing { destination = .offset(view.lowerBound + shift) }
    isWaitingForFrame = true
    requestLayout()
  }

  private var isRevealing: Bool {
    if case .item = destination { true } else { false }
  }

  private func isBuilt(_ index: Int) -> Bool { views[items[index].id] != nil }

  private func build(_ index: Int) {
    guard !isBuilt(index) else { return }
    let view = items[index].makeView(in: environment)
    views[items[index].id] = view
    column.append(view)
  }

  private func measure() {
    guard let width = column.width else { return }
    for (index, view) in built {
      virtualizer.heights[index] = Double(view.height(forWidth: width))
    }
  }

  private func arrange() {
    var parts: [PageColumn.Part] = []
    var next = 0
    for (index, view) in built {
      if index > next { parts.append(.room(height: virtualizer.height(of: next..<index))) }
      view.setStyleClass("knobs-first", items[index].isFirstOfGroup)
      view.setStyleClass("knobs-last", items[index].isLastOfGroup)
      parts.append(.view(view))
      next = index + 1
    }
    column.arrange(parts + [.room(height: virtualizer.height(of: next..<items.count))])
  }

  private func goToDestination() {
    switch destination.take() {
    case .offset(let top): scroller.offset = top
    case .item(let id): views[id]?.extent.map { scroller.show($0, margin: 48) }
    case nil: break
    }
  }
}

extension Setting {
  /// Whether it is the same row made anew, as when the program's manual has been read. An item may be another by then.
  fileprivate func takesPlace(of old: any Setting) -> Bool {
    guard !keys.isEmpty, keys.allSatisfy({ $0.steps.allSatisfy { $0.key != nil } }) else { return false }
    return keys == old.keys && title == old.title && variant?.kind == old.variant?.kind
  }
}
