import KnobsDescription
import KnobsDocument
import KnobsForm
import KnobsGLib
import KnobsPrograms
import KnobsText

/// Finds the rows of all Common pages, and the lists of key bindings and aliases, without opening a file.
@MainActor
final class FeaturedSearch {
  private static let resultLimit: Int = 6

  private unowned let home: HomeWindow
  private var unread: ArraySlice<ProgramSummary>
  private var pages: [Form.Page] = []
  /// By a row's identity, its program and the keys that it stands for.
  private var origins: [ObjectIdentifier: (program: String, keys: [String])] = [:]

  init(in home: HomeWindow) {
    self.home = home
    unread = home.programs.filter { $0.tables.contains("common") || $0.tables.contains("bindings") }[...]
  }

  /// Steps that each read one program's profile.
  var preparations: AnyIterator<Void> {
    AnyIterator { [weak self] in self?.unread.popFirst().flatMap { self?.add($0) } }
  }

  /// The best first.
  func rows(for query: String) -> [any Setting] {
    for _ in preparations {}
    return Array(Form { [pages] in pages }.search(query).flatMap(\.settings).prefix(Self.resultLimit))
  }

  /// Whether one of the `rows` leads to a key already.
  func isAmong(_ rows: [any Setting], key: String, of program: String?) -> Bool {
    rows.compactMap { origins[ObjectIdentifier($0)] }.contains { $0.program == program && $0.keys.contains(key) }
  }

  private func add(_ program: ProgramSummary) {
    guard let profile = program.profile, let descriptions = try? profile.descriptions else { return }
    var groups = descriptions.commonGroups.map { group in
      let rows = group.rows.filter { !$0.row.needsKey && $0.row.kind != .program }.map { title, row in
        let link = link(to: title, in: profile, help: row.help)
        origins[ObjectIdentifier(link)] = (profile.id, row.standsForWholeKey ? row.keys.map(\.description) : [])
        return link
      }
      return Form.Group(title: group.title, settings: rows)
    }
    if let rules = descriptions.bindings, case let strings = BindingStrings(areAliases: rules.keys == nil) {
      let link = link(to: strings.add, in: profile, help: strings.addHelp, keywords: strings.keywords)
      groups.append(Form.Group(title: strings.pageTitle, settings: [link]))
    }
    pages.append(Form.Page(title: profile.name, groups: groups))
  }

  private func link(to title: String, in profile: Profile, help: String, keywords: [String] = []) -> any Setting {
    let control = Control.link { [unowned home] in
      guard let file = profile.file else { return }
      home.windows.open(file.path, program: profile, titled: title, from: home.window)
    }
    return ValuelessSetting(
      "\(profile.name) › \(title)", help: help, icons: profile.iconNames, keywords: keywords, control: control)
  }
}
