import KnobsDocument

/// What can go wrong with a file, or with its history.
enum FileFault: Message {
  enum SpecialFile: String {
    case folder = "a folder"
    case fifo = "a FIFO"
    case socket = "a socket"
    case device = "a device"
  }

  case notAFile(SpecialFile)
  case pathIsNotUTF8
  case tooLargeToRead
  case cannotRead(SystemError)

  case readOnly
  case tooLargeToSave
  case cannotSave(SystemError)
  case noRoomForCopy(SystemError)
  case locked(folder: String)
  case beingWritten
  case conflict(ConfigPath)
  case unfinished(ValueProblem)
  case cannotWatch(SystemError)

  case badValue(ValueProblem)
  case nothingLeftToUndo
  case copyHasSameName
  case noSuchVersion(Int, latest: Int?)
  case damagedVersion
  case historyNotKept(SystemError)

  var kind: StoreError.Kind {
    switch self {
    case .notAFile, .pathIsNotUTF8, .tooLargeToRead, .cannotRead, .damagedVersion: .unreadable
    case .readOnly: .readOnly
    case .tooLargeToSave, .cannotSave, .noRoomForCopy, .historyNotKept: .writeFailed
    case .locked, .beingWritten: .writeFailed
    case .conflict: .conflict
    case .unfinished: .unfinished
    case .cannotWatch: .notWatched
    case .badValue, .nothingLeftToUndo, .copyHasSameName, .noSuchVersion: .invalid
    }
  }

  var path: ConfigPath? {
    switch self {
    case .conflict(let path): path
    case .unfinished(let problem), .badValue(let problem): problem.path
    default: nil
    }
  }

  var text: String {
    switch self {
    case .notAFile(let kind): "this is \(kind.rawValue), not a config file"
    case .pathIsNotUTF8: "its path is not UTF-8"
    case .tooLargeToRead: "the file is larger than 32 MiB"
    case .cannotRead(let error): "cannot read: \(error)"
    case .readOnly: "cannot save: the file or its folder is read-only"
    case .tooLargeToSave: "cannot save: the file would be larger than 32 MiB"
    case .cannotSave(let error): "cannot save: \(error)"
    case .noRoomForCopy(let error):
      "cannot save: the file can only be written in place, "
        + "and no copy of it can be kept in \(StateFolder.path): \(error)"
    case .locked(let folder): "cannot save: another program keeps \(folder) locked"
    case .beingWritten: "another program is writing the file"
    case .conflict(let path): "another program changed \(path) too, and its value stays"
    case .unfinished(let problem), .badValue(let problem): problem.advice(about: .root)
    case .cannotWatch(let error):
      "changes by other programs cannot be followed: "
        + (error.isLimit ? "the system's limit on inotify watches is reached" : "\(error)")
    case .nothingLeftToUndo:
      "nothing is left to undo, because another program has changed it since"
    case .copyHasSameName: "a copy needs another name"
    case .noSuchVersion(let number, nil): "there is no version \(number); the file has no history yet"
    case .noSuchVersion(let number, let latest?): "there is no version \(number); the latest is \(latest)"
    case .damagedVersion: "this version is damaged, or from a later Knobs"
    case .historyNotKept(let error):
      "saved, but its history cannot be kept in \(StateFolder.path): \(error)"
    }
  }
}
