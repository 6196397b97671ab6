import KnobsDocument
import KnobsGLib

/// The line at the bottom of the window: which file or schema this is, how many problems it has, and whether it is saved.
final class Footer: Box {
  private let store: Store
  private var problemIndex: Int = -1

  /// Unless the window shows its file, it is there only while something is wrong.
  init(store: Store, options: WindowOptions, reveal: @escaping @MainActor (ConfigPath) -> Void) {
    let (text, showsFile) = (options.footer, options.details.contains(.file))
    self.store = store
    super.init(row: [], spacing: 12)
    setStyleClass("knobs-footer")
    let file = BoundLabel().ellipsized(at: .middle)
    if showsFile { file.bind(to: text ?? Observable(Folders.abbreviatingHome(store.backend.path))) }
    append(file.styled("dim-label"), expands: true)

    let problems = Button("") { [weak self] in self?.nextProblem().map(reveal) }
    problems.tooltip = WindowStrings.nextProblem
    store.state.problems.map(\.count).observe(on: problems) { button, count in
      button.isVisible = count > 0
      button.setTitle(WindowStrings.problems(count))
    }
    append(problems.styled("flat", "knobs-problem"))

    let status = BoundLabel().ellipsized(keeping: 5).styled("dim-label")
    let ofStore = combine(store.state, store.saveMode).map { [checker = store.saveCheck?.program] in
      SaveStatus($0.first, saving: $0.second, checker: checker)
    }
    let saveStatus = combine(ofStore, store.refusedTexts).map { $0.second.isEmpty ? $0.first : .notSaved }
    combine(saveStatus, store.state.saveCount).observe(on: status) { [note = options.savedNote] label, both in
      let status = both.first
      let addition = status.isSaved && both.second > 0 ? note : nil
      label.text = status.text + (addition.map { " · " + $0 } ?? "")
      label.tooltip = status.detail
    }
    append(status)
    guard !showsFile else { return }
    let isFailing = ofStore.map { [.notLoaded, .notSaved, .waiting].contains($0) }
    isFailing.bind(to: status, \.isVisible)
    combine(isFailing, store.state.problems).bind(to: self, \.isVisible) { $0.first || !$0.second.isEmpty }
  }

  private func nextProblem() -> ConfigPath? {
    let all = store.state.value.problems
    guard !all.isEmpty else { return nil }
    problemIndex = (problemIndex + 1) % all.count
    return all[problemIndex].path
  }
}
