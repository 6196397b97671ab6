import KnobsDocument
import KnobsResources

/// A preferences window for a store's form.
///
/// ```swift
/// Application(id: "org.example.App").run { PreferencesWindow(store) }
/// ```
public final class PreferencesWindow: Window {
  private static let styleSheet: Void = Appearance.addStyleSheet(Resources.styleSheet)

  private let store: Store
  private let showsKeys: Derived<Bool>
  private let selectedPage: Observable<Int> = Observable(0)
  private let pageHolder: Box = Box(column: [], spacing: 0)
  private var pageViews: [Int: PageView] = [:]

  /// Makes a window with a page for each page of the form. With `about`, its menu has an About item.
  public convenience init<Config>(_ store: ConfigStore<Config>, title: String = "Preferences", about: About? = nil) {
    self.init(store: store.core, title: title, about: about, showsKeys: Observable(false))
  }

  package init(store: Store, title: String, about: About?, showsKeys: Derived<Bool>) {
    self.store = store
    self.showsKeys = showsKeys
    super.init(title: title)
    Self.styleSheet
    setStyleClass("knobs-window")
    gtk_window_set_default_size(cast(), 900, 660)
    addHeaderBar(title: title, about: about)

    let content = Box(column: [ProblemBar(store: store)], spacing: 0)
    content.append(pageHolder, expands: true)
    content.append(Footer(store: store))
    let sidebar = Sidebar(pages: store.form.pages, selection: selectedPage)
    let divider = Widget(adopting: makeWidget { gtk_separator_new(GTK_ORIENTATION_VERTICAL) })
    for widget in [sidebar, divider] { widget.isVisible = store.form.pages.count > 1 }
    let body = Box(row: [sidebar, divider], spacing: 0)
    body.append(content, expands: true)
    addChild(body)

    selectedPage.observe(on: self) { window, index in window.showPage(index) }
    if sidebar.isVisible { sidebar.focus() }
    addPageShortcuts()
    mayClose = { [weak self] in self?.saveBeforeClosing() ?? true }
  }

  /// Shows the row of a field and moves the keyboard to it. Returns false if the form has no such row.
  @discardableResult
  public func reveal(_ keyPath: AnyKeyPath) -> Bool {
    store.form.settings.first { $0.keyPath == keyPath }.map(reveal) != nil
  }

  package func reveal(_ setting: Setting) {
    let row = row(for: setting)
    row?.focus()
    row?.flash()
  }

  private func saveBeforeClosing() -> Bool {
    // Taking the focus away commits the edit in progress.
    gtk_window_set_focus(cast(), nil)
    do {
      try store.flush()
      return true
    } catch {
      askAboutUnsavedChanges(error)
      return false
    }
  }

  private func askAboutUnsavedChanges(_ error: StoreError) {
    Alert(
      "Your changes are not saved", detail: "\(error).", parent: self,
      answers: [
        ("Cancel", {}),
        (
          "Discard",
          { [weak self] in
            self?.store.discardChanges()
            self?.destroy()
          }
        ),
        ("Retry", { [weak self] in self?.close() }),
      ]
    ).present()
  }

  private func addHeaderBar(title: String, about: About?) {
    var menu = [("Open in Editor", "edit"), ("Keyboard Shortcuts", "shortcuts")]
    if let about {
      menu.append(("About \(about.name)", "about"))
      addAction("about") { [weak self] in self.map(about.present) }
    }
    let header = HeaderBar(title: title, menu: menu)
    gtk_window_set_titlebar(cast(), header.pointer)
    add(.menu) { _ in header.toggleMenu() }
    add(.close) { $0.close() }
    add(.save) { try? $0.store.flush() }
    add(.shortcuts) { Shortcut.presentAll(over: $0) }
    add(.edit) { window in
      try? window.store.flush()
      guard let failure = Desktop.openInEditor(window.store.sync.file.path) else { return }
      Alert("The file cannot be opened", detail: failure, parent: window, answers: [("Close", {})]).present()
    }
  }

  private func addPageShortcuts() {
    let count = max(1, store.form.pages.count)
    add(.nextPage) { $0.selectedPage <~ ($0.selectedPage.value + 1) % count }
    add(.previousPage) { $0.selectedPage <~ ($0.selectedPage.value + count - 1) % count }
  }

  private func add(_ shortcut: Shortcut, _ perform: @escaping @MainActor (PreferencesWindow) -> Void) {
    addAction(shortcut.rawValue, keys: shortcut.keys) { [weak self] in self.map(perform) }
  }

  private func row(for setting: Setting) -> RowView? {
    guard
      let index = store.form.pages.firstIndex(where: { $0.groups.contains { $0.settings.contains { $0 === setting } } })
    else { return nil }
    selectedPage <~ index
    showPage(index)
    return pageViews[index]?.reveal(setting)
  }

  private func showPage(_ index: Int) {
    guard !isDestroyed, store.form.pages.indices.contains(index) else { return }
    if pageViews[index] == nil {
      let view = PageView(groups: store.form.pages[index].groups) { [store, showsKeys] in
        RowView($0, store: store, showsKeys: showsKeys)
      }
      pageViews[index] = view
      pageHolder.append(view, expands: true)
    }
    for (position, view) in pageViews { view.isVisible = position == index }
  }
}
