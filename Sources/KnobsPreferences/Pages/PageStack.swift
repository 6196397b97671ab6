import KnobsDocument

/// Shows one page or sub-page of a form at a time, or in its place the results of a search.
///
/// A page is built when it is first shown, and brought up to date with the form each time that it is shown again.
final class PageStack: Box {
  let selection: Observable<Int>

  /// Called when the results of a search have to make way for a page.
  var endSearch: Action = {}

  var chooseFormat: Action = {}
  var visit: (LineNote) -> Void = { _ in }
  private let shown: DisplayedForm
  private let further: (any SearchProvider)?
  /// The page to go to when the form first has it, unless the user has gone to another by then.
  private var awaitedPage: String?
  private var environment: RowEnvironment
  private let backBar: Box = Box(row: []).styled("knobs-back")
  private let place: BoundLabel = BoundLabel().ellipsized(at: .start)
  private var views: [String: PageView] = [:]
  private var current: PageView?
  private var results: SearchResults?
  private var query: String = ""

  /// False until the first frame, for which the top of a page is enough.
  private var isComplete: Bool = false

  /// The rows whose sub-pages are open, outermost first.
  private var trail: [ConfigPath] = []

  /// Where the row that was being typed into has moved to.
  private var movedRow: ConfigPath?

  init(_ shown: DisplayedForm, environment: RowEnvironment, page id: String?, further: (any SearchProvider)?) {
    self.further = further
    awaitedPage =
      shown.form.value.pages.contains { $0.id == id } || shown.form.value.pages.count { !$0.isFeatured } > 1 ? nil : id
    self.shown = shown
    self.environment = environment
    let pages = shown.form.value.pages
    selection = Observable(
      pages.firstIndex { $0.id == id } ?? pages.firstIndex { $0.isFeatured || $0.hasSetValues } ?? 0)
    super.init(column: [backBar], spacing: 0)
    self.environment.open = { [weak self] in self?.open($0) }
    self.environment.reveal = { [weak self] in self?.reveal($0, aiming: $1) }
    self.environment.visit = { [weak self] in self?.visit($0) }
    self.environment.chooseFormat = { [weak self] in self?.chooseFormat() }
    further?.revision.subscribe(self) { stack, _, _ in stack.show() }
    let back = Button(icon: "go-previous-symbolic", name: WindowStrings.back)
    back.onClick { [weak self] in self?.goBack() }
    backBar.append(back.styled("flat"))
    backBar.append(place, expands: true)
    shown.form.subscribe(self) { stack, _, old in stack.follow(from: old) }
    environment.store.state.values.subscribe(self) { stack, new, old in stack.followItems(from: old, to: new) }
    selection.observe(on: self) { stack, _ in stack.show() }
  }

  var form: Form { shown.form.value }
  var selectedPage: Form.Page? { form.pages.dropFirst(selection.value).first }

  /// The rows on show that have widgets.
  var rows: [RowView] { (results?.page ?? current)?.rows ?? [] }

  /// Shows what `query` finds, or the selected page again for a blank query.
  func search(_ query: String) {
    self.query = query.allSatisfy(\.isWhitespace) ? "" : query
    results?.page.scrollToTop()
    show()
  }

  /// Does what could wait until the window was on screen.
  func complete() {
    isComplete = true
    shown.catchUp()
    show()
    shown.prepareForSearch()
  }

  func focusFirstRow() {
    rows.first?.focus()
  }

  /// Scrolls to the row that has the keyboard, in the next layout.
  func scrollToFocus() {
    guard let row = rows.first(where: \.containsFocus) else { return }
    _ = (results?.page ?? current)?.reveal(row.setting)
  }

  /// Goes to the page that is `distance` further on, and around from the last to the first.
  func turn(by distance: Int) {
    let count = max(1, form.pages.count)
    endSearch()
    selection <~ (selection.value + count + distance) % count
  }

  func closeSubpages() {
    trail = []
    show()
  }

  func goBack() {
    guard query.isEmpty, let key = trail.popLast() else { return }
    show()
    rows.first { $0.setting.key == key }?.focus()
  }

  /// Shows the row of a key, among the results or else on its page, and moves the keyboard to it.
  @discardableResult
  func reveal(_ key: ConfigPath) -> Bool {
    shown.catchUp()
    guard let route = form.route(to: key, preferring: selectedPage) else { return false }
    // What has been taken out of the open sub-page has no row left, and that is no reason to leave the sub-page.
    let isOpenAlready = query.isEmpty && !trail.isEmpty && route.setting?.key == trail.last
    if !isOpenAlready { reveal(route) }
    return true
  }

  func reveal(_ route: Form.Route) {
    var row = route.setting.flatMap { results?.page.reveal($0) }
    if row == nil {
      go(to: route.page, trail: route.parents)
      row = route.setting.flatMap { current?.reveal($0) }
    }
    row?.focus()
    row?.flash()
  }

  private func reveal(_ key: ConfigPath, aiming focusTarget: RowEnvironment.FocusTarget) {
    reveal(key)
    let row = rows.first { $0.setting.key == key }
    switch focusTarget {
    case .control:
      break
    case .moveButton(let isUp):
      row?.focusMoveButton(isUp: isUp)
    case .inside:
      if let row, row.setting.page != nil { open(row.setting) }
      if !rows.contains(where: { $0.setting.key?.parent == key }) { current?.revealAdder(of: key)?.focus() }
    }
  }

  private func open(_ setting: any Setting) {
    shown.catchUp()
    guard let key = setting.key, let route = form.route(to: key, preferring: selectedPage) else { return }
    go(to: route.page, trail: route.parents + [key])
    if rows.isEmpty { backBar.focus() } else { focusFirstRow() }
  }

  private func go(to page: Form.Page, trail: [ConfigPath]) {
    endSearch()
    query = ""
    isComplete = true
    self.trail = trail
    selection <~ form.pages.firstIndex { $0.id == page.id } ?? 0
    show()
  }

  /// Stays on the same page in a new form, or on the one that has its place.
  private func follow(from old: Form) {
    var id = old.pages.dropFirst(selection.value).first?.id
    if form.pages.count(where: { !$0.isFeatured }) > 1, let awaited = awaitedPage.take(), !containsFocus {
      id = awaited
    }
    if selectedPage?.id != id {
      let nearest = max(0, min(selection.value, form.pages.count - 1))
      selection <~ form.pages.firstIndex { $0.id == id } ?? nearest
    }
    show()
    guard let key = movedRow.take() else { return }
    let row = rows.first { $0.setting.key == key }
    row?.focus()
    row?.continueTyping()
  }

  /// An open sub-page, and the keyboard, stay with their item when it moves.
  private func followItems(from old: ConfigValue, to new: ConfigValue) {
    trail = trail.compactMap { $0.following(from: old, to: new) }
    guard let key = movedRow ?? rows.first(where: \.isTypedInto)?.setting.key else { return }
    let followed = key.following(from: old, to: new)
    if followed != key { movedRow = followed }
  }

  private func show() {
    guard !isDestroyed else { return }
    if query.isEmpty {
      results?.destroy()
      results = nil
    } else {
      results = results ?? add(SearchResults(in: environment))
      results?.show(
        (further?.leadingResults(for: query) ?? []) + form.search(query) + (further?.results(for: query) ?? []))
    }
    let page = query.isEmpty ? viewOfOpenPage() : nil
    if current !== page { current?.isVisible = false }
    page?.isVisible = true
    current = page
    backBar.isVisible = query.isEmpty && !trail.isEmpty
  }

  /// The view of the selected page, or of the innermost of its open sub-pages that still exists.
  private func viewOfOpenPage() -> PageView? {
    guard var page = selectedPage else { return nil }
    var titles = [page.title]
    for key in trail {
      guard let subpage = page.row(where: { $0.key == key })?.page else { break }
      page = subpage
      titles.append(page.title)
    }
    trail = Array(trail.prefix(titles.count - 1))
    place.text = titles.joined(separator: " › ")
    let view = views[page.id] ?? add(PageView(in: environment))
    views[page.id] = view
    view.show(isComplete ? page.groups : page.firstGroups)
    return view
  }

  private func add<View: Widget>(_ view: View) -> View {
    append(view, expands: true)
    return view
  }
}
