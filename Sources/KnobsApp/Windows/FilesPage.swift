import Dispatch
import Glibc
import KnobsPreferences

/// The first page of Knobs' own window, which leads to other programs' files.
@MainActor
final class FilesPage {
  private static let title: String = "Files"
  private static let recentLimit: Int = 6

  private let store: Store
  private let windows: Windows
  private weak var window: PreferencesWindow?
  private var hasSearched: Bool = false
  private var found: [String] = []
  private var links: [String: Setting] = [:]

  private lazy var opener: Setting = Setting(
    title: "Open a Config File", description: "TOML, JSON, YAML or INI. You can also drop a file on this window",
    control: .button("Open…", status: nil) { [weak self] in
      if let self, let window { windows.chooseFile(over: window) }
    })

  init(store: Store, windows: Windows) {
    self.store = store
    self.windows = windows
    publish()
  }

  /// Looks for files once the window is on screen, and follows the recent ones each time that the user comes back to it.
  func attach(to window: PreferencesWindow) {
    self.window = window
    window.on("focus-in-event") { [self] in
      if hasSearched { publish() }
    }
    window.afterFirstFrame { [self] in
      let (folder, home) = (Desktop.configFolder, Desktop.homeFolder)
      // A home folder on the network can take seconds to answer.
      inBackground {
        let paths = ConfigFinder.find(configFolder: folder, home: home)
        DispatchQueue.main.async {
          (self.found, self.hasSearched) = (paths, true)
          self.publish()
        }
      }
    }
  }

  private func publish() {
    let recent = Array(RememberedFiles.recent().lazy.filter { access($0, F_OK) == 0 }.prefix(Self.recentLimit))
    let groups = [
      ("", [opener]), ("Recent", recent.map { link(to: $0, in: "recent") }),
      ("Found in Your Home Folder", found.map { link(to: $0, in: "found") }),
    ]
    let page = Form.Page(title: Self.title, icon: "folder-open-symbolic") {
      groups.filter { !$0.1.isEmpty }.map { Form.Group(title: $0.0, settings: $0.1) }
    }
    let pages = [page] + store.form.pages.filter { $0.id != page.id }
    store.forms <~ Form(pages: pages)
  }

  private func link(to path: String, in group: String) -> Setting {
    let inConfig =
      path.hasPrefix(Desktop.configFolder + "/") ? String(path.dropFirst(Desktop.configFolder.count + 1)) : nil
    let link =
      links[group + path]
      ?? Setting(
        title: inConfig ?? path.fileName, description: Desktop.abbreviatingHome(path.folder),
        control: .link { [weak self] in self?.windows.open(path, from: self?.window) })
    links[group + path] = link
    return link
  }
}
