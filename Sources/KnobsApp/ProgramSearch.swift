import KnobsDocument
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// Lets the first page's search find the settings of all programs and files, as rows that lead to them.
@MainActor
final class ProgramSearch: SearchProvider {
  private static let resultLimit: Int = 60

  let revision: Observable<Int> = Observable(0)
  private weak var window: PreferencesWindow?
  private let windows: AppWindows
  /// Nil until the first query.
  private var search: SettingSearch?
  /// The rows of the last search by file and key. They are kept so that their widgets stay.
  private var links: [[String]: any Setting] = [:]

  init(windows: AppWindows) {
    self.windows = windows
  }

  /// Files may have changed by the time that the user comes back.
  func attach(to window: PreferencesWindow) {
    self.window = window
    window.onFocusIn { [weak self] in
      if self?.search?.unreadCount.value == 0 { self?.search = nil }
    }
  }

  func results(for query: String) -> [Form.Group] {
    guard query.count > 1, query.firstRange(of: Form.changed) == nil else { return [] }
    let search = search ?? start()
    let rows = search.matches(query, limit: Self.resultLimit).map { match in
      let id = [match.source.path, match.key]
      return (id, links[id] ?? link(to: match))
    }
    links = Dictionary(rows) { first, _ in first }
    let unread = search.unreadCount.value
    let progress = unread == 0 ? nil : SearchProgress(unreadCount: unread).text
    guard !rows.isEmpty || progress != nil else { return [] }
    return [Form.Group(title: AppStrings.programs, help: progress, settings: rows.map(\.1))]
  }

  private func start() -> SettingSearch {
    let search = SettingSearch()
    self.search = search
    search.unreadCount.subscribe(self) { provider, _, _ in provider.revision.value += 1 }
    search.startReading()
    return search
  }

  private func link(to match: SettingSearch.Match) -> any Setting {
    let control = Control.link { [weak self] in
      let profile = match.source.program.flatMap { Catalogue.shared[$0] }
      self?.windows.open(
        match.source.path, program: profile, at: try? ConfigPath(parsing: match.key), from: self?.window)
    }
    return ValuelessSetting(
      [match.sourceName, match.place, match.title].joined(separator: " › "),
      help: match.help?.lines.first?.shortened(to: 150), icons: match.icons, control: control)
  }
}
