import Dispatch
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The first page of Knobs' own window, which leads to the installed programs and to other files.
@MainActor
final class FilesPage {
  private static let recentLimit: Int = 6

  /// A form with just this page.
  let form: Observable<Form> = Observable(Form { [] })

  private let windows: AppWindows
  private weak var window: PreferencesWindow?

  /// Nil until the search is over.
  private var found: [String]?

  private lazy var programs: [(path: String?, row: any Setting)] = Catalogue.shared.installed.map { profile in
    let path = profile.file?.path
    return (path, makeLink(to: profile, at: path))
  }
  /// The rows by group and path. They are kept so that their widgets stay when the page is made anew.
  private var links: [[String]: any Setting] = [:]

  private lazy var opener: any Setting = ValuelessSetting(
    AppStrings.openFile, help: AppStrings.openHelp,
    control: .button(AppStrings.open, status: nil) { [weak self] in
      if let self, let window { windows.chooseFile(over: window) }
    })

  init(windows: AppWindows) {
    self.windows = windows
    show([])
  }

  /// Looks for programs and files once the window is on screen, and follows the recent ones when the user comes back.
  func attach(to window: PreferencesWindow) {
    self.window = window
    window.onFocusIn { [self] in
      if found != nil { renew() }
    }
    window.afterFirstFrame { [self] in
      renew()
      // A home folder on the network can take seconds to answer.
      inBackground {
        var finder = ConfigFinder()
        let paths = finder.find(configFolder: Folders.config, home: Folders.home)
        DispatchQueue.main.async {
          self.found = paths
          self.renew()
        }
      }
    }
  }

  private func renew() {
    let listed = Set(programs.compactMap(\.path))
    let recent = RememberedFiles.recent().lazy.filter(fileExists).prefix(Self.recentLimit)
    show([
      Form.Group(title: AppStrings.programs, settings: programs.map(\.row) + loadErrors),
      group(AppStrings.recent, of: Array(recent)),
      group(AppStrings.found, of: found?.filter { !listed.contains($0) } ?? []),
    ])
  }

  private func show(_ groups: [Form.Group]) {
    let filled = [Form.Group(title: "", settings: [opener])] + groups.filter { !$0.settings.isEmpty }
    let page = Form.Page(title: AppStrings.files, icon: "folder-open-symbolic", groups: filled)
    form <~ Form { [page] }
  }

  private func group(_ title: String, of paths: [String]) -> Form.Group {
    let rows = paths.map { path in
      let link = links[[title, path]] ?? makeLink(to: path)
      links[[title, path]] = link
      return link
    }
    return Form.Group(title: title, settings: rows)
  }

  private lazy var loadErrors: [any Setting] = Catalogue.shared.loadErrors.map { id, error in
    let control = Control.link { [weak self] in self?.windows.open(error.file, from: self?.window) }
    return ValuelessSetting(
      AppStrings.badProfile(id), help: error.description, icons: ["dialog-warning"], control: control)
  }

  private func makeLink(to profile: Profile, at path: String?) -> any Setting {
    let control = Control.link { [weak self] in
      guard let self, let window else { return }
      guard let path else { return windows.chooseFile(over: window) }
      windows.open(path, program: profile, from: window)
    }
    let help = profile.backend?.title ?? path.map(Folders.abbreviatingHome) ?? AppStrings.chooseItsFile
    return ValuelessSetting(profile.name, help: help, icons: profile.iconNames, control: control)
  }

  private func makeLink(to path: String) -> any Setting {
    let prefix = Folders.config + "/"
    let title = path.hasPrefix(prefix) ? String(path.dropFirst(prefix.count)) : path.fileName
    let control = Control.link { [weak self] in self?.windows.open(path, from: self?.window) }
    return ValuelessSetting(title, help: Folders.abbreviatingHome(path.folder), control: control)
  }
}
