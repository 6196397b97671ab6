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
  package var access: FileAccess = .ordinary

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

  /// The file's bytes, or nil when there is no such file. It may be larger than the limit by `allowance`.
  package func read(allowance: Int = 0) throws(StoreError) -> [UInt8]? {
    if let proxy { return try proxy.read() }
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
    var writer = FileWriter(file: self, format: nil)
    try writer.overwrite(with: bytes, restoring: nil)
  }

  /// Blocks while another program is halfway through writing the file, for as long as a command would for a lock.
  package func awaitOtherWriters() throws(StoreError) {
    let stopwatch = Stopwatch()
    while OtherWriters.areAtWork(on: realPath) {
      guard stopwatch.elapsed < FileWriter.patience else { throw error(.beingWritten) }
      usleep(20_000)
    }
  }

  func error(_ fault: DiskFault) -> StoreError { StoreError(fault, file: name) }
  func error(_ fault: ChangeFault) -> StoreError { StoreError(fault, file: name) }

  func error(saving failure: SystemError) -> StoreError {
    error(failure.isDenial ? .readOnly : .cannotSave(failure))
  }

  private static func specialKind(of status: stat) -> DiskFault.SpecialFile? {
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

/// What was found in a file at one moment.
struct FileVersion: Sendable {
  /// Nil if there was no file.
  let bytes: [UInt8]?

  /// The version that has the file's old bytes, if it is as a save that was cut off has left it.
  let interruptedVersion: Int?
  let barrier: Barrier?
  let permissions: Permissions?

  init(of file: ConfigFile) throws(StoreError) {
    bytes = try file.read()
    interruptedVersion = bytes.flatMap(file.history.interruptedVersion)
    barrier = file.barrier
    permissions = Permissions(of: file.path)
  }
}
