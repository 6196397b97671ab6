import KnobsDocument
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The keys of an export by program, each with a check box.
@MainActor
struct EntryChooser {
  let tree: CheckTree
  private let groups: [[SettingsFile.Entry]]

  /// An entry that has an `obstacle` shows that, and cannot be chosen.
  init(of entries: [SettingsFile.Entry], obstacles: [String?]? = nil) {
    let pairs = Array(zip(entries, obstacles ?? entries.map { _ in nil }))
    let byProgram = Dictionary(grouping: pairs, by: \.0.program)
    let programs = entries.map(\.program).uniqued()
    groups = programs.map { (byProgram[$0] ?? []).map(\.0) }
    let lines = programs.map { id in
      let own = (byProgram[id] ?? []).map { entry, obstacle in
        let text = obstacle.map { "\(entry.key): \($0)" } ?? "\(entry.key) = \(entry.value.plainText.prefix(300))"
        return CheckTree.Line(text.escapingControls(), canBeChosen: obstacle == nil)
      }
      return (title: Catalogue.shared[id]?.name ?? id.escapingControls(), lines: own)
    }
    tree = CheckTree(lines, name: TransferStrings.settings)
  }

  var chosen: [SettingsFile.Entry] { zip(groups.joined(), tree.chosen.joined()).filter(\.1).map(\.0) }

  func add(to sheet: FormSheet, above preview: DiffView, titled title: String) {
    sheet.add(ScrolledWindow(tree, atLeast: 60).styled("knobs-text"), titled: TransferStrings.settings, expands: true)
    sheet.add(preview.styled("knobs-text"), titled: title, expands: true)
  }
}
