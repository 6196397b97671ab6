import KnobsDocument

/// The line at the bottom of the window: which file or schema this is, how many problems it has, and whether it is saved.
final class Footer: Box {
  private var problemIndex: Int = -1

  init(store: Store, text: Derived<String>?, reveal: @escaping @MainActor (ConfigPath) -> Void) {
    super.init(row: [], spacing: 12)
    setStyleClass("knobs-footer")
    let file = BoundLabel().ellipsized(PANGO_ELLIPSIZE_MIDDLE)
    file.bind(to: text ?? Observable(Desktop.abbreviatingHome(store.sync.file.path)))
    append(file.styled("dim-label"), expands: true)

    let problems = Button("") { [weak self] in
      let all = store.state.value.problems
      guard let self, !all.isEmpty else { return }
      problemIndex = (problemIndex + 1) % all.count
      reveal(all[problemIndex].path)
    }
    problems.tooltip = "Go to the next problem"
    store.state.problems.map(\.count).observe(on: problems) { button, count in
      button.isVisible = count > 0
      if !button.isDestroyed { gtk_button_set_label(button.cast(), count == 1 ? "1 problem" : "\(count) problems") }
    }
    append(problems.styled("flat", "knobs-problem"))

    let status = BoundLabel().styled("dim-label")
    status.bind(to: combine(store.state, store.saving)) { pair in
      let state = pair.first
      guard state.hasUnsavedChanges || !state.conflicts.isEmpty else {
        return state.failure == nil ? "Saved" : "Not loaded"
      }
      guard state.failure == nil, state.conflicts.isEmpty else { return "Not saved" }
      return pair.second == .manually
        ? "Unsaved changes" : pair.second == .afterEdit && state.isMidEdit ? "Editing…" : "Saving…"
    }
    append(status)
  }
}
