/// The line at the bottom of the window: which file this is, and whether it is saved.
final class Footer: Box {
  init(store: Store) {
    super.init(row: [], spacing: 12)
    setStyleClass("knobs-footer")
    let file = BoundLabel(Desktop.abbreviatingHome(store.sync.file.path)).ellipsized(PANGO_ELLIPSIZE_MIDDLE)
    append(file.styled("dim-label"), expands: true)
    let status = BoundLabel().styled("dim-label")
    status.bind(to: store.state) { state in
      guard state.hasUnsavedChanges || !state.conflicts.isEmpty else {
        return state.failure == nil ? "Saved" : "Not loaded"
      }
      return state.failure == nil && state.conflicts.isEmpty ? "Saving…" : "Not saved"
    }
    append(status)
  }
}
