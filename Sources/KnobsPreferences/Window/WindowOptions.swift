import KnobsGLib

/// An item of the main menu, or a button of a notice.
package struct WindowCommand {
  package let title: String
  package let keys: [String]
  package let perform: @MainActor (PreferencesWindow) -> Void

  package static var openInEditor: WindowCommand {
    WindowCommand(WindowStrings.openInEditor) { window in
      window.afterSaving { window in
        if let failure = DesktopIntegration.openInEditor(window.store.backend.path) {
          window.tell(WindowStrings.cannotOpen, detail: failure)
        }
      }
    }
  }

  package static var copyChangedFile: WindowCommand {
    WindowCommand(WindowStrings.copyChangedFile) {
      DesktopIntegration.copyToClipboard($0.store.messages.preview.plainText)
    }
  }

  package init(_ title: String, keys: [String] = [], perform: @escaping @MainActor (PreferencesWindow) -> Void) {
    self.title = title
    self.keys = keys
    self.perform = perform
  }
}

/// Something besides its form that a window's search looks through.
@MainActor
package protocol SearchProvider: AnyObject {
  /// Goes up when there is more to be found.
  var revision: Observable<Int> { get }

  /// What comes before the form's own, and what after.
  func leadingResults(for query: String) -> [Form.Group]
  func results(for query: String) -> [Form.Group]
}

/// What Knobs' own windows have beyond a store and its form.
@MainActor
package struct WindowOptions {
  /// What fills the window.
  package enum Body: Equatable {
    case rows, text
    /// The file cannot be read until it is unlocked.
    case padlock
    /// Pages that are about no one file, under a search field with this hint.
    case overview(searchHint: String)
  }

  /// The bar that tells of a file which the user may not change, and the way to change it all the same.
  package struct Lock {
    let notice: Derived<Notice?>
    let unlock: WindowCommand
    let toggle: WindowCommand

    package init(notice: Derived<Notice?>, unlock: WindowCommand, toggle: WindowCommand) {
      self.notice = notice
      self.unlock = unlock
      self.toggle = toggle
    }
  }

  package var title: String
  package var subtitle: String?
  package var about: About?
  package var details: FileDetails = [.defaults, .file]
  package var showsKeys: Derived<Bool> = Observable(false)

  /// Pages that come before the store's.
  package var leadingPages: Derived<Form> = Observable(Form { [] })

  /// Sections of the main menu, above the usual items.
  package var menu: [[WindowCommand]] = []

  /// Commands that have only their keys.
  package var shortcuts: [WindowCommand] = []

  /// A button in the header bar, which has its icon where its title would not fit.
  package var headerCommand: (command: WindowCommand, icon: String)?

  /// It is shown while the store has nothing more pressing to say.
  package var notice: Derived<Notice?> = Observable(nil)

  /// What follows from a save. It stands under the pages, so that no row moves when it comes.
  package var bottomNotice: Derived<Notice?>?
  /// Whether there is a toggle that shows only what is set.
  package var filtersWhatIsSet: Bool = false
  /// Whether pages are to come, although the form has none yet.
  package var expectsPages: Bool = false
  /// What a search finds beyond the form.
  package var searchProvider: (any SearchProvider)?
  /// Opens another file at a line.
  package var visit: @MainActor (LineNote, _ from: PreferencesWindow) -> Void = { _, _ in }
  /// Asks in which format the file is to be read.
  package var chooseFormat: @MainActor (PreferencesWindow) -> Void = { _ in }
  /// The file's own spelling of recorded keys. Nil if it has none for them.
  package var spellKeys: @MainActor (KeyCombination) -> String? = { _ in nil }
  /// The same for keys whose names were typed.
  package var respellKeys: @MainActor (String) -> String = { $0 }
  package var body: Body = .rows
  package var lock: Lock?
  /// Offers the edits that earlier windows have not saved.
  package var drafts: DraftKeeper?

  /// What the footer says in place of the file's path.
  package var footer: Derived<String>?

  /// What it adds once something has been saved.
  package var savedNote: String?

  /// The size and the page to start with.
  package var size: (width: Int, height: Int)?
  package var page: String?

  var searchHint: String? { if case .overview(let hint) = body { hint } else { nil } }
  var isOverview: Bool { searchHint != nil }

  package init(title: String, about: About? = nil) {
    self.title = title
    self.about = about
  }
}
