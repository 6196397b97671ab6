import Dispatch
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The first page of the home window, which leads to the installed programs and to other files.
@MainActor
final class ProgramsPage {
  private static let recentLimit: Int = 6

  private unowned let home: HomeWindow
  private let rows: RowCache = RowCache()

  /// Nil until the search is over.
  private var found: [String]?
  /// The titles of the groups that the user has unfolded.
  private var unfolded: Set<String> = []

  init(in home: HomeWindow) {
    self.home = home
  }

  var page: Form.Page {
    let page = Form.Page(title: HomeStrings.programs, id: "programs", icon: "view-app-grid-symbolic") { [weak self] in
      self?.groups ?? []
    }
    page.isSearched = false
    return page
  }

  /// A home folder on the network can take seconds to answer.
  func findFiles() {
    inBackground { [weak self] in
      var finder = ConfigFinder()
      let paths = finder.find(configFolder: Folders.config, home: Folders.home)
      DispatchQueue.main.async { [weak self] in
        self?.found = paths
        self?.home.renew()
      }
    }
  }

  func row(for program: ProgramSummary) -> any Setting {
    rows.row(for: [program.id, program.path ?? "", "\(program.isConfigured)"]) {
      let control = Control.link { [unowned self] in
        guard let window = home.window else { return }
        guard let profile = program.profile, let file = profile.file else {
          return home.windows.chooseFile(over: window)
        }
        home.windows.open(file.path, program: profile, from: window)
      }
      let row = ValuelessSetting(
        program.name, help: Self.status(of: program), icons: program.iconNames, control: control)
      row.style.isMarked = program.isConfigured
      if program.isSystems { row.style.badge = ("changes-prevent-symbolic", HomeStrings.needsAdministrator) }
      return row
    }
  }

  private var groups: [Form.Group] {
    rows.startOver()
    let users = home.programs.filter { !$0.isSystems }
    let unused = users.filter { !$0.isConfigured }
    let shown = users.filter(\.isConfigured) + unused.filter { $0.tables.contains("common") }
    let others = unused.filter { !$0.tables.contains("common") }
    let systems = home.programs.filter(\.isSystems).map(row)
    let groups = [
      group(HomeStrings.yourPrograms, shown.map(row) + loadErrors, folding: others.lazy.map(row)),
      Form.Group(title: HomeStrings.system, help: HomeStrings.systemHelp, settings: systems),
      filesGroup(besides: Set(home.programs.compactMap(\.path))),
    ]
    return groups.filter { !$0.settings.isEmpty }
  }

  private func filesGroup(besides listed: Set<String>) -> Form.Group {
    let real = found == nil ? [] : Set(listed.filter(fileExists).map { ConfigFile($0).realPath })
    let recent = found == nil ? [] : RememberedFiles.recent().filter { !real.contains($0) && fileExists(at: $0) }
    let shown = recent.prefix(Self.recentLimit)
    let others = (found ?? []).filter { !listed.contains($0) && !shown.contains($0) }
    let opener = rows.row(for: AppStrings.openFile) {
      let button = Control.button(AppStrings.open, status: nil) { [unowned self] in
        home.window.map(home.windows.chooseFile)
      }
      return ValuelessSetting(AppStrings.openFile, help: AppStrings.openHelp, control: button)
    }
    let title = shown.isEmpty ? HomeStrings.files : HomeStrings.recentFiles
    return group(
      title, shown.map(row(forFile:)) + [opener], folding: others.lazy.map(row(forFile:)), as: HomeStrings.foundFiles)
  }

  private func group(
    _ title: String, _ shown: [any Setting], folding rest: some Collection<any Setting>,
    as wording: (Int) -> String = HomeStrings.morePrograms
  ) -> Form.Group {
    guard rest.count > 1, !unfolded.contains(title) else { return Form.Group(title: title, settings: shown + rest) }
    let text = wording(rest.count)
    let more = rows.row(for: text) {
      let link = Control.link { [unowned self] in
        unfolded.insert(title)
        home.renew()
      }
      return ValuelessSetting(text, control: link)
    }
    return Form.Group(title: title, settings: shown + [more])
  }

  private lazy var loadErrors: [any Setting] = Catalogue.shared.loadErrors.map { id, error in
    let control = Control.link { [unowned self] in home.windows.open(error.file, from: home.window) }
    return ValuelessSetting(
      AppStrings.badProfile(id), help: error.description, icons: ["dialog-warning"], control: control)
  }

  private static func status(of program: ProgramSummary) -> String {
    guard let path = program.path else { return AppStrings.chooseItsFile }
    guard !program.isSystems else { return path }
    guard program.isConfigured else { return HomeStrings.notConfigured }
    return program.isInFile ? HomeStrings.configured(in: Folders.abbreviatingHome(path)) : HomeStrings.configured
  }

  private func row(forFile path: String) -> any Setting {
    rows.row(for: path) {
      let prefix = Folders.config + "/"
      let title = path.hasPrefix(prefix) ? String(path.dropFirst(prefix.count)) : path.fileName
      let control = Control.link { [unowned self] in home.windows.open(path, from: home.window) }
      return ValuelessSetting(title, help: Folders.abbreviatingHome(path.folder), control: control)
    }
  }
}
