import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The look of the desktop and its default applications: one row for each, which writes to all programs that have it.
@MainActor
final class DesktopPage {
  private unowned let home: HomeWindow
  private var rows: [DesktopAspect: DesktopRow] = [:]
  /// Whether the rows show what the files have.
  private var isCurrent: Bool = false
  private let timer: OneShotTimer = OneShotTimer()

  init(in home: HomeWindow) {
    self.home = home
  }

  var page: Form.Page {
    Form.Page(title: DesktopStrings.desktop, id: "desktop", icon: "preferences-desktop-appearance-symbolic") {
      [weak self] in self?.groups ?? []
    }
  }

  func forget() {
    isCurrent = false
  }

  private var groups: [Form.Group] {
    if !isCurrent { read() }
    let parts: [(String, [DesktopAspect])] = [
      (DesktopStrings.appearance, [.style, .theme, .icons]), (DesktopStrings.text, [.font, .textSize]),
      (DesktopStrings.mouse, [.cursor, .cursorSize]),
      (DesktopStrings.defaultApps, DesktopAspect.allCases.filter(\.isApplication)),
    ]
    let all = parts.map { title, aspects in Form.Group(title: title, settings: aspects.compactMap { rows[$0]?.setting })
    }
    return all.filter { !$0.settings.isEmpty }
  }

  private func read() {
    isCurrent = true
    let desktop = home.desktop(in: home.makeWorkspace())
    let isFirst = rows.isEmpty
    let applications = isFirst ? InstalledApplication.all : []
    for aspect in DesktopAspect.allCases where !desktop.programs(having: aspect).isEmpty {
      let type = desktop.types(of: aspect).first ?? ""
      if isFirst {
        rows[aspect] = DesktopRow(for: aspect, offering: applications.filter { $0.mimeTypes.contains(type) }) {
          [weak self] choice in
          // The control is still at work on its signal.
          self?.timer.schedule(milliseconds: 0) { self?.choose(choice, for: aspect) }
        }
      }
      var reading = desktop.reading(of: aspect)
      if aspect.isApplication, reading.choice == nil, rows[aspect] != nil {
        reading.choice = DesktopIntegration.defaultApplication(for: type)
      }
      rows[aspect]?.show(reading)
    }
  }

  private func choose(
    _ choice: String, for aspect: DesktopAspect, sparing spared: [String] = [], isChecked: Bool = true
  ) {
    let desktop = home.desktop(in: home.makeWorkspace(isChecked: isChecked))
    let plan = desktop.uncheckedPlan(choosing: choice, for: aspect, sparing: spared)
    desktop.workspace.save(plan) { [weak self] error in
      guard let self else { return }
      guard let error else {
        desktop.reload(after: plan)
        let names = desktop.programs(changedBy: plan).map(\.name)
        return names.isEmpty ? home.catchUp() : home.didChange(saying: DesktopStrings.saved(for: names))
      }
      home.catchUp()
      var answers: [WindowCommand] = []
      if desktop.programs(having: aspect).count > spared.count + 1, !spared.contains(error.file) {
        answers.append(
          WindowCommand(DesktopStrings.changeOthers) { [weak self] _ in
            self?.choose(choice, for: aspect, sparing: spared + [error.file])
          })
      }
      if error.doubt != nil {
        answers.append(
          WindowCommand(AppStrings.saveAnyway) { [weak self] _ in
            self?.choose(choice, for: aspect, sparing: spared, isChecked: false)
          })
      }
      home.window?.tell(AppStrings.nothingChanged, detail: "\(error).", answers: answers)
    }
  }
}
