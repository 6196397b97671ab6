/// The search field under the header bar. It opens on request, or when the user just starts typing.
final class SearchBar: Box {
  let isOpen: Observable<Bool> = Observable(false)

  /// What is searched for: empty while the bar is closed.
  let query: Observable<String> = Observable("")

  private let goToResults: Action

  /// What takes the keyboard, and the field in it. Unless they always show, they are made after the first frame, or when
  /// they are needed, to spare the launch.
  private var parts: (frame: Widget, entry: BoundEntry)?

  /// `goToResults` is called when the user presses Enter or Down. With a `standingHint`, the field always shows.
  init(for window: Window, standingHint: String?, goToResults: @escaping Action) {
    self.goToResults = goToResults
    super.init(column: [], spacing: 0)
    if let standingHint { makeStandingField(hint: standingHint) }
    window.afterFirstFrame { [weak self] in self?.makeField() }
    isOpen.subscribe(self) { bar, _, _ in bar.makeField() }
    window.onKeyPress(after: true) { [weak self] in self?.handleUnclaimed($0) ?? false }
  }

  /// Opens the bar and selects its text.
  override func focus() {
    isOpen <~ true
    parts?.frame.focus()
  }

  private func makeField() {
    guard parts == nil, !isDestroyed else { return }
    let field = SearchField(isOpen: isOpen)
    connect(field.entry.sized(characters: 44), hint: WindowStrings.searchHint)
    append(field)
    parts = (field, field.entry)
  }

  private func makeStandingField(hint: String) {
    let entry = BoundEntry.forSearching()
    connect(entry, hint: hint)
    query.subscribe(self) { bar, query, _ in if !query.isEmpty { bar.isOpen <~ true } }
    isOpen.subscribe(entry) { entry, isOpen, _ in if !isOpen { entry.boundValue = "" } }
    entry.onKeyPress { [isOpen] key in
      if key.isEscape { isOpen <~ false }
      return key.isEscape
    }
    append(Clamp(entry, width: PageView.width, margin: 12))
    setStyleClass("knobs-search")
    parts = (entry, entry)
  }

  private func connect(_ entry: BoundEntry, hint: String) {
    entry.accessibleName = WindowStrings.searchName
    entry.setPlaceholder(hint)
    entry.onChange { [weak entry, query] in query <~ entry?.boundValue ?? "" }
    entry.onEnter(goToResults)
    entry.onKeyPress { [goToResults] key in
      if key.isDown { goToResults() }
      return key.isDown
    }
  }

  private func handleUnclaimed(_ key: KeyPress) -> Bool {
    if key.isEscape, isOpen.value {
      isOpen <~ false
      return true
    }
    guard key.isTyping else { return false }
    isOpen <~ true
    return parts?.entry.take(key) ?? false
  }
}
