import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsSession

/// Lets the user choose from a file of settings, and shows every line that this would write before any is written.
@MainActor
final class ImportSheet {
  private let settings: SettingsImport
  private let sheet: FormSheet
  private let chooser: EntryChooser
  private let preview: DiffView = DiffView(name: TransferStrings.lines)
  private let completion: @MainActor (Plan) -> Void

  /// What the preview shows, once its programs have accepted that.
  private var plan: Plan?
  /// Tells the answer to the latest choice from those to earlier ones.
  private var choiceCount: Int = 0

  init(
    _ settings: SettingsImport, entries: [SettingsFile.Entry], over window: Window,
    then completion: @escaping @MainActor (Plan) -> Void
  ) {
    (self.settings, self.completion) = (settings, completion)
    sheet = FormSheet(title: TransferStrings.importTitle, accept: TransferStrings.apply, over: window, width: nil)
    let outlooks = settings.outlooks
    chooser = EntryChooser(of: entries, obstacles: outlooks.map(TransferStrings.obstacle))
    sheet.add(text: TransferStrings.caution)
    chooser.add(to: sheet, above: preview, titled: TransferStrings.lines)
    let refused = outlooks.count { if case .isRefused = $0 { true } else { false } }
    sheet.note <~ refused == 0 ? nil : TransferStrings.cannotBeApplied(refused)
  }

  /// The sheet holds this for as long as it is open.
  func present() {
    sheet.onAccept = { [self] in apply() }
    chooser.tree.onChange = { [weak self] in self?.showPlan() }
    showPlan()
    sheet.present()
  }

  private func showPlan() {
    let unchecked = settings.uncheckedPlan(for: chooser.chosen)
    preview.clear()
    if unchecked.diffs.isEmpty { preview.append(line: TransferStrings.nothingWouldChange) }
    for diff in unchecked.diffs {
      preview.append(whole: settings.changes(of: diff), titled: Folders.abbreviatingHome(diff.sourceName))
    }
    for diff in unchecked.diffs {
      guard let start = settings.startingText(of: diff) else { continue }
      preview.append(whole: start, titled: TransferStrings.startsWith(Folders.abbreviatingHome(diff.sourceName)))
    }
    choiceCount += 1
    take(nil)
    PlanChecker.check(unchecked) { [weak self, choiceCount] checked in
      if self?.choiceCount == choiceCount { self?.take(checked) }
    }
  }

  private func take(_ checked: Plan?) {
    plan = checked
    sheet.problem <~ checked?.refusals.first.map { TransferStrings.refused($0.description) }
    sheet.canAccept <~ checked.map { $0.refusals.isEmpty && !$0.diffs.isEmpty } ?? false
  }

  private func apply() {
    guard let plan else { return }
    do {
      try settings.workspace.commit(plan)
      sheet.close()
      completion(plan)
    } catch {
      showPlan()
      choiceCount += 1
      sheet.problem <~ "\(AppStrings.nothingChanged). \(error)."
    }
  }
}
