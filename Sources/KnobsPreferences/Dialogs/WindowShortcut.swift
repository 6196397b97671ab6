/// The window's actions that have keys. The keys and the list that explains them both come from here.
enum WindowShortcut: String, CaseIterable {
  case search, undo, redo
  case onlySet = "only-set"
  case nextPage = "next-page"
  case previousPage = "previous-page"
  case switchPane = "switch-pane"
  case source, back, pages, save, review, history, edit, menu, shortcuts, close

  var keys: [String] {
    switch self {
    case .search: ["<Control>f"]
    case .onlySet: ["<Control>m"]
    case .undo: ["<Control>z"]
    case .redo: ["<Control><Shift>z"]
    case .nextPage: ["<Control>Page_Down"]
    case .previousPage: ["<Control>Page_Up"]
    case .source: ["<Control>u"]
    case .switchPane: ["F6"]
    case .back: ["<Alt>Left"]
    case .pages: ["F9"]
    case .save: ["<Control>s"]
    case .review: ["<Control>d"]
    case .history: ["<Control>h"]
    case .edit: ["<Control>e"]
    case .menu: ["F10"]
    case .shortcuts: ["<Control>question"]
    case .close: ["<Control>w", "<Control>q"]
    }
  }

  /// Shows the shortcuts that a window has, with those of its `own` commands first.
  @MainActor
  static func presentAll(with own: [WindowCommand], over window: Window) {
    let list = Box(column: [], spacing: 12).padded(by: 24)
    func add(_ title: String, keys: [String]) {
      let line = Box(row: [], spacing: 12)
      line.append(BoundLabel(title).wrapping(), expands: true)
      line.append(ShortcutLabel(keys))
      list.append(line)
    }
    add(WindowStrings.escape, keys: ["Escape"])
    for command in own where !command.keys.isEmpty {
      add(command.title, keys: command.keys)
    }
    for shortcut in allCases where window.actions.contains(shortcut.rawValue) {
      add(shortcut.title, keys: shortcut.keys)
    }
    let content = ScrolledWindow(list, beyond: window.size.height - 100)
    let sheet = Sheet(title: WindowStrings.shortcuts, content: content, over: window, width: 440)
    sheet.styled("knobs-window").present()
  }
}
