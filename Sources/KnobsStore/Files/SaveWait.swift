/// What a save is waiting for.
package enum SaveWait: Equatable {
  case disk
  case check(program: String)
  case lock(folder: String)
  /// Another program is halfway through writing the file.
  case writer

  /// What it comes to if the waiting is given up.
  var fault: DiskFault {
    guard case .lock(let folder) = self else { return .beingWritten }
    return .locked(folder: folder)
  }
}
