import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsSession

/// The changes to all programs by day, the latest first, each with a button that takes it back.
@MainActor
final class ChangesPage {
  private static let batchSize: Int = 50
  /// A row names at most so many keys.
  private static let keyLimit: Int = 3

  private unowned let home: HomeWindow
  private let rows: RowCache = RowCache()
  private var limit: Int = batchSize

  init(in home: HomeWindow) {
    self.home = home
  }

  var page: Form.Page {
    let page = Form.Page(title: HomeStrings.changes, id: "changes", icon: "document-open-recent-symbolic") {
      [weak self] in
      self?.groups ?? []
    }
    page.isSearched = false
    return page
  }

  func takeBack(_ entry: Timeline.Entry) {
    let sources = HistorySources(in: home.makeWorkspace())
    let plan = sources.uncheckedPlan(takingBack: entry)
    sources.workspace.save(plan) { [weak self] error in
      guard let self else { return }
      if let error { return home.window?.tell(HomeStrings.cannotTakeBack, detail: "\(error).") ?? () }
      DesktopSettings(of: home.programs, in: sources.workspace).reload(after: plan)
      home.catchUp()
      home.say(HomeStrings.takenBack(in: entry.parts.map { sources.name(of: $0.source) }))
    }
  }

  private var groups: [Form.Group] {
    rows.startOver()
    // One more tells whether there are any others.
    let all = Timeline(limit: limit + 1).entries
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
    rows.row(for: entry.parts.map { "\($0.source) \($0.version) \(entry.latest.time)" }) {
      let title = entry.parts.map { sources.name(of: $0.source) }.briefList
      let lines = Self.summary(of: entry, from: sources)
      let row = ValuelessSetting(title, control: .link { [unowned self] in showDiff(of: entry, titled: title) })
      let time = WallClock.localText(of: entry.latest.time, as: "%R")
      let when = entry.latest.author == nil ? "\(time) · \(entry.latest.authorText)" : time
      row.style.summary = (lines + [when]).joined(separator: "\n")
      let name = HomeStrings.takeBack(title + ", " + (lines.first ?? time))
      row.style.commands = [RowCommand(HomeStrings.takeBack, name: name) { [unowned self] in takeBack(entry) }]
      return row
    }
  }

  private static func summary(of entry: Timeline.Entry, from sources: HistorySources) -> [String] {
    let differences = entry.parts.flatMap(sources.differences).uniqued { $0.aspect?.rawValue ?? $0.name }
    guard !differences.isEmpty else { return [entry.latest.summary] }
    let lines = differences.prefix(keyLimit).map { difference in
      let values = [difference.old, difference.new].map { value in
        value.map { DesktopStrings.label(of: $0.plainText, for: difference.aspect).shortened(to: 50) }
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
      Button(HomeStrings.takeBack) { [weak self, weak sheet] in
        sheet?.destroy()
        self?.takeBack(entry)
      })
    sheet.styled("knobs-window").present()
  }
}
