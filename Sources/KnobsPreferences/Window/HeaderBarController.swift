/// Fills the window's title bar with its buttons and its menu.
@MainActor
struct HeaderBarController {
  let bar: TitleBar

  init(of window: PreferencesWindow, options: WindowOptions) {
    bar = TitleBar(options.title)
    // GTK's own labels keep room for five letters, which a narrow window does not have.
    let title = BoundLabel(options.title).styled("title")
    window.onTitleChange { [weak window, weak title] in title?.text = window?.title ?? "" }
    var labels = [title]
    if let subtitle = options.subtitle { labels.append(BoundLabel(subtitle).styled("subtitle")) }
    let centered = labels.map { $0.ellipsized().aligned(x: .center) }
    bar.setCenter(Box(column: centered, spacing: 0).aligned(y: .center))
    bar.addAtEnd(window.mainMenu.button)
    if !options.isOverview { addEditingButtons(of: window) }
    addSidebarButton(of: window, isFirst: options.isOverview)
    if let (command, icon) = options.headerCommand { add(command, icon: icon, to: window) }
    if options.filtersWhatIsSet { addFilter(of: window) }
  }

  private func addEditingButtons(of window: PreferencesWindow) {
    let search = BoundCheck(icon: "edit-find-symbolic", name: WindowStrings.search)
    search <-> window.searchBar.isOpen
    bar.addAtStart(search.leavingFocus())
    let steps = [WindowShortcut.undo, .redo].map { step in
      let button = Button(icon: "edit-\(step.rawValue)-symbolic", name: step.title)
      return button.activating(step.rawValue).leavingFocus()
    }
    bar.addAtStart(Box(row: steps, spacing: 0).styled("linked"))

    let split = window.split
    let store = window.store
    let save = Button(WindowStrings.save) { store.save() }
    combine(store.saveMode, split.isNarrow).bind(to: save, \.isVisible) { $0.first == .manually && !$0.second }
    store.state.hasUnsavedChanges.bind(to: save, \.isSensitive)
    bar.addAtEnd(save.styled("suggested-action"))
  }

  private func addSidebarButton(of window: PreferencesWindow, isFirst: Bool) {
    let split = window.split
    let pages = BoundCheck(icon: "view-list-symbolic", name: WindowStrings.showPages)
    pages <-> split.showsSidebar
    split.isFolded.bind(to: pages, \.isVisible)
    if isFirst { bar.addAtStart(pages.leavingFocus()) } else { bar.addAtEnd(pages.leavingFocus()) }
    split.isNarrow.bind(to: bar, \.isCompact)
  }

  private func add(_ command: WindowCommand, icon: String, to window: PreferencesWindow) {
    let action = window.item(command).action
    let (worded, drawn) = (
      Button(command.title, action: action), Button(icon: icon, name: command.title, action: action)
    )
    addUnlessNarrow(worded, to: window)
    window.split.isNarrow.bind(to: drawn, \.isVisible)
    bar.addAtEnd(drawn.leavingFocus())
  }

  /// A narrow window has no room for it, but the menu has it too.
  private func addFilter(of window: PreferencesWindow) {
    let filter = BoundCheck(pressable: WindowStrings.onlySetBriefly, name: WindowStrings.onlySet)
    filter <-> window.showsOnlySet
    addUnlessNarrow(filter, to: window)
  }

  private func addUnlessNarrow(_ button: Widget, to window: PreferencesWindow) {
    // Its title must not keep the window from becoming narrow.
    let frame = Clamp(button.leavingFocus(), minimum: 1)
    window.split.isNarrow.bind(to: frame, \.isVisible) { !$0 }
    bar.addAtEnd(frame)
  }
}
