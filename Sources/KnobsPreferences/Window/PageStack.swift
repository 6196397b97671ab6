import KnobsDocument

/// Shows one page or sub-page of a form at a time, or in its place the results of a search.
///
/// A page is built when it is first shown, and brought up to date with the form each time that it is shown again.
final class PageStack: Box {
  private static let preparedLimit: Int = 20_000

  /// The form that is on show. It follows the store's a moment later, so that no control is replaced inside its signal.
  let form: Observable<Form>
  let selection: Observable<Int> = Observable(0)

  private var environment: RowEnvironment
  private let backBar: Box = Box(row: []).styled("knobs-back")
  private let place: BoundLabel = BoundLabel().ellipsized(PANGO_ELLIPSIZE_START)
  private let refreshTimer: Delay = Delay()
  private var views: [String: PageView] = [:]
  private var current: PageView?
  private var results: PageView?
  private var placeholder: Widget?
  private var query: String = ""
  private let searchTimer: Delay = Delay()

  /// False until the first frame, for which the top of a page is enough.
  private var isComplete: Bool = false

  /// The rows whose sub-pages are open, outermost first.
  private var trail: [ConfigPath] = []

  init(environment: RowEnvironment, page: String?) {
    self.environment = environment
    form = Observable(environment.store.form)
    selection <~ page.flatMap { id in environment.store.form.pages.firstIndex { $0.id == id } } ?? 0
    super.init(column: [backBar], spacing: 0)
    self.environment.open = { [weak self] in self?.open($0) }
    self.environment.reveal = { [weak self] in self?.reveal($0) }
    backBar.append(Button(icon: "go-previous-symbolic", name: "Back") { [weak self] in self?.goBack() }.styled("flat"))
    backBar.append(place, expands: true)
    environment.store.forms.subscribe(self) { stack, _, _ in
      stack.refreshTimer.schedule(milliseconds: 0) { [weak stack] in stack?.refresh() }
    }
    selection.observe(on: self) { stack, _ in stack.show() }
  }

  /// Called when the results of a search have to make way for a page.
  var endSearch: @MainActor () -> Void = {}

  var selectedPage: Form.Page? { form.value.pages.dropFirst(selection.value).first }

  /// The rows on show that have been built.
  var rows: [RowView] { (results ?? current)?.rows ?? [] }

  /// Shows what `query` finds, or the selected page again for a blank query.
  func search(_ query: String) {
    self.query = query.allSatisfy(\.isWhitespace) ? "" : query
    results?.scrollToTop()
    show(isTyping: true)
  }

  /// Does what could wait until the window was on screen.
  func complete() {
    isComplete = true
    show()
    form.observe(on: self) { stack, form in
      stack.searchTimer.schedule(milliseconds: 200) { [weak stack] in
        stack?.prepareSearch(form.searchPreparations, count: Self.preparedLimit)
      }
    }
  }

  /// Spares the first keystroke of a search the reading of every setting, a few milliseconds at a time.
  private func prepareSearch(_ steps: AnyIterator<Void>, count: Int) {
    let deadline = g_get_monotonic_time() + 4000
    for taken in 0..<count {
      guard steps.next() != nil else { return }
      guard g_get_monotonic_time() > deadline else { continue }
      return searchTimer.schedule(milliseconds: 1) { [weak self] in self?.prepareSearch(steps, count: count - taken - 1)
      }
    }
  }

  func focusFirstRow() {
    rows.first?.focus()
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
    refresh()
    guard let route = form.value.route(to: key) else { return false }
    // What has been taken out of the open sub-page has no row left, and that is no reason to leave the sub-page.
    if route.setting?.key == trail.last, !trail.isEmpty, query.isEmpty { return true }
    reveal(route)
    return true
  }

  func reveal(_ route: Form.Route) {
    var row = route.setting.flatMap { results?.reveal($0) }
    if row == nil {
      go(to: route.page, trail: route.parents.map(\.path))
      row = route.setting.flatMap { current?.reveal($0) }
    }
    row?.focus()
    row?.flash()
  }

  private func open(_ setting: FileSetting) {
    refresh()
    guard let route = form.value.route(to: setting.path) else { return }
    go(to: route.page, trail: route.parents.map(\.path) + [setting.path])
    if rows.isEmpty { backBar.focus() } else { focusFirstRow() }
  }

  private func go(to page: Form.Page, trail: [ConfigPath]) {
    endSearch()
    (query, isComplete) = ("", true)
    self.trail = trail
    selection <~ form.value.pages.firstIndex { $0 === page } ?? 0
    show()
  }

  private func refresh() {
    let latest = environment.store.form
    guard latest != form.value, !isDestroyed else { return }
    let id = selectedPage?.id
    transaction {
      form <~ latest
      if selectedPage?.id != id {
        selection <~ latest.pages.firstIndex { $0.id == id } ?? max(0, min(selection.value, latest.pages.count - 1))
      }
    }
    show()
  }

  private func show(isTyping: Bool = false) {
    guard !isDestroyed else { return }
    let found = query.isEmpty ? [] : form.value.search(query, in: environment.store.state.value.values)
    if query.isEmpty || found.isEmpty {
      results?.destroy()
      results = nil
    } else if let results {
      results.show(found, isGradual: isTyping)
    } else {
      results = add(PageView(in: environment))
      results?.show(found, isGradual: isTyping)
    }
    if !query.isEmpty, found.isEmpty, placeholder == nil { placeholder = add(Self.noResults()) }
    placeholder?.isVisible = !query.isEmpty && found.isEmpty
    let shown = query.isEmpty ? openPage() : nil
    if current !== shown { current?.isVisible = false }
    shown?.isVisible = true
    current = shown
    backBar.isVisible = query.isEmpty && !trail.isEmpty
  }

  /// The view of the selected page, or of the innermost of its open sub-pages that still exists.
  private func openPage() -> PageView? {
    guard var page = selectedPage else { return nil }
    var titles = [page.title]
    for key in trail {
      let row = page.groups.firstResult { $0.settings.first { $0.key == key } } as? FileSetting
      guard let subpage = row?.subpage else { break }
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

  private static func noResults() -> Widget {
    let icon = Widget(adopting: makeWidget { gtk_image_new_from_icon_name("edit-find-symbolic", GTK_ICON_SIZE_DIALOG) })
    gtk_image_set_pixel_size(icon.cast(), 80)
    let labels = [
      BoundLabel("No Results Found").styled("knobs-title"), BoundLabel("Try a title, a key, a value or @changed"),
    ]
    let box = Box(column: [icon] + labels.map { $0.aligned(x: GTK_ALIGN_CENTER) }, spacing: 12)
    return box.styled("dim-label").aligned(x: GTK_ALIGN_CENTER, y: GTK_ALIGN_CENTER)
  }
}
