import KnobsText

/// What the footer says about saving.
enum SaveStatus {
  case saved, notLoaded, notSaved, unsaved, editing, saving, waiting

  @MainActor
  init(_ state: StoreState, saving: Store.Saving) {
    let hasFailed = state.failure != nil
    if !state.conflicts.isEmpty {
      self = .notSaved
    } else if !state.hasUnsavedChanges {
      self = hasFailed ? .notLoaded : .saved
    } else if state.wait != nil {
      self = .waiting
    } else if hasFailed {
      self = .notSaved
    } else if saving == .manually {
      self = .unsaved
    } else {
      self = saving == .afterEdit && state.isMidEdit ? .editing : .saving
    }
  }

  var text: String {
    switch self {
    case .saved: tr("Saved")
    case .notLoaded: tr("Not loaded")
    case .notSaved: tr("Not saved")
    case .unsaved: tr("Unsaved changes")
    case .editing: tr("Editing…")
    case .saving: tr("Saving…")
    case .waiting: tr("Waiting…")
    }
  }
}
