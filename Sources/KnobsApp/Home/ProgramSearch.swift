import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// Lets the home window's search find programs by their names, and the settings of all programs and files.
@MainActor
final class ProgramSearch: SearchProvider {
  private static let resultLimit: Int = 60

  let revision: Observable<Int> = Observable(0)
  private let home: HomeWindow
  private let programs: ProgramsPage
  private let rows: RowCache = RowCache()
  private let timer: OneShotTimer = OneShotTimer()
  private let featured: FeaturedSearch
  private var search: SettingSearch?

  init(in home: HomeWindow, programs: ProgramsPage) {
    (self.home, self.programs, featured) = (home, programs, FeaturedSearch(in: home))
  }

  /// Spares the first keystroke the reading of the cache.
  func prepare() {
    timer.schedule(milliseconds: 100) { [weak self] in
      guard let self else { return }
      _ = current
      timer.take(featured.preparations)
    }
  }

  /// Files may have changed by the time that the user comes back.
  func forget() {
    search = nil
    prepare()
  }

  func leadingResults(for query: String) -> [Form.Group] {
    let typed = query.trimmed.lowercased()
    let named = home.programs.filter { profile in
      (profile.name.lowercased().split(separator: " ").map(String.init) + [profile.id, profile.name.lowercased()])
        .contains { $0.hasPrefix(typed) }
    }
    return named.isEmpty ? [] : [Form.Group(title: HomeStrings.programs, settings: named.map(programs.row(for:)))]
  }

  func results(for query: String) -> [Form.Group] {
    guard query.count > 1, query.firstRange(of: Form.changed) == nil else { return [] }
    let search = current
    search.startReading()
    rows.startOver()
    let common = featured.rows(for: query)
    let others = search.matches(query, limit: Self.resultLimit).filter {
      !featured.isAmong(common, key: $0.key, of: $0.program)
    }
    let found = common + others.map { match in rows.row(for: [match.source.path, match.key]) { link(to: match) } }
    let unread = search.unreadCount.value
    let progress = unread == 0 ? nil : SearchProgress(unreadCount: unread).text
    guard !found.isEmpty || progress != nil else { return [] }
    return [Form.Group(title: HomeStrings.settings, help: progress, settings: found)]
  }

  private var current: SettingSearch {
    if let search { return search }
    let new = SettingSearch()
    search = new
    new.unreadCount.subscribe(self) { provider, _, _ in provider.revision.value += 1 }
    return new
  }

  private func link(to match: SettingSearch.Match) -> any Setting {
    let control = Control.link { [home] in
      let profile = match.source.program.flatMap { Catalogue.shared[$0] }
      home.windows.open(match.source.path, program: profile, at: try? ConfigPath(parsing: match.key), from: home.window)
    }
    return ValuelessSetting(
      [match.sourceName, match.place, match.title].joined(separator: " › "),
      help: match.help?.lines.first.map { FoldedText($0).start }, icons: match.icons, control: control)
  }
}
