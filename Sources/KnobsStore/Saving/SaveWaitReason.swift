/// What a save is waiting for.
package enum SaveWaitReason: Equatable, Codable, Sendable {
  case disk
  case check(program: String)
  case lock(folder: String)
  case lockFile(path: String)
  /// Another program is halfway through writing the file.
  case writer

  /// What it comes to if the waiting is given up.
  var error: FileError {
    switch self {
    case .lock(let folder): .locked(folder: folder)
    case .lockFile(let path): .lockFileExists(path: path)
    case .disk, .check, .writer: .beingWritten
    }
  }
}
