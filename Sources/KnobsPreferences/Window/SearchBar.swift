/// The search field under the header bar. It opens on request, or when the user just starts typing.
final class SearchBar: Box {
  let isOpen: Observable<Bool> = Observable(false)

  /// What is searched for: empty while the bar is closed.
  let query: Observable<String> = Observable("")

  private let goToResults: Action

  /// It is made after the first frame, or when it is needed, to spare the launch.
  private var field: SearchField?

  /// `goToResults` is called when the user presses Enter or Down.
  init(for window: Window, goToResults: @escaping Action) {
    self.goToResults = goToResults
    super.init(column: [], spacing: 0)
    window.afterFirstFrame { [weak self] in self?.makeField() }
    isOpen.subscribe(self) { bar, _, _ in bar.makeField() }
    window.onKeyPress(after: true) { [weak self] in self?.handleUnclaimed($0) ?? false }
  }

  /// Opens the bar and selects its text.
  override func focus() {
    isOpen <~ true
    field?.focus()
  }

  private func makeField() {
    guard field == nil, !isDestroyed else { return }
    let field = SearchField(isOpen: isOpen)
    let entry = field.entry.sized(characters: 44)
    entry.accessibleName = WindowStrings.searchName
    entry.setPlaceholder(WindowStrings.searchHint)
    entry.onChange { [weak entry, query] in query <~ entry?.boundValue ?? "" }
    entry.onEnter(goToResults)
    entry.onKeyPress { [goToResults] key in
      if key.isDown { goToResults() }
      return key.isDown
    }
    append(field)
    self.field = field
  }

  private func handleUnclaimed(_ key: KeyPress) -> Bool {
    if key.isEscape, isOpen.value {
      isOpen <~ false
      return true
    }
    guard key.isTyping else { return false }
    isOpen <~ true
    return field?.take(key) ?? false
  }
}
