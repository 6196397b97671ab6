import KnobsDocument

/// Gives a window its main menu and its shortcuts.
@MainActor
struct WindowMenu {
  let window: PreferencesWindow
  let options: WindowOptions

  func addMenu() {
    let own = Array(options.menu.joined()) + [options.lock?.toggle].compactMap { $0 } + options.shortcuts
    for (index, command) in own.enumerated() {
      window.actions.add("own-\(index)", keys: command.keys, window.item(command).action)
    }
    let aboutFile = options.details.contains(.file) && !options.isOverview ? [viewItems() + fileItems()] : []
    window.mainMenu.sections = options.menu.map { $0.map(window.item) } + aboutFile + [helpItems(own: own)]
  }

  func addShortcuts() {
    add(.close) { $0.close() }
    add(.nextPage) { $0.pages.turn(by: 1) }
    add(.previousPage) { $0.pages.turn(by: -1) }
    add(.search) { $0.searchBar.focus() }
    if window.source != nil, options.details.contains(.file) { add(.switchPane) { $0.source?.switchFocus() } }
    add(.pages) { window in
      window.split.showsSidebar.value.toggle()
      window.focusStart()
    }
    guard !options.isOverview else { return }
    add(.save) { $0.store.save() }
    add(.back) { $0.pages.goBack() }
    add(.undo) { Self.step(in: $0, by: $0.store.undo) }
    add(.redo) { Self.step(in: $0, by: $0.store.redo) }
    window.store.state.observe(on: window) { window, state in
      window.actions.set(WindowShortcut.undo.rawValue, isEnabled: state.canUndo)
      window.actions.set(WindowShortcut.redo.rawValue, isEnabled: state.canRedo)
    }
  }

  private func viewItems() -> [Menu.Item] {
    var items: [Menu.Item] = []
    if options.filtersWhatIsSet {
      items.append(add(.onlySet, as: WindowStrings.onlySet) { $0.showsOnlySet.value.toggle() })
    }
    if options.body == .rows { items.append(add(.source, as: WindowStrings.showText) { $0.source?.toggle() }) }
    return items
  }

  private func fileItems() -> [Menu.Item] {
    var items = [add(.review, as: WindowStrings.review, ReviewSheet.present)]
    if window.store.history.policy != nil {
      items.append(add(.history, as: WindowStrings.history) { $0.afterSaving(HistorySheet.present) })
    }
    guard window.store.backend.isFile else { return items }
    return items + [add(.edit, as: WindowStrings.openInEditor, WindowCommand.openInEditor.perform)]
  }

  private func helpItems(own: [WindowCommand]) -> [Menu.Item] {
    let shortcuts = add(.shortcuts, as: WindowStrings.shortcuts) { WindowShortcut.presentAll(with: own, over: $0) }
    guard let about = options.about else { return [shortcuts] }
    let item = window.item(WindowCommand(WindowStrings.about(about.name)) { about.present(over: $0) })
    window.actions.add("about", item.action)
    return [shortcuts, item]
  }

  /// Undoes or redoes, and shows the row that changed. Text that was refused is the latest thing to take back.
  private static func step(in window: PreferencesWindow, by perform: () -> ConfigPath?) {
    let focused = window.pages.rows.first(where: \.containsFocus)
    guard focused?.resetToModel() != true, let key = perform() else { return }
    if let focused, focused.setting.keys.contains(where: key.overlaps) {
      focused.flash()
    } else {
      window.reveal(key: key)
    }
  }

  /// Gives a shortcut its action, and returns the menu item that does the same.
  @discardableResult
  private func add(
    _ shortcut: WindowShortcut, as title: String = "", _ perform: @escaping @MainActor (PreferencesWindow) -> Void
  ) -> Menu.Item {
    let item = window.item(WindowCommand(title, perform: perform))
    window.actions.add(shortcut.rawValue, keys: shortcut.keys, item.action)
    return item
  }
}
