import Glibc
import KnobsGLib

/// One file, by its name. It is read with POSIX calls, which tell why they fail.
package struct ConfigFile: Sendable {
  /// The size of the largest file that is read, in bytes.
  package static let sizeLimit: Int = 32 << 20

  /// The path as it was given, for messages.
  package let name: String

  /// The absolute path, with its links still in it.
  package let path: String

  /// Whether only its owner may read it, if Knobs has to make it.
  package var isPrivate: Bool = false
  /// What its program adds to its name for the file that keeps other writers out.
  package var lockSuffix: String?

  package init(_ name: String) {
    self.name = name
    path = name.absolutePath
  }

  package init(private name: String) {
    self.init(name)
    isPrivate = true
  }

  /// The path without links, which is the same for every way to reach the file.
  package var realPath: String { (try? ResolvedPath(path).target) ?? path }

  /// What keeps this process from changing the file.
  package var restriction: AccessRestriction? {
    if access(path, R_OK) != 0, errno == EACCES { return .cannotRead }
    var status = stat()
    guard stat(path, &status) == 0 else { return Self.restriction(at: realPath.nearestExisting) }
    let restriction = Self.restriction(at: path)
    let isOwn = geteuid() == 0 || status.st_uid == geteuid()
    guard isOwn, restriction != .readOnlyDisk else { return restriction }
    return restriction != nil || status.st_mode & 0o222 == 0 ? .readOnlyMode : nil
  }

  /// The file's bytes, or nil when there is no such file. It may be larger than the limit by `allowance`.
  package func read(allowance: Int = 0) throws(StoreError) -> [UInt8]? {
    // Opening a FIFO would wait for a writer, and opening a device may do anything, so the kind is looked at first.
    var status = stat()
    if stat(path, &status) == 0, let kind = Self.specialKind(of: status) {
      throw error(.notAFile(kind))
    }
    do {
      let descriptor = try checked(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY))
      defer { close(descriptor) }
      let limit = Self.sizeLimit + allowance
      return try Self.readAll(descriptor, expecting: Int(status.st_size), limit: limit)
    } catch let failure {
      switch failure.code {
      case ENOENT where path.isMangled: throw error(.pathIsNotUTF8)
      case ENOENT: return nil
      case EFBIG: throw error(.tooLargeToRead)
      default: throw error(.cannotRead(failure))
      }
    }
  }

  /// Gives the file these bytes, whatever it has now. It waits for the disk, and keeps no history.
  package func replace(with bytes: [UInt8]) throws(StoreError) {
    try BackendWriter().overwrite(FileBackend(self), as: WriteRequest(of: bytes))
  }

  /// Blocks while another program is halfway through writing the file, for as long as a command would for a lock.
  package func awaitOtherWriters() throws(StoreError) {
    let stopwatch = Stopwatch()
    while OtherWriterDetector.areAtWork(on: realPath) {
      guard stopwatch.elapsed < BackendWriter.patience else { throw error(.beingWritten) }
      usleep(20_000)
    }
  }

  func error(_ cause: FileError) -> StoreError { StoreError(cause, file: name) }

  func error(saving failure: SystemError) -> StoreError {
    error(failure.isDenial ? .readOnly : .cannotSave(failure))
  }

  private static func restriction(at path: String) -> AccessRestriction? {
    guard access(path, W_OK) != 0 else { return nil }
    if errno == EROFS { return .readOnlyDisk }
    return SystemError().isDenial ? .cannotWrite : nil
  }

  private static func specialKind(of status: stat) -> FileError.SpecialFile? {
    switch status.st_mode & S_IFMT {
    case S_IFREG: nil
    case S_IFDIR: .folder
    case S_IFIFO: .fifo
    case S_IFSOCK: .socket
    default: .device
    }
  }

  package static func readAll(_ descriptor: Int32, expecting size: Int, limit: Int) throws(SystemError) -> [UInt8] {
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    bytes.reserveCapacity(min(size, limit))
    while max(size, bytes.count) <= limit {
      let count = try checked(Glibc.read(descriptor, &chunk, chunk.count))
      guard count > 0 else { return bytes }
      bytes += chunk[..<count]
    }
    throw SystemError(EFBIG)
  }
}
