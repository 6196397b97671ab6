import KnobsGLib

/// The list of pages. Its rows are built as the list is scrolled to them.
final class Sidebar: Box {
  private static let batchSize: Int = 16

  /// Called when the user goes to another page, and when a page is clicked, also the one that is selected already.
  var onSelect: Action = {}
  var onActivate: Action = {}
  /// Called for Tab, with which GTK would go through all the pages first.
  var onLeave: Action = {}

  private let list: SelectionList = SelectionList(name: WindowStrings.pages)
  private let scroller: ScrolledWindow
  private let delay: OneShotTimer = OneShotTimer()
  private var pages: [Form.Page] = []
  /// The dot of each row that has been built.
  private var marks: [Widget] = []
  private var rowToShow: Widget?

  /// False until the first frame, for which one batch of rows is enough.
  private var isComplete: Bool = false

  init(form: Derived<Form>, selection: Observable<Int>) {
    scroller = ScrolledWindow(list.styled("knobs-sidebar"))
    super.init(column: [])
    append(scroller, expands: true)
    sized(width: 190)
    combine(form, selection).observe(on: self) { sidebar, state in
      sidebar.show(state.first.pages, selecting: state.second)
    }
    list.onActivate = { [weak self] in self?.onActivate() }
    list.onSelect = { [weak self] index in
      selection <~ index
      self?.onSelect()
    }
    list.onKeyPress { [weak self] key in
      if key.isTab { self?.onLeave() }
      return key.isTab
    }
    scroller.onScroll { [weak self] in self?.catchUpSoon() }
  }

  override func focus() {
    list.focus()
  }

  func complete() {
    isComplete = true
    catchUp()
  }

  private func show(_ new: [Form.Page], selecting index: Int) {
    guard !isDestroyed else { return }
    let hadFocus = containsFocus
    let count = list.rows.count
    list.removeRows(from: zip(pages, new).prefix { $0.title == $1.title }.count)
    pages = new
    marks.removeLast(marks.count - list.rows.count)
    for (mark, page) in zip(marks, pages) { mark.isVisible = isMarked(page) }
    addRows(upTo: max(count, Self.batchSize, index + 2))
    guard list.rows.indices.contains(index), list.selection != index else { return }
    list.select(index)
    if hadFocus { focus() }
    rowToShow = list.rows[index]
    catchUpSoon()
  }

  /// A mark on every page would tell nothing.
  private func isMarked(_ page: Form.Page) -> Bool {
    page.hasSetValues && pages.dropLast().contains { !$0.hasSetValues }
  }

  private func catchUpSoon() {
    delay.schedule(milliseconds: 0) { [weak self] in self?.catchUp() }
  }

  /// Scrolls to a newly selected row once it has a place, and adds rows when the end comes near.
  private func catchUp() {
    guard !isDestroyed, isOnScreen else { return }
    if let row = rowToShow, !row.isDestroyed, let extent = row.extent {
      rowToShow = nil
      scroller.show(extent, margin: 8)
    }
    guard isComplete, scroller.heightBelow < 200 else { return }
    let count = list.rows.count
    addRows(upTo: count + max(Self.batchSize, count / 2))
  }

  private func addRows(upTo count: Int) {
    for page in pages.prefix(count).dropFirst(list.rows.count) {
      let content = Box(row: [], spacing: 10)
      if let icon = page.icon { content.append(Icon(icon)) }
      let label = BoundLabel(String(page.title.prefix(80)))
      content.append(label.ellipsized(keeping: min(page.title.count, 16)), expands: true)
      let mark = Box(row: []).styled("knobs-mark").aligned(y: .center)
      mark.tooltip = WindowStrings.hasSetValues
      content.append(mark)
      mark.isVisible = isMarked(page)
      marks.append(mark)
      let index = list.rows.count
      list.append(content, name: page.title, isApart: index > 0 && pages[index - 1].isFeatured && !page.isFeatured)
    }
  }
}
