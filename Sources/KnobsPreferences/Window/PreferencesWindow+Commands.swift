import KnobsDocument

/// The main menu and the shortcuts.
extension PreferencesWindow {
  func addHeaderBar(_ options: WindowOptions) {
    let own = Array(options.menu.joined()) + [options.lock?.toggle].compactMap { $0 }
    for (index, command) in own.enumerated() {
      actions.add("own-\(index)", keys: command.keys, item(command).action)
    }
    mainMenu.sections =
      options.menu.map { $0.map(item) } + [viewItems(options) + fileItems(), helpItems(options.about, own: own)]
    let header = HeaderBar(title: options.title, subtitle: options.subtitle, menu: mainMenu)
    header.addButtons(of: self)
    if options.filtersWhatIsSet { header.addFilter(of: self) }
    setTitleBar(header.bar)
  }

  func addShortcuts() {
    add(.close) { $0.close() }
    add(.save) { $0.store.save() }
    add(.nextPage) { $0.pages.turn(by: 1) }
    add(.previousPage) { $0.pages.turn(by: -1) }
    add(.back) { $0.pages.goBack() }
    add(.search) { $0.searchBar.focus() }
    if source != nil { add(.switchPane) { $0.source?.switchFocus() } }
    add(.pages) { window in
      window.split.showsSidebar.value.toggle()
      window.focusStart()
    }
    add(.undo) { $0.step($0.store.undo) }
    add(.redo) { $0.step($0.store.redo) }
    store.state.observe(on: self) { window, state in
      window.actions.set(Shortcut.undo.rawValue, isEnabled: state.canUndo)
      window.actions.set(Shortcut.redo.rawValue, isEnabled: state.canRedo)
    }
  }

  func item(_ command: WindowCommand) -> Menu.Item {
    Menu.Item(command.title) { [weak self] in self.map(command.perform) }
  }

  func restore(_ version: Int, isChecked: Bool = true) {
    store.restore(version, isChecked: isChecked) { [weak self] error in
      guard let self, let error else { return }
      let anyway = WindowCommand(Words.restoreAnyway) { $0.restore(version, isChecked: false) }
      tell(Words.cannotRestore(version), detail: "\(error).", answers: error.cause is Objection ? [anyway] : [])
    }
  }

  func takeBack(_ version: Int) {
    do {
      if let key = try store.takeBack(version) { reveal(key: key) }
    } catch {
      tell(Words.cannotTakeBack(version), detail: error.cause.text.withCapital + ".")
    }
  }

  func openInEditor() {
    afterSaving { window in
      let failure = Desktop.openInEditor(window.store.file.path)
      if let failure { window.tell(Words.cannotOpen, detail: failure) }
    }
  }

  private func viewItems(_ options: WindowOptions) -> [Menu.Item] {
    var items: [Menu.Item] = []
    if options.filtersWhatIsSet {
      items.append(add(.onlySet, as: Words.onlySet) { $0.showsOnlySet.value.toggle() })
    }
    if options.body == .rows {
      items.append(add(.source, as: Words.showText) { $0.source?.toggle() })
    }
    return items
  }

  private func fileItems() -> [Menu.Item] {
    var items = [add(.review, as: Words.review, ReviewSheet.present)]
    if store.historyPolicy != nil {
      items.append(add(.history, as: Words.history) { $0.afterSaving(HistorySheet.present) })
    }
    return items + [add(.edit, as: Words.openInEditor) { $0.openInEditor() }]
  }

  private func helpItems(_ about: About?, own: [WindowCommand]) -> [Menu.Item] {
    let shortcuts = add(.shortcuts, as: Words.shortcuts) { Shortcut.presentAll(with: own, over: $0) }
    guard let about else { return [shortcuts] }
    let item = item(WindowCommand(Words.about(about.name)) { about.present(over: $0) })
    actions.add("about", item.action)
    return [shortcuts, item]
  }

  /// Undoes or redoes, and shows the row that changed. Text that was refused is the latest thing to take back.
  private func step(_ perform: () -> ConfigPath?) {
    let focused = pages.rows.first(where: \.containsFocus)
    guard focused?.discardRefusedContent() != true, let key = perform() else {
      return
    }
    if let focused, focused.setting.keys.contains(where: key.overlaps) {
      focused.flash()
    } else {
      reveal(key: key)
    }
  }

  /// Gives a shortcut its action, and returns the menu item that does the same.
  @discardableResult
  private func add(
    _ shortcut: Shortcut, as title: String = "",
    _ perform: @escaping @MainActor (PreferencesWindow) -> Void
  ) -> Menu.Item {
    let item = item(WindowCommand(title, perform: perform))
    actions.add(shortcut.rawValue, keys: shortcut.keys, item.action)
    return item
  }
}
