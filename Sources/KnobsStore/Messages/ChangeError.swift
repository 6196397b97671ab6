import KnobsDocument
import KnobsText

/// Why a change is not taken, or cannot be saved as it is.
enum ChangeError: Message, Error {
  case conflict(ConfigPath)
  case unfinished(ValueProblem)
  case badValue(ValueProblem)
  case nothingLeftToUndo
  case copyHasSameName
  case noVersionBefore
  case changedSince(ConfigPath)
  case nothingToTakeBack
  case draftHasNoBase

  var kind: StoreError.Kind {
    switch self {
    case .conflict: .conflict
    case .unfinished: .unfinished
    default: .invalid
    }
  }

  var path: ConfigPath? {
    switch self {
    case .conflict(let path), .changedSince(let path): path
    case .unfinished(let problem), .badValue(let problem): problem.path
    default: nil
    }
  }

  var text: String {
    switch self {
    case .conflict(let path): tr("another program changed \(path) too, and its value stays")
    case .unfinished(let problem), .badValue(let problem): problem.text(about: .root)
    case .nothingLeftToUndo:
      tr("nothing is left to undo, because another program has changed it since")
    case .copyHasSameName: tr("a copy needs another name")
    case .noVersionBefore: tr("the version before it is not kept")
    case .changedSince(let path) where path.isRoot: tr("the same lines have been changed again since")
    case .changedSince(let path): tr("\(path) has been changed again since")
    case .nothingToTakeBack: tr("the file no longer has what it changed")
    case .draftHasNoBase: tr("the file has changed since, and its history lacks the text that they were made in")
    }
  }
}
