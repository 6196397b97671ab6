import KnobsDocument

/// The titles and the short texts of the window.
enum Words {
  // Rows.

  static var notSet: String { SettingFact.notSet.text }
  static var more: String { "More" }
  static var less: String { "Less" }
  static var duplicate: String { "Duplicate" }
  static var copyKey: String { "Copy Key" }
  static var rename: String { "Rename" }
  static var askToRename: String { "Rename…" }
  static var newName: String { "New Name" }
  static var turnOn: String { "Turn On" }
  static var setDefault: String { "Set to the Default" }
  static var setNull: String { "Set to Null" }
  static var reset: String { "Reset" }
  static var remove: String { "Remove" }
  static var useText: String { "Use as Text" }
  static var kindOfValue: String { "Kind of value" }
  static var addKey: String { "Add Key" }
  static var addItem: String { "Add Item" }
  static var nameOfNewKey: String { "Name of a new key" }
  static var notAColor: String { "Enter a colour such as #3584e4" }

  static func more(for title: String) -> String { "More for \(title)" }
  static func turnOn(_ title: String) -> String { "Turn On \(title)" }
  static func reset(_ title: String) -> String { "Reset \(title)" }
  static func reset(to value: String) -> String { "Reset to \(value)" }
  static func remove(_ title: String) -> String { "Remove \(title)" }
  static func moveUp(_ title: String) -> String { "Move \(title) Up" }
  static func moveDown(_ title: String) -> String { "Move \(title) Down" }
  static func change(to kind: String) -> String { "Change to \(kind)" }
  static func kind(of title: String) -> String { "Kind of \(title)" }
  static func choose(_ title: String) -> String { "Choose \(title)" }
  static func copy(_ title: String) -> String { "Copy \(title)" }
  static func add(to title: String) -> String { "Add to \(title)" }
  static func newKey(in title: String) -> String { "New Key in \(title)" }

  // Around the rows.

  static var back: String { "Back" }
  static var pages: String { "Pages" }
  static var showPages: String { "Show Pages" }
  static var search: String { "Search" }
  static var searchName: String { "Search Settings" }
  static var searchHint: String { "Search settings" }
  static var noResults: String { "No Results Found" }
  static var searchAdvice: String { "Try a title, a key, a value or @changed" }
  static var undo: String { "Undo" }
  static var redo: String { "Redo" }
  static var save: String { "Save" }
  static var review: String { "Review Changes" }
  static var history: String { "History" }
  static var openInEditor: String { "Open in Editor" }
  static var shortcuts: String { "Keyboard Shortcuts" }
  static var nextProblem: String { "Go to the next problem" }

  static func about(_ name: String) -> String { "About \(name)" }
  static func problems(_ count: Int) -> String { counted(count, "problem") }

  // Answers to a notice or a question.

  static var dismiss: String { "Dismiss" }
  static var restore: String { "Restore" }
  static var putBack: String { "Put It Back" }
  static var show: String { "Show" }
  static var copyChangedFile: String { "Copy Changed File" }
  static var retry: String { "Retry" }
  static var useTheirs: String { "Use Theirs" }
  static var keepMine: String { "Keep Mine" }
  static var cancel: String { "Cancel" }
  static var close: String { "Close" }
  static var discard: String { "Discard" }
  static var saveAs: String { "Save As" }
  static var askToSaveAs: String { "Save As…" }

  // Dialogs.

  static var askToSave: String { "Save your changes?" }
  static var notSaved: String { "Your changes are not saved" }
  static var notSavedYet: String { "Your changes are not saved yet" }
  static var closesWhenSaved: String { "The window closes when they are." }
  static var copyNotSaved: String { "The copy is not saved" }
  static var cannotOpen: String { "The file cannot be opened" }
  static var changes: String { "Changes" }
  static var noChanges: String { "There are no unsaved changes." }
  static var versions: String { "Versions" }
  static var noHistory: String { "The history begins with the first change through Knobs." }
  static var firstVersion: String { "This is the file as Knobs first saw it." }
  static var sameVersion: String { "It is the same as the version before." }
  static var escape: String { "Take back what you are typing" }

  static func willBeLost(in file: String) -> String {
    "If you do not save them, your changes to \(file) will be lost."
  }

  static func cannotRestore(_ number: Int) -> String {
    "Version \(number) cannot be restored"
  }

  static func title(of version: History.Version) -> String {
    "Version \(version.number): \(version.summary)"
  }

  static func moreLines(_ count: Int) -> String { "@@ and \(count) more lines" }
}

extension Shortcut {
  /// What the list of shortcuts says that it does.
  var title: String {
    switch self {
    case .search: "Search, or just type"
    case .undo: Words.undo
    case .redo: Words.redo
    case .nextPage: "Next page"
    case .previousPage: "Previous page"
    case .back: "Back from a sub-page"
    case .pages: "List of pages"
    case .save: "Save now"
    case .review: "Review changes"
    case .history: Words.history
    case .edit: "Open in editor"
    case .menu: "Main menu"
    case .shortcuts: "Keyboard shortcuts"
    case .close: Words.close
    }
  }
}
