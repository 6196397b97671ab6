import KnobsDocument
import KnobsText

/// The titles and the short texts of the window.
enum WindowStrings {
  // Rows.

  static var notSet: String { SettingFact.notSet.text }
  static var keysHaveNoSpelling: String { tr("This program cannot use these keys") }
  static var more: String { tr("More") }
  static var less: String { tr("Less") }
  static var duplicate: String { tr("Duplicate") }
  static var copyKey: String { tr("Copy Key") }
  static var rename: String { tr("Rename") }
  static var askToRename: String { tr("Rename…") }
  static var newName: String { tr("New Name") }
  static var turnOn: String { tr("Turn On") }
  static var setDefault: String { tr("Set to the Default") }
  static var setNull: String { tr("Set to Null") }
  static var reset: String { tr("Reset") }
  static var remove: String { tr("Remove") }
  static var useText: String { tr("Use as Text") }
  static var kindOfValue: String { tr("Kind of value") }
  static var addKey: String { tr("Add Key") }
  static var addSection: String { tr("Add Section") }
  static var nameOfNewSection: String { tr("A section, or section.key") }
  static var addItem: String { tr("Add Item") }
  static var nameOfNewKey: String { tr("Name of a new key") }
  static var name: String { tr("Name") }
  static var addAnyway: String { tr("Add Anyway") }
  static var chooseFormat: String { tr("Choose Format…") }
  static var saveAnyway: String { tr("Save Anyway") }
  static var expand: String { tr("Expand Variables") }
  static var keepLiteral: String { tr("Keep as Text") }
  static var create: String { tr("Create") }
  static var askForOtherValue: String { tr("Enter Another Value…") }
  static var otherValue: String { tr("Other Value") }
  static var open: String { tr("Open") }
  static var notAColor: String { tr("Enter a colour such as #3584e4") }

  static func more(for title: String) -> String { tr("More for \(title)") }
  static func turnOn(_ title: String) -> String { tr("Turn On \(title)") }
  static func reset(_ title: String) -> String { tr("Reset \(title)") }
  static func reset(to value: String) -> String { tr("Reset to \(value)") }
  static func remove(_ title: String) -> String { tr("Remove \(title)") }
  static func moveUp(_ title: String) -> String { tr("Move \(title) Up") }
  static func moveDown(_ title: String) -> String { tr("Move \(title) Down") }
  static func change(to kind: String) -> String { tr("Change to \(kind)") }
  static func kind(of title: String) -> String { tr("Kind of \(title)") }
  static func choose(_ title: String) -> String { tr("Choose \(title)") }
  static func copy(_ title: String) -> String { tr("Copy \(title)") }
  static func add(_ title: String) -> String { tr("Add \(title)") }
  static func undo(_ title: String) -> String { tr("Undo \(title)") }
  static func add(to title: String) -> String { tr("Add to \(title)") }
  static func addSection(to title: String) -> String { tr("Add Section to \(title)") }
  static func newKey(in title: String) -> String { tr("New Key in \(title)") }

  // Around the rows.

  static var preferences: String { tr("Preferences") }
  static var back: String { tr("Back") }
  static var pages: String { tr("Pages") }
  static var showPages: String { tr("Show Pages") }
  static var search: String { tr("Search") }
  static var searchName: String { tr("Search Settings") }
  static var searchHint: String { tr("Search settings") }
  static var onlySet: String { tr("Show Only What Is Set") }
  static var onlySetBriefly: String { tr("Only Set") }
  static var hasSetValues: String { tr("Something on this page is set") }
  static var noResults: String { tr("No Results Found") }
  static var noResultsHint: String {
    tr("Try a title, a key, a value or @changed")
  }
  static var undo: String { tr("Undo") }
  static var redo: String { tr("Redo") }
  static var save: String { tr("Save") }
  static var review: String { tr("Review Changes") }
  static var history: String { tr("History") }
  static var openInEditor: String { tr("Open in Editor") }
  static var shortcuts: String { tr("Keyboard Shortcuts") }
  static var nextProblem: String { tr("Go to the next problem") }

  static var showText: String { tr("Show or Hide the Text") }
  static var rowsAndText: String { tr("Rows and Text") }
  static var textIsHidden: String { tr("The Text Is Hidden") }
  static var mayHoldSecrets: String { tr("This file may hold passwords that Knobs cannot recognise") }
  static var revealText: String { tr("Reveal Text") }
  static var locked: String { tr("Locked") }
  static var unlockToSee: String { tr("Unlock the file to see what it holds") }

  static func text(of file: String) -> String { tr("Text of \(file)") }
  static func about(_ name: String) -> String { tr("About \(name)") }
  static func problems(_ count: Int) -> String { tr("\(count) problem", plural: "\(count) problems", count: count) }

  // Answers to a notice or a question.

  static var dismiss: String { tr("Dismiss") }
  static var restore: String { tr("Restore") }
  static var restoreAnyway: String { tr("Restore Anyway") }
  static var discardDraft: String { tr("Discard Draft") }
  static var showDraft: String { tr("Show…") }
  static var restoreDraft: String { tr("Restore Draft") }
  static var copyChangedLines: String { tr("Copy Changed Lines") }
  static var putBack: String { tr("Put It Back") }
  static var show: String { tr("Show") }
  static var copyChangedFile: String { tr("Copy Changed File") }
  static var retry: String { tr("Retry") }
  static var useTheirs: String { tr("Use Theirs") }
  static var keepMine: String { tr("Keep Mine") }
  static var cancel: String { tr("Cancel") }
  static var close: String { tr("Close") }
  static var discard: String { tr("Discard") }
  static var saveAs: String { tr("Save As") }
  static var askToSaveAs: String { tr("Save As…") }

  // Dialogs.

  static var askToSave: String { tr("Save your changes?") }
  static var notSaved: String { tr("Your changes are not saved") }
  static var notSavedYet: String { tr("Your changes are not saved yet") }
  static var closesWhenSaved: String { tr("The window will close when they are saved.") }
  static var draft: String { tr("Draft") }
  static var cannotRestoreDraft: String { tr("The changes cannot be restored") }
  static var copyNotSaved: String { tr("The copy is not saved") }
  static var cannotOpen: String { tr("The file cannot be opened") }
  static var changes: String { tr("Changes") }
  static var noChanges: String { tr("Nothing has changed since the file was opened.") }
  static var sinceOpening: String { tr("Since Opening") }
  static var notYetSaved: String { tr("Not Yet Saved") }
  static var whichChanges: String { tr("Changes to Show") }
  static var takeBack: String { tr("Take Back") }
  static var takeBackHelp: String { tr("Undo this version’s change, and keep the later ones") }
  static var restoreHelp: String { tr("Restore the whole file to this version") }
  static var versions: String { tr("Versions") }
  static var noHistory: String {
    tr("The history begins with the first change through Knobs.")
  }
  static var firstVersion: String {
    tr("This is the file as Knobs first saw it.")
  }
  static var sameVersion: String { tr("It is the same as the version before.") }
  static var escape: String { tr("Cancel the current edit") }

  static func willBeLost(in file: String) -> String {
    tr("If you do not save them, your changes to \(file) will be lost.")
  }

  static func cannotRestore(_ number: Int) -> String {
    tr("Version \(number) cannot be restored")
  }

  static func cannotTakeBack(_ number: Int) -> String {
    tr("Version \(number) cannot be taken back")
  }

  static func title(of version: History.Version) -> String {
    tr("Version \(version.number): \(version.summary)")
  }

  static func moreLines(_ count: Int) -> String {
    "@@ " + tr("and \(count) more line", plural: "and \(count) more lines", count: count)
  }
}

extension WindowShortcut {
  /// What the list of shortcuts says that it does.
  var title: String {
    switch self {
    case .search: tr("Search, or just type")
    case .onlySet: tr("Show only what is set")
    case .undo: WindowStrings.undo
    case .redo: WindowStrings.redo
    case .nextPage: tr("Next page")
    case .previousPage: tr("Previous page")
    case .source: tr("Show or hide the file’s text")
    case .switchPane: tr("Switch between the rows and the text")
    case .back: tr("Back from a sub-page")
    case .pages: tr("List of pages")
    case .save: tr("Save now")
    case .review: tr("Review changes")
    case .history: WindowStrings.history
    case .edit: tr("Open in editor")
    case .menu: tr("Main menu")
    case .shortcuts: tr("Keyboard shortcuts")
    case .close: WindowStrings.close
    }
  }
}
