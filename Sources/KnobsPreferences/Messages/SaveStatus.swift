import KnobsDocument
import KnobsText

/// What the footer says about saving.
enum SaveStatus: Equatable {
  case saved, notLoaded, notSaved, unsaved, editing, saving, waiting
  case checked(by: String)
  case unchecked(SkippedCheck)

  @MainActor
  init(_ state: StoreState, saving: SaveMode, checker: String? = nil) {
    let hasFailed = state.failure != nil
    if !state.conflicts.isEmpty || !state.checkRefusals.isEmpty {
      self = .notSaved
    } else if !state.hasUnsavedChanges {
      self = hasFailed ? .notLoaded : SaveStatus(savedWith: state.verdict, by: checker)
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

  private init(savedWith verdict: CheckVerdict?, by checker: String?) {
    switch (verdict, checker) {
    case (.accepted?, let program?): self = .checked(by: program)
    case (.unchecked(let reason)?, _): self = .unchecked(reason)
    default: self = .saved
    }
  }

  var isSaved: Bool {
    switch self {
    case .saved, .checked, .unchecked: true
    default: false
    }
  }

  var detail: String? {
    if case .unchecked(let reason) = self { reason.text.capitalizingFirst } else { nil }
  }

  var text: String {
    switch self {
    case .saved: tr("Saved")
    case .checked(let program): tr("Saved, checked by \(program)")
    case .unchecked: tr("Saved, but not checked")
    case .notLoaded: tr("Not loaded")
    case .notSaved: tr("Not saved")
    case .unsaved: tr("Unsaved changes")
    case .editing: tr("Editing…")
    case .saving: tr("Saving…")
    case .waiting: tr("Waiting…")
    }
  }
}
