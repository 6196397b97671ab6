/// Shows one page of a form at a time, or in its place the results of a search. A page is built when it is first shown.
final class PageStack: Box {
  let selection: Observable<Int> = Observable(0)

  private let form: Form
  private let makeRow: (Setting) -> RowView
  private var pages: [Int: PageView] = [:]
  private var results: Widget?
  private var found: [Setting] = []

  init(form: Form, makeRow: @escaping (Setting) -> RowView) {
    self.form = form
    self.makeRow = makeRow
    super.init(column: [], spacing: 0)
    selection.observe(on: self) { stack, _ in stack.showSelection() }
  }

  var isSearching: Bool { results != nil }

  /// All rows that have been built.
  var rows: [RowView] { pages.values.flatMap(\.rows) + ((results as? PageView)?.rows ?? []) }

  /// Shows what `query` finds, or the selected page again for a blank query.
  func search(_ query: String) {
    guard !isDestroyed else { return }
    let isBlank = query.allSatisfy(\.isWhitespace)
    let groups = isBlank ? [] : form.search(query)
    let settings = groups.flatMap(\.settings)
    guard isBlank == isSearching || !settings.elementsEqual(found, by: ===) else { return }
    found = settings
    results?.destroy()
    results = isBlank ? nil : groups.isEmpty ? Self.noResults() : PageView(groups: groups, makeRow: makeRow)
    if let results { append(results, expands: true) }
    showSelection()
  }

  func isAmongResults(_ setting: Setting) -> Bool { found.contains { $0 === setting } }

  func focusFirstResult() {
    (results as? PageView)?.rows.first?.focus()
  }

  /// Scrolls to a setting's row, among the results or else on its page, and returns the row.
  func reveal(_ setting: Setting) -> RowView? {
    if let row = (results as? PageView)?.reveal(setting) { return row }
    guard let index = form.pages.firstIndex(where: { $0.groups.contains { $0.settings.contains { $0 === setting } } })
    else { return nil }
    selection <~ index
    showSelection()
    return pages[index]?.reveal(setting)
  }

  private func showSelection() {
    let index = selection.value
    guard !isDestroyed, form.pages.indices.contains(index) else { return }
    if pages[index] == nil {
      let view = PageView(groups: form.pages[index].groups, makeRow: makeRow)
      pages[index] = view
      append(view, expands: true)
    }
    for (position, view) in pages { view.isVisible = position == index && !isSearching }
  }

  private static func noResults() -> Widget {
    let icon = Widget(adopting: makeWidget { gtk_image_new_from_icon_name("edit-find-symbolic", GTK_ICON_SIZE_DIALOG) })
    gtk_image_set_pixel_size(icon.cast(), 80)
    let labels = [BoundLabel("No Results Found").styled("knobs-title"), BoundLabel("Try a title, a key or a value")]
    let box = Box(column: [icon] + labels.map { $0.aligned(x: GTK_ALIGN_CENTER) }, spacing: 12)
    return box.styled("dim-label").aligned(x: GTK_ALIGN_CENTER, y: GTK_ALIGN_CENTER)
  }
}
