import KnobsDocument
import KnobsText

/// What can go wrong with a file, or with its history.
enum FileFault: Message {
  enum SpecialFile {
    case folder, fifo, socket, device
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
    case .notAFile(.folder): tr("this is a folder, not a config file")
    case .notAFile(.fifo): tr("this is a FIFO, not a config file")
    case .notAFile(.socket): tr("this is a socket, not a config file")
    case .notAFile(.device): tr("this is a device, not a config file")
    case .pathIsNotUTF8: tr("its path is not UTF-8")
    case .tooLargeToRead: tr("the file is larger than 32 MiB")
    case .cannotRead(let error): tr("cannot read: \(error)")
    case .readOnly: tr("cannot save: the file or its folder is read-only")
    case .tooLargeToSave: tr("cannot save: the file would be larger than 32 MiB")
    case .cannotSave(let error): tr("cannot save: \(error)")
    case .noRoomForCopy(let error):
      tr(
        """
        cannot save: the file can only be written in place, \
        and no copy of it can be kept in \(StateFolder.path): \(error)
        """)
    case .locked(let folder): tr("cannot save: another program keeps \(folder) locked")
    case .beingWritten: tr("another program is writing the file")
    case .conflict(let path): tr("another program changed \(path) too, and its value stays")
    case .unfinished(let problem), .badValue(let problem): problem.advice(about: .root)
    case .cannotWatch(let error) where error.isLimit:
      tr("changes by other programs cannot be followed: the system's limit on inotify watches is reached")
    case .cannotWatch(let error): tr("changes by other programs cannot be followed: \(error)")
    case .nothingLeftToUndo:
      tr("nothing is left to undo, because another program has changed it since")
    case .copyHasSameName: tr("a copy needs another name")
    case .noSuchVersion(let number, nil): tr("there is no version \(number); the file has no history yet")
    case .noSuchVersion(let number, let latest?): tr("there is no version \(number); the latest is \(latest)")
    case .damagedVersion: tr("this version is damaged, or from a later Knobs")
    case .historyNotKept(let error):
      tr("saved, but its history cannot be kept in \(StateFolder.path): \(error)")
    }
  }
}
