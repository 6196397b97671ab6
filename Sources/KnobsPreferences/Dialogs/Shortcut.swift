/// The window's actions that have keys. The keys and the list that explains them both come from here.
enum Shortcut: String, CaseIterable {
  case search
  case undo
  case redo
  case nextPage = "next-page"
  case previousPage = "previous-page"
  case back
  case pages
  case save
  case review
  case history
  case edit
  case menu
  case shortcuts
  case close

  var keys: [String] { entry.keys }

  private var entry: (title: String, keys: [String]) {
    switch self {
    case .search: ("Search, or just type", ["<Control>f"])
    case .undo: ("Undo", ["<Control>z"])
    case .redo: ("Redo", ["<Control><Shift>z"])
    case .nextPage: ("Next page", ["<Control>Page_Down"])
    case .previousPage: ("Previous page", ["<Control>Page_Up"])
    case .back: ("Back from a sub-page", ["<Alt>Left"])
    case .pages: ("List of pages", ["F9"])
    case .save: ("Save now", ["<Control>s"])
    case .review: ("Review changes", ["<Control>d"])
    case .history: ("History", ["<Control>h"])
    case .edit: ("Open in editor", ["<Control>e"])
    case .menu: ("Main menu", ["F10"])
    case .shortcuts: ("Keyboard shortcuts", ["<Control>question"])
    case .close: ("Close", ["<Control>w", "<Control>q"])
    }
  }

  @MainActor
  static func presentAll(with others: [(title: String, keys: [String])], over parent: Window) {
    let list = Box(column: [], spacing: 12)
    gtk_container_set_border_width(list.cast(), 24)
    for (title, keys) in [("Take back what you are typing", ["Escape"])] + others
      + allCases.filter({ parent.hasAction($0.rawValue) }).map(\.entry)
    {
      let line = Box(row: [], spacing: 12)
      line.append(BoundLabel(title).wrapping(), expands: true)
      line.append(Widget(adopting: makeWidget { gtk_shortcut_label_new(keys.joined(separator: " ")) }))
      list.append(line)
    }
    let sheet = Sheet(
      title: "Keyboard Shortcuts", content: list.scrolling(beyond: parent.size.height - 100), over: parent)
    gtk_window_set_default_size(sheet.cast(), Int32(clamping: min(440, parent.size.width)), -1)
    sheet.present()
  }
}
