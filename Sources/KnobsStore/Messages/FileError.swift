import KnobsDocument
import KnobsText

/// What can go wrong in reading or writing a file, or its history. Another process may send one.
package enum FileError: Message, Codable {
  package enum SpecialFile: Codable, Sendable {
    case folder, fifo, socket, device
  }

  case notAFile(SpecialFile)
  case pathIsNotUTF8
  case tooLargeToRead
  case cannotRead(SystemError)

  case readOnly
  case tooLargeToSave
  case cannotSave(SystemError)
  case historyUnwritable(SystemError)
  case locked(folder: String)
  case lockFileExists(path: String)
  case beingWritten
  case cannotWatch(SystemError)

  case noSuchVersion(Int, latest: Int?)
  case damagedVersion
  case historyNotKept(SystemError)

  var kind: StoreError.Kind {
    switch self {
    case .notAFile, .pathIsNotUTF8, .tooLargeToRead, .cannotRead, .damagedVersion: .unreadable
    case .readOnly: .readOnly
    case .tooLargeToSave, .cannotSave, .historyUnwritable, .historyNotKept: .writeFailed
    case .locked, .lockFileExists, .beingWritten: .writeFailed
    case .cannotWatch: .notWatched
    case .noSuchVersion: .invalid
    }
  }

  package var text: String {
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
    case .historyUnwritable(let error):
      tr(
        """
        cannot save: the present text cannot be kept in \(StateFolder.path): \(error); \
        make room there, or name another folder in XDG_STATE_HOME
        """)
    case .locked(let folder): tr("cannot save: another program keeps \(folder) locked")
    case .lockFileExists(let path):
      tr("cannot save: another program is changing the file; if none is running, delete \(path)")
    case .beingWritten: tr("another program is writing the file")
    case .cannotWatch(let error) where error.isLimit:
      tr("changes by other programs cannot be followed: the system's limit on inotify watches is reached")
    case .cannotWatch(let error): tr("changes by other programs cannot be followed: \(error)")
    case .noSuchVersion(let number, nil): tr("there is no version \(number); the file has no history yet")
    case .noSuchVersion(let number, let latest?): tr("there is no version \(number); the latest is \(latest)")
    case .damagedVersion: tr("this version is damaged, or from a later Knobs")
    case .historyNotKept(let error):
      tr("saved, but its history cannot be kept in \(StateFolder.path): \(error)")
    }
  }
}
