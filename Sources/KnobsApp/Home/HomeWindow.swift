import Dispatch
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The window that Knobs starts with: a search, all programs, the desktop, the changes, and settings that travel.
@MainActor
final class HomeWindow {
  let windows: AppWindows
  private(set) var programs: [ProgramSummary]
  private(set) weak var window: PreferencesWindow?

  private let form: Observable<Form> = Observable(Form { [] })
  private let notice: Observable<Notice?> = Observable(nil)
  private var takeBack: (@MainActor () -> Void)?

  private lazy var desktopProfiles: [Profile] = programs.filter { $0.tables.contains("desktop") }.compactMap(\.profile)
  private lazy var programsPage: ProgramsPage = ProgramsPage(in: self)
  private lazy var desktopPage: DesktopPage = DesktopPage(in: self)
  private lazy var changesPage: ChangesPage = ChangesPage(in: self)
  private lazy var transferPage: TransferPage = TransferPage(in: self)

  init(of programs: [ProgramSummary], windows: AppWindows) {
    (self.programs, self.windows) = (programs, windows)
  }

  /// The window holds this for as long as it is open.
  func make(_ common: WindowOptions) -> PreferencesWindow {
    let search = ProgramSearch(in: self, programs: programsPage)
    var options = common
    options.body = .overview(searchHint: HomeStrings.searchHint)
    (options.leadingPages, options.searchProvider, options.bottomNotice) = (form, search, notice)
    options.headerCommand = (windows.preferencesCommand, "emblem-system-symbolic")
    options.menu = [options.menu[0] + transferPage.commands]
    options.shortcuts = [
      windows.preferencesCommand,
      WindowCommand(HomeStrings.changes, keys: ["<Control>h"]) { $0.showPage(id: ChangesPage.id) },
      WindowCommand(HomeStrings.undo, keys: ["<Control>z"]) { [weak self] _ in self?.takeBack?() },
    ]
    renew()
    let window = PreferencesWindow(overview: options)
    self.window = window
    window.afterFirstFrame { [self] in
      programsPage.findFiles()
      search.prepare()
      var isBack = false
      window.onFocusLoss { isBack = true }
      window.onFocusIn { [self] in
        guard isBack else { return }
        search.forget()
        findPrograms()
        catchUp()
      }
    }
    window.selectedPage.subscribe(self) { home, _, _ in
      home.say(nil)
      home.changesPage.endVisit()
      home.catchUp()
    }
    return window
  }

  /// Sources that follow no change, for one reading or one plan.
  func makeWorkspace(isChecked: Bool = true) -> Workspace {
    Workspace(preferences: windows.preferences.config, isChecked: isChecked)
  }

  func desktop(in workspace: Workspace) -> DesktopSettings { DesktopSettings(of: desktopProfiles, in: workspace) }

  /// Shows the pages anew, each of which is worked out when it is looked at.
  func renew() {
    let pages = [programsPage.page, desktopPage.page, changesPage.page, transferPage.page]
    form <~ Form { pages }
  }

  /// The same after a change to any file.
  func catchUp() {
    desktopPage.forget()
    renew()
  }

  /// Tells of a change that has just been made, and offers to take it back.
  func didChange(saying text: String) {
    catchUp()
    findPrograms()
    let entry = Timeline(limit: 1).entries.first
    say(text) { [weak self] in entry.map { self?.changesPage.takeBack($0) } }
  }

  func say(_ text: String?, undo: (@MainActor () -> Void)? = nil) {
    takeBack = undo
    let dismiss = WindowCommand(AppStrings.dismiss) { [weak self] _ in self?.say(nil) }
    let offer = undo.map { _ in WindowCommand(HomeStrings.undo) { [weak self] _ in self?.takeBack?() } }
    notice <~ text.map { Notice($0, answers: [dismiss] + [offer].compactMap { $0 }) }
  }

  /// Some may have been installed meanwhile, or have got a file.
  private func findPrograms() {
    inBackground { [weak self] in
      let all = Catalogue.shared.summaries
      DispatchQueue.main.async { [weak self] in
        self?.programs = all
        self?.renew()
      }
    }
  }
}
