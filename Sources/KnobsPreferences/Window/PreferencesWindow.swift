import KnobsDocument
import KnobsResources

/// A preferences window for a store's form, with search, undo and a report of what is wrong with the file.
///
/// ```swift
/// Application(id: "org.example.App").run { PreferencesWindow(store) }
/// ```
public final class PreferencesWindow: Window {
  private static let styleSheet: Void = AppearanceOverrides.addStyleSheet(Resources.styleSheet)

  /// The window of each `ConfigStore` that has one.
  private static var open: [ObjectIdentifier: PreferencesWindow] = [:]

  /// "Preferences", in the language that starting GTK picks.
  @usableFromInline
  static var defaultTitle: String {
    GtkRuntime.require()
    return WindowStrings.preferences
  }

  package let store: Store

  /// Called when the window is about to close with nothing left to save.
  package var willClose: @MainActor (PreferencesWindow) -> Void = { _ in }

  let showsOnlySet: Observable<Bool> = Observable(false)
  /// What the file had when the window opened.
  let originalBytes: [UInt8]

  /// Nil where there are no rows.
  private(set) var source: SourceSplitView?

  let split: SplitView
  let pages: PageStack
  private let sidebar: Sidebar
  private var closer: WindowCloser?
  private let searchHint: String?
  private let removals: RemovalNotice
  private(set) lazy var searchBar: SearchBar = SearchBar(for: self, standingHint: searchHint) { [weak pages] in
    pages?.focusFirstRow()
  }

  /// Makes a window with a page for each page of the form. With `about`, its menu has an About item.
  public convenience init<Config>(
    _ store: ConfigStore<Config>, title: String = defaultTitle, about: About? = nil, showing details: FileDetails = []
  ) {
    var options = WindowOptions(title: title, about: about)
    // A store in memory has no file to show.
    options.details = store.core.backend.isFile ? details : details.subtracting(.file)
    options.showsKeys = Observable(details.contains(.keys))
    self.init(store: store.core, options: options)
    let id = ObjectIdentifier(store.core)
    Self.open[id] = self
    onDestroy { [weak self] in
      if Self.open[id] === self { Self.open[id] = nil }
    }
  }

  /// Shows the store's window, which is made unless it is open already. It closes with `parent`.
  ///
  /// ```swift
  /// window.addMenuItem("Preferences", shortcut: "<Control>comma") { PreferencesWindow.show(store, over: window) }
  /// ```
  @discardableResult
  public static func show<Config>(
    _ store: ConfigStore<Config>, over parent: Window? = nil, title: String = defaultTitle, about: About? = nil,
    showing details: FileDetails = []
  ) -> PreferencesWindow {
    let window =
      open[ObjectIdentifier(store.core)] ?? PreferencesWindow(store, title: title, about: about, showing: details)
    if let parent { window.float(over: parent) }
    if let application = Application.current { application.open(window) } else { window.present() }
    return window
  }

  /// A window of nothing but its `leadingPages`.
  package convenience init(overview options: WindowOptions) {
    self.init(store: Store(MemoryBackend(), format: .toml, isLive: false), options: options)
  }

  package init(store: Store, options: WindowOptions) {
    GtkRuntime.require()
    Self.styleSheet
    self.store = store
    (searchHint, removals) = (options.searchHint, RemovalNotice(of: store))
    originalBytes = store.messages.bytesAsRead
    let shown = DisplayedForm(
      of: options.isOverview ? nil : store, leading: options.leadingPages, openingAt: options.page)
    let hasPages = shown.form.map { [unowned shown] in $0.pages.count > 1 || shown.isPartial }
    let size = options.size ?? (hasPages.value || options.expectsPages ? 920 : 720, 660)
    split = SplitView(width: size.width, hasPages: hasPages)
    let environment = RowEnvironment(
      store: store, details: options.details, showsKeys: options.showsKeys, removals: removals,
      isNarrow: split.hasNarrowRows, spellKeys: options.spellKeys, respellKeys: options.respellKeys)
    pages = PageStack(shown, environment: environment, page: options.page, further: options.searchProvider)
    sidebar = Sidebar(form: shown.form, selection: pages.selection)
    super.init(title: options.title)
    setStyleClass("knobs-window")
    setFirstSize(width: size.width, height: size.height)
    pages.visit = { [weak self] note in self.map { options.visit(note, $0) } }
    pages.chooseFormat = { [weak self] in self.map(options.chooseFormat) }
    let menu = WindowMenu(window: self, options: options)
    menu.addMenu()
    setTitleBar(HeaderBarController(of: self, options: options).bar)
    addContent(options)
    menu.addShortcuts()
    connectSearch()
    focusStart()
    afterFirstFrame { [weak self] in
      self?.pages.complete()
      self?.sidebar.complete()
    }
    onFocusIn { [weak store] in store?.catchUp() }
    closer = WindowCloser(of: self, unlock: options.lock?.unlock)
    mayClose = { [weak closer] in closer?.mayClose() ?? true }
  }

  /// Shows the row of a field and moves the keyboard to it. Returns false if the form has no such row.
  @discardableResult
  public func reveal(_ keyPath: AnyKeyPath) -> Bool {
    guard let route = pages.form.route(to: keyPath) else { return false }
    pages.reveal(route)
    return true
  }

  @discardableResult
  package func reveal(key: ConfigPath) -> Bool {
    split.showsSidebar <~ false
    return pages.reveal(key)
  }

  package func revealFeatured(titled title: String) {
    split.showsSidebar <~ false
    for page in pages.form.pages where page.isFeatured {
      if let row = page.row(where: { $0.title == title }) { return pages.reveal(Form.Route(page: page, setting: row)) }
    }
  }

  package func offerToUndo(removalOf title: String) {
    removals.announce(removalOf: title)
  }

  /// Shows the file's text beside the rows.
  package func showSource() {
    source?.show()
  }

  /// What ``WindowOptions/page`` takes to open the present page again.
  package var pageID: String? { pages.selectedPage?.id }

  /// The place of the selected page among all.
  package var selectedPage: Observable<Int> { pages.selection }

  package func showPage(id: String) {
    guard let index = pages.form.pages.firstIndex(where: { $0.id == id }) else { return }
    pages.endSearch()
    split.showsSidebar <~ false
    pages.selection <~ index
    pages.focus()
  }

  package func tell(_ title: String, detail: String, answers: [WindowCommand] = []) {
    guard !isDestroyed else { return }
    Alert(title, detail: detail, over: self, answers: [Menu.Item(WindowStrings.close)] + answers.map(item))
  }

  /// Closes the window as its close button does, and calls `action` once it is gone. If the user keeps it, never.
  package func closeAndThen(_ action: @escaping Action) {
    closer?.afterClosing = action
    onDestroy { [weak self] in self?.closer?.afterClosing.take()?() }
    close()
  }

  /// Calls `action` when what would be saved in a moment is saved, or as soon as that turns out to take long.
  package func afterSaving(_ action: @escaping @MainActor (PreferencesWindow) -> Void) {
    guard store.saveMode.value != .manually else { return action(self) }
    closer?.save { [weak self] in self.map(action) }
  }

  func item(_ command: WindowCommand) -> Menu.Item {
    Menu.Item(command.title) { [weak self] in self.map(command.perform) }
  }

  func focusStart() {
    guard !sidebar.isVisible else { return sidebar.focus() }
    pages.focus()
    for row in pages.rows { row.disarm() }
  }

  private func addContent(_ options: WindowOptions) {
    let notice = Notice.current(of: store, or: options.notice, hasLockBar: options.lock != nil)
    let bar = NoticeBar(showing: notice, in: self, isNarrow: split.isNarrow)
    let content = Box(column: [searchBar], spacing: 0)
    if let lock = options.lock {
      content.append(NoticeBar(showing: lock.notice, in: self, isNarrow: split.isNarrow))
    }
    content.append(bar)
    if let drafts = options.drafts {
      content.append(NoticeBar(showing: DraftNotice.offer(of: drafts, in: store), in: self, isNarrow: split.isNarrow))
    }
    content.append(makeBody(options.body), expands: true)
    for case let notice? in [removals.notice, options.bottomNotice] {
      content.append(NoticeBar(showing: notice, in: self, isNarrow: split.isNarrow).styled("knobs-below"))
    }
    if !options.isOverview {
      content.append(Footer(store: store, options: options) { [weak self] in self?.reveal(key: $0) })
    }
    addChild(split.arrange(sidebar: sidebar, content: content))
  }

  private func makeBody(_ body: WindowOptions.Body) -> Widget {
    let makePane: @MainActor () -> SourcePane = { [store, originalBytes] in
      SourcePane(of: store, since: originalBytes)
    }
    switch body {
    case .rows:
      let source = SourceSplitView(pages: pages, in: split, makePane: makePane)
      self.source = source
      onFocusChange { [weak source] in source?.followFocus() }
      return source.frame
    case .text:
      return store.messages.masker.hidesText(isPrivate: store.messages.isPrivate)
        ? HiddenTextPlaceholder(reveal: makePane) : makePane()
    case .overview:
      return pages
    case .padlock:
      return EmptyState(icon: "changes-prevent-symbolic", title: WindowStrings.locked, hint: WindowStrings.unlockToSee)
    }
  }

  private func connectSearch() {
    let query = combine(searchBar.query, showsOnlySet).map { $0.second ? "\($0.first) \(Form.changed)" : $0.first }
    query.subscribe(pages) { pages, query, _ in pages.search(query) }
    showsOnlySet.subscribe(self) { window, _, _ in window.split.showsSidebar <~ false }
    searchBar.isOpen.subscribe(self) { window, isOpen, _ in
      window.split.showsSidebar <~ false
      if !isOpen, !window.pages.containsFocus { window.focusStart() }
    }
    pages.endSearch = { [weak self] in
      self?.searchBar.isOpen <~ false
      self?.showsOnlySet <~ false
    }
    sidebar.onSelect = pages.endSearch
    sidebar.onLeave = { [weak self] in
      self?.split.showsSidebar <~ false
      self?.layOutNow()
      self?.pages.focus()
    }
    sidebar.onActivate = { [weak self] in
      self?.pages.endSearch()
      self?.split.showsSidebar <~ false
      self?.pages.closeSubpages()
    }
  }
}
