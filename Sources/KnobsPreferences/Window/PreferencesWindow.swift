import KnobsDocument
import KnobsResources

/// A preferences window for a store's form, with search, undo and a report of what is wrong with the file.
///
/// ```swift
/// Application(id: "org.example.App").run { PreferencesWindow(store) }
/// ```
public final class PreferencesWindow: Window {
  private static let styleSheet: Void = Appearance.addStyleSheet(Resources.styleSheet)

  package let store: Store

  /// Called when the window is about to close with nothing left to save.
  package var willClose: @MainActor (PreferencesWindow) -> Void = { _ in }

  private let split: SplitView
  private let pages: PageStack
  private let sidebar: Sidebar
  private lazy var searchBar: SearchBar = SearchBar(for: self) { [weak pages] in pages?.focusFirstRow() }

  /// Makes a window with a page for each page of the form. With `about`, its menu has an About item.
  public convenience init<Config>(_ store: ConfigStore<Config>, title: String = "Preferences", about: About? = nil) {
    self.init(store: store.core, options: WindowOptions(title: title, about: about))
  }

  package init(store: Store, options: WindowOptions) {
    Toolkit.require()
    Self.styleSheet
    self.store = store
    let size = options.size ?? (store.form.pages.count > 1 ? 920 : 720, 660)
    split = SplitView(width: size.width, hasPages: store.forms.map { $0.pages.count > 1 })
    let environment = RowEnvironment(store: store, showsKeys: options.showsKeys, isNarrow: split.isNarrow)
    pages = PageStack(environment: environment, page: options.page)
    sidebar = Sidebar(form: pages.form, selection: pages.selection)
    super.init(title: options.title)
    setStyleClass("knobs-window")
    gtk_window_set_default_size(cast(), Int32(clamping: size.width), Int32(clamping: size.height))
    addHeaderBar(options)

    let bars = [store.state.map { [weak store] in store?.notice(for: $0) }, options.notice].map {
      NoticeBar(showing: $0, isNarrow: split.isNarrow)
    }
    for bar in bars { bar.window = self }
    let content = Box(column: [searchBar] + bars, spacing: 0)
    content.append(pages, expands: true)
    content.append(Footer(store: store, text: options.footer) { [weak self] in self?.reveal(key: $0) })
    addChild(split.arrange(sidebar: sidebar, content: content))

    addNavigation()
    addUndo()
    focusStart()
    afterFirstFrame { [weak self] in
      self?.pages.complete()
      self?.sidebar.hasBeenDrawn = true
    }
    mayClose = { [weak self] in self?.saveBeforeClosing() ?? true }
  }

  /// Shows the row of a field and moves the keyboard to it. Returns false if the form has no such row.
  @discardableResult
  public func reveal(_ keyPath: AnyKeyPath) -> Bool {
    let route = pages.form.value.pages.firstResult { page in
      page.groups.firstResult { $0.settings.first { $0.keyPath == keyPath } }.map {
        Form.Route(page: page, setting: $0)
      }
    }
    return route.map(reveal) != nil
  }

  package func reveal(_ route: Form.Route) {
    pages.reveal(route)
  }

  @discardableResult
  package func reveal(key: ConfigPath) -> Bool {
    split.showsSidebar <~ false
    return pages.reveal(key)
  }

  /// What ``WindowOptions/page`` takes to open the present page again.
  package var pageID: String? { pages.selectedPage?.id }

  package func tell(_ title: String, detail: String) {
    Alert(title, detail: detail, parent: self, answers: [("Close", {})]).present()
  }

  func restore(_ version: Int) {
    do {
      try store.restore(version)
    } catch {
      tell("Version \(version) cannot be restored", detail: "\(error).")
    }
  }

  func openInEditor() {
    if store.saving.value != .manually { store.saveNow() }
    if let failure = Desktop.openInEditor(store.sync.file.path) { tell("The file cannot be opened", detail: failure) }
  }

  private func focusStart() {
    if sidebar.isVisible { sidebar.focus() } else { pages.focus() }
  }

  private func addHeaderBar(_ options: WindowOptions) {
    var menu = options.menu.enumerated().map { section, actions in
      actions.enumerated().map { index, action -> HeaderBar.MenuItem in
        addAction("own-\(section)-\(index)", keys: action.keys) { [weak self] in self.map(action.perform) }
        return (action.title, "own-\(section)-\(index)")
      }
    }
    let review = store.saving.value == .soon ? [] : [("Review Changes", Shortcut.review.rawValue)]
    let history = store.sync.recorder.policy == nil ? [] : [("History", Shortcut.history.rawValue)]
    menu.append(review + history + [("Open in Editor", Shortcut.edit.rawValue)])
    menu.append(
      [("Keyboard Shortcuts", Shortcut.shortcuts.rawValue)]
        + (options.about.map { [("About \($0.name)", "about")] } ?? []))
    addAction("about") { [weak self] in self.map { options.about?.present(over: $0) } }
    let header = HeaderBar(title: options.title, subtitle: options.subtitle, isSearching: searchBar.isOpen, menu: menu)
    let save = Button("Save") { [store] in store.saveNow() }.styled("suggested-action")
    combine(store.saving, split.isNarrow).bind(to: save, \.isVisible) { $0.first == .manually && !$0.second }
    store.state.hasUnsavedChanges.bind(to: save, \.isSensitive)
    let pageList = HeaderBar.toggle(split.showsSidebar, icon: "view-list-symbolic", name: "Show Pages")
    split.isFolded.bind(to: pageList, \.isVisible)
    split.isNarrow.bind(to: header, \.isCompact)
    for button in [pageList, save] { header.addAtEnd(button) }
    gtk_window_set_titlebar(cast(), header.pointer)

    let own = options.menu.joined().filter { !$0.keys.isEmpty }.map { (title: $0.title, keys: $0.keys) }
    add(.menu) { [weak header] _ in header?.toggleMenu() }
    add(.close) { $0.close() }
    add(.save) { $0.store.saveNow() }
    if !review.isEmpty { add(.review) { ReviewSheet(store: $0.store, over: $0).present() } }
    if !history.isEmpty { add(.history) { HistorySheet(store: $0.store, over: $0).present() } }
    add(.shortcuts) { Shortcut.presentAll(with: own, over: $0) }
    add(.edit) { $0.openInEditor() }
  }

  private func addNavigation() {
    for (shortcut, distance) in [(Shortcut.nextPage, 1), (.previousPage, -1)] {
      add(shortcut) { window in
        let count = max(1, window.pages.form.value.pages.count)
        window.searchBar.isOpen <~ false
        window.pages.selection <~ (window.pages.selection.value + count + distance) % count
      }
    }
    add(.back) { $0.pages.goBack() }
    add(.pages) { window in
      window.split.showsSidebar.value.toggle()
      window.focusStart()
    }
    add(.search) { $0.searchBar.focus() }
    searchBar.query.subscribe(pages) { pages, query, _ in pages.search(query) }
    searchBar.isOpen.subscribe(self) { window, isOpen, _ in
      window.split.showsSidebar <~ false
      if !isOpen, !window.pages.containsFocus { window.focusStart() }
    }
    pages.endSearch = { [weak self] in self?.searchBar.isOpen <~ false }
    sidebar.onSelect = pages.endSearch
    sidebar.onActivate = { [weak self] in
      self?.searchBar.isOpen <~ false
      self?.split.showsSidebar <~ false
      self?.pages.closeSubpages()
    }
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
    if let focused { focused.flash() } else { reveal(key: key) }
  }

  private func add(_ shortcut: Shortcut, _ perform: @escaping @MainActor (PreferencesWindow) -> Void) {
    addAction(shortcut.rawValue, keys: shortcut.keys) { [weak self] in self.map(perform) }
  }
}
