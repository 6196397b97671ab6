import KnobsDocument
import KnobsResources

/// A preferences window for a store's form, with search, undo and a report of what is wrong with the file.
///
/// ```swift
/// Application(id: "org.example.App").run { PreferencesWindow(store) }
/// ```
public final class PreferencesWindow: Window {
  private static let styleSheet: Void = Appearance.addStyleSheet(Resources.styleSheet)

  private let store: Store
  private let pages: PageStack
  private let sidebar: Sidebar
  private lazy var searchBar: SearchBar = SearchBar(for: self) { [weak pages] in pages?.focusFirstResult() }

  /// Makes a window with a page for each page of the form. With `about`, its menu has an About item.
  public convenience init<Config>(_ store: ConfigStore<Config>, title: String = "Preferences", about: About? = nil) {
    self.init(store: store.core, title: title, about: about, showsKeys: Observable(false))
  }

  package init(store: Store, title: String, about: About?, showsKeys: Derived<Bool>) {
    Toolkit.require()
    Self.styleSheet
    self.store = store
    pages = PageStack(form: store.form) { RowView($0, store: store, showsKeys: showsKeys) }
    sidebar = Sidebar(pages: store.form.pages, selection: pages.selection)
    super.init(title: title)
    setStyleClass("knobs-window")
    gtk_window_set_default_size(cast(), store.form.pages.count > 1 ? 900 : 700, 660)
    addHeaderBar(title: title, about: about)

    let content = Box(column: [searchBar, ProblemBar(store: store)], spacing: 0)
    content.append(pages, expands: true)
    content.append(Footer(store: store))
    let divider = Widget(adopting: makeWidget { gtk_separator_new(GTK_ORIENTATION_VERTICAL) })
    for widget in [sidebar, divider] { widget.isVisible = store.form.pages.count > 1 }
    let body = Box(row: [sidebar, divider], spacing: 0)
    body.append(content, expands: true)
    addChild(body)

    addNavigation()
    addUndo()
    focusStart()
    mayClose = { [weak self] in self?.saveBeforeClosing() ?? true }
  }

  /// Shows the row of a field and moves the keyboard to it. Returns false if the form has no such row.
  @discardableResult
  public func reveal(_ keyPath: AnyKeyPath) -> Bool {
    store.form.settings.first { $0.keyPath == keyPath }.map(reveal) != nil
  }

  package func reveal(_ setting: Setting) {
    if !pages.isAmongResults(setting) { searchBar.isOpen <~ false }
    let row = pages.reveal(setting)
    row?.focus()
    row?.flash()
  }

  private func focusStart() {
    if sidebar.isVisible { sidebar.focus() } else { pages.focus() }
  }

  private func saveBeforeClosing() -> Bool {
    // Taking the focus away commits the edit in progress.
    gtk_window_set_focus(cast(), nil)
    do {
      try store.flush()
      return true
    } catch {
      let discard: @MainActor () -> Void = { [weak self] in
        self?.store.discardChanges()
        self?.destroy()
      }
      let retry: @MainActor () -> Void = { [weak self] in self?.close() }
      let answers = [("Cancel", {}), ("Discard", discard), ("Retry", retry)]
      Alert("Your changes are not saved", detail: "\(error).", parent: self, answers: answers).present()
      return false
    }
  }

  private func addHeaderBar(title: String, about: About?) {
    var menu = [("Open in Editor", Shortcut.edit.rawValue), ("Keyboard Shortcuts", Shortcut.shortcuts.rawValue)]
    if let about {
      menu.append(("About \(about.name)", "about"))
      addAction("about") { [weak self] in self.map(about.present) }
    }
    let header = HeaderBar(title: title, isSearching: searchBar.isOpen, menu: menu)
    gtk_window_set_titlebar(cast(), header.pointer)
    add(.menu) { [weak header] _ in header?.toggleMenu() }
    add(.close) { $0.close() }
    add(.save) { try? $0.store.flush() }
    add(.shortcuts) { Shortcut.presentAll(over: $0) }
    add(.edit) { window in
      try? window.store.flush()
      guard let failure = Desktop.openInEditor(window.store.sync.file.path) else { return }
      Alert("The file cannot be opened", detail: failure, parent: window, answers: [("Close", {})]).present()
    }
  }

  private func addNavigation() {
    let count = max(1, store.form.pages.count)
    add(.nextPage) { $0.pages.selection <~ ($0.pages.selection.value + 1) % count }
    add(.previousPage) { $0.pages.selection <~ ($0.pages.selection.value + count - 1) % count }
    add(.search) { $0.searchBar.focus() }
    searchBar.query.subscribe(pages) { pages, query, _ in pages.search(query) }
    searchBar.isOpen.subscribe(self) { window, isOpen, _ in
      if !isOpen { window.focusStart() }
    }
    pages.selection.subscribe(searchBar) { bar, _, _ in bar.isOpen <~ false }
    sidebar.onActivate = { [weak self] in self?.searchBar.isOpen <~ false }
  }

  private func addUndo() {
    add(.undo) { window in window.step(window.store.undo) }
    add(.redo) { window in window.step(window.store.redo) }
    store.state.observe(on: self) { window, state in
      window.setAction(Shortcut.undo.rawValue, isEnabled: state.canUndo)
      window.setAction(Shortcut.redo.rawValue, isEnabled: state.canRedo)
    }
  }

  /// Undoes or redoes, and shows the row that changed. Text that was refused is the latest thing to take back.
  private func step(_ perform: () -> ConfigPath?) {
    guard !pages.rows.contains(where: { $0.containsFocus && $0.discardRefusedContent() }), let key = perform() else {
      return
    }
    let focused = pages.rows.first { $0.containsFocus && $0.setting.keys.contains(where: key.overlaps) }
    if let focused { focused.flash() } else if let setting = store.form.setting(for: key) { reveal(setting) }
  }

  private func add(_ shortcut: Shortcut, _ perform: @escaping @MainActor (PreferencesWindow) -> Void) {
    addAction(shortcut.rawValue, keys: shortcut.keys) { [weak self] in self.map(perform) }
  }
}
