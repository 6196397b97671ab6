import KnobsDocument
import KnobsPreferences
import KnobsSession

/// Lets the first page's search find the settings of all installed programs, as rows that lead to them.
@MainActor
final class ProgramSearch: FurtherSearch {
  private static let resultLimit: Int = 60

  let revision: Observable<Int> = Observable(0)
  weak var window: PreferencesWindow?
  private let windows: Windows
  /// The rows of the last search by file and key. They are kept so that their widgets stay.
  private var links: [[String]: any Setting] = [:]

  /// It is made at the first search, and the manuals come in from other threads.
  private lazy var index: ProgramIndex = {
    let index = ProgramIndex(preferences: windows.preferences.cautious)
    for session in index.sessions {
      session.manual.startReading()
      session.manual.isRead.subscribe(self) { search, _, _ in search.revision.value += 1 }
    }
    return index
  }()

  init(windows: Windows) {
    self.windows = windows
  }

  func results(for query: String) -> [Form.Group] {
    guard query.count > 1, query.firstRange(of: Form.changed) == nil else { return [] }
    let matches = index.search(query).prefix(Self.resultLimit)
    let rows = matches.map { match in
      let id = [match.file.path, match.key.description]
      return (id, links[id] ?? link(to: match))
    }
    links = Dictionary(rows) { first, _ in first }
    return rows.isEmpty ? [] : [Form.Group(title: AppWords.programs, settings: rows.map(\.1))]
  }

  private func link(to match: ProgramIndex.Match) -> any Setting {
    let title = [match.profile?.name ?? match.file.name, match.found.place, match.found.setting.title]
    let control = Control.link { [weak self] in
      self?.windows.open(match.file.path, program: match.profile, at: match.key, from: self?.window)
    }
    return PlainSetting(
      title.joined(separator: " › "), help: match.found.setting.help?.lines.first?.shortened(to: 150),
      icons: match.profile?.iconNames ?? [], control: control)
  }
}
