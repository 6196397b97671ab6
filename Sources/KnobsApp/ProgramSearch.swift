import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsSession

/// Lets the first page's search find the settings of all installed programs, as rows that lead to them.
@MainActor
final class ProgramSearch: SearchProvider {
  private static let resultLimit: Int = 60

  let revision: Observable<Int> = Observable(0)
  weak var window: PreferencesWindow?
  private let windows: AppWindows
  /// The rows of the last search by file and key. They are kept so that their widgets stay.
  private var links: [[String]: any Setting] = [:]

  /// The programs whose settings are ready to be searched, and those that are still to come.
  private var index: ProgramSearchIndex = ProgramSearchIndex(sessions: [])
  private var preparations: [(session: FileSession, timer: OneShotTimer)]?

  init(windows: AppWindows) {
    self.windows = windows
  }

  func results(for query: String) -> [Form.Group] {
    guard query.count > 1, query.firstRange(of: Form.changed) == nil else { return [] }
    if preparations == nil { prepare() }
    let matches = index.search(query).prefix(Self.resultLimit)
    let rows = matches.map { match in
      let id = [match.file.path, match.key.description]
      return (id, links[id] ?? link(to: match))
    }
    links = Dictionary(rows) { first, _ in first }
    return rows.isEmpty ? [] : [Form.Group(title: AppStrings.programs, settings: rows.map(\.1))]
  }

  /// The manuals come in from other threads, and their settings are then read between keystrokes.
  private func prepare() {
    preparations = Workspace(preferences: windows.preferences.cautious).openAllPrograms().compactMap(\.session).map {
      ($0, OneShotTimer())
    }
    for (session, timer) in preparations ?? [] {
      session.manual.startReading()
      session.manual.isRead.observe(on: self) { [weak session] search, isRead in
        guard isRead else { return }
        timer.schedule(milliseconds: 0) { [weak search] in
          if let session { timer.take(session.store.form.searchPreparations) { search?.add(session) } }
        }
      }
    }
  }

  private func add(_ session: FileSession) {
    index.sessions.append(session)
    index.sessions.sort { $0.profile?.id ?? "" < $1.profile?.id ?? "" }
    revision.value += 1
  }

  private func link(to match: ProgramSearchIndex.Match) -> any Setting {
    let title = [match.profile?.name ?? match.file.name, match.found.place, match.found.setting.title]
    let control = Control.link { [weak self] in
      self?.windows.open(match.file.path, program: match.profile, at: match.key, from: self?.window)
    }
    return ValuelessSetting(
      title.joined(separator: " › "), help: match.found.setting.help?.lines.first?.shortened(to: 150),
      icons: match.profile?.iconNames ?? [], control: control)
  }
}
