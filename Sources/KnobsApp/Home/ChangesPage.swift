import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsSession

/// The changes to all programs by day, the latest first, each with a button that takes it back.
@MainActor
final class ChangesPage {
  static let id: String = "changes"
  private static let batchSize: Int = 50
  /// A row names at most so many keys.
  private static let keyLimit: Int = 3

  private unowned let home: HomeWindow
  private let rows: RowCache = RowCache()
  private var limit: Int = batchSize
  /// For a change, those that have taken it back and made it again during this visit. They get no rows of their own until
  /// the next, so that no other button slides under the pointer.
  private var reversals: [[Timeline.Part]: [Timeline.Entry]] = [:]

  init(in home: HomeWindow) {
    self.home = home
  }

  var page: Form.Page {
    let page = Form.Page(title: HomeStrings.changes, id: Self.id, icon: "document-open-recent-symbolic") {
      [weak self] in
      self?.groups ?? []
    }
    page.isSearched = false
    return page
  }

  func endVisit() {
    reversals = [:]
  }

  /// Or makes it again, if it has been taken back.
  func takeBack(_ entry: Timeline.Entry) {
    let sources = HistorySources(in: home.makeWorkspace())
    let plan = sources.uncheckedPlan(takingBack: reversals[entry.parts]?.last ?? entry)
    sources.workspace.save(plan) { [weak self] error in
      guard let self else { return }
      if let error { return home.window?.tell(HomeStrings.cannotTakeBack, detail: "\(error).") ?? () }
      reversals[entry.parts, default: []] += Timeline(limit: 1).entries.prefix(1)
      home.desktop(in: sources.workspace).reload(after: plan)
      home.catchUp()
      let names = entry.parts.map { sources.name(of: $0.source) }
      let text = isTakenBack(entry) ? HomeStrings.takenBack(in: names) : HomeStrings.madeAgain(in: names)
      home.say(text) { [weak self] in self?.takeBack(entry) }
    }
  }

  private func isTakenBack(_ entry: Timeline.Entry) -> Bool { reversals[entry.parts, default: []].count % 2 == 1 }

  private var groups: [Form.Group] {
    rows.startOver()
    // One more tells whether there are any others.
    let hidden = Set(reversals.values.joined().map(\.parts))
    let all = Timeline(limit: limit + hidden.count + 1).entries.filter { !hidden.contains($0.parts) }
    guard !all.isEmpty else {
      let none = rows.row(for: HomeStrings.noChanges) { ValuelessSetting(showing: HomeStrings.noChanges) }
      return [Form.Group(title: "", settings: [none])]
    }
    let sources = HistorySources(in: home.makeWorkspace())
    let shown = all.prefix(limit).filter { !sources.isOnlyState($0) }
    let byDay = Dictionary(grouping: shown) { HomeStrings.day(of: $0.latest.time) }
    let days = shown.map { HomeStrings.day(of: $0.latest.time) }.uniqued().map { day in
      Form.Group(title: day, settings: (byDay[day] ?? []).map { row(for: $0, from: sources) })
    }
    return days + (all.count > limit ? [Form.Group(title: "", settings: [moreRow])] : [])
  }

  private var moreRow: any Setting {
    rows.row(for: limit) {
      let link = Control.link { [unowned self] in
        limit += Self.batchSize
        home.renew()
      }
      return ValuelessSetting(HomeStrings.earlierChanges, control: link)
    }
  }

  private func row(for entry: Timeline.Entry, from sources: HistorySources) -> any Setting {
    let isTakenBack = isTakenBack(entry)
    return rows.row(for: [AnyHashable(entry.parts), entry.latest.time, isTakenBack]) {
      let differences = entry.parts.flatMap(sources.differences)
      let isDesktops = !differences.isEmpty && differences.allSatisfy { $0.aspect != nil }
      let title = isDesktops ? DesktopStrings.desktop : entry.parts.map { sources.name(of: $0.source) }.briefList
      let lines = differences.isEmpty ? [entry.latest.summary] : Self.lines(of: differences)
      let row = ValuelessSetting(title, control: .link { [unowned self] in showDiff(of: entry, titled: title) })
      let facts = [
        WallClock.localText(of: entry.latest.time, as: "%R"),
        entry.latest.author == nil ? entry.latest.authorText : nil,
        isTakenBack ? HomeStrings.wasTakenBack : nil,
      ]
      row.style.summary = (lines + [facts.compactMap { $0 }.joined(separator: " · ")]).joined(separator: "\n")
      let change = title + ", " + lines[0]
      let name = isTakenBack ? HomeStrings.makeAgain(change) : HomeStrings.takeBack(change)
      row.style.commands = [RowCommand(buttonTitle(for: entry), name: name) { [unowned self] in takeBack(entry) }]
      return row
    }
  }

  private func buttonTitle(for entry: Timeline.Entry) -> String {
    isTakenBack(entry) ? HomeStrings.makeAgain : HomeStrings.takeBack
  }

  /// Of the places that have one aspect of the desktop, the first speaks for all.
  private static func lines(of all: [ChangeSummary.Difference]) -> [String] {
    let differences = all.filter { $0.aspect != nil }.uniqued(by: \.aspect) + all.filter { $0.aspect == nil }
    let lines = differences.prefix(keyLimit).map { difference in
      let values = [difference.old, difference.new].map { value in
        value.map { DesktopStrings.label(of: $0, for: difference.aspect).shortened(to: 50) }
      }
      let name = difference.aspect.map { DesktopStrings.wording(of: $0).title } ?? difference.name.shortened(to: 70)
      return HomeStrings.change(of: name, from: values[0], to: values[1]).escapingControls()
    }
    return lines + (differences.count > keyLimit ? [HomeStrings.moreKeys(differences.count - keyLimit)] : [])
  }

  private func showDiff(of entry: Timeline.Entry, titled title: String) {
    guard let window = home.window else { return }
    let (sources, view) = (HistorySources(in: home.makeWorkspace()), DiffView(name: HomeStrings.changes))
    for part in entry.parts {
      do {
        view.append(
          diff: try sources.diff(of: part),
          titled: Folders.abbreviatingHome(try sources.source(part.source).store.backend.name))
      } catch {
        view.append(line: error.description)
      }
    }
    let sheet = Sheet(title: title, content: view, over: window)
    sheet.addButton(
      Button(buttonTitle(for: entry)) { [weak self, weak sheet] in
        sheet?.destroy()
        self?.takeBack(entry)
      })
    sheet.styled("knobs-window").present()
  }
}
