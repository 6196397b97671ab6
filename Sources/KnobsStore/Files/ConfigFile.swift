import CGLib
import Glibc

/// Reads and replaces one file, with POSIX calls: GLib's would replace a link, reset the mode or cut the file short.
package struct ConfigFile {
  /// The size of the largest file that is read, in bytes.
  static let sizeLimit: Int = 32 << 20

  /// The path as it was given, for messages.
  package let name: String

  /// The absolute path, with its links still in it.
  package let path: String

  package init(_ name: String) {
    self.name = name
    path = name.utf8.first == UInt8(ascii: "/") ? name : currentFolder() + "/" + name
  }

  /// The path without links, which is the same for every way to reach the file.
  package var realPath: String { (try? ResolvedPath(path).target) ?? path }

  /// The file's bytes, or nil when there is no such file. It may be larger than the limit by `allowance`.
  package func read(allowance: Int = 0) throws(StoreError) -> [UInt8]? {
    // Opening a FIFO would wait for a writer, and opening a device may do anything, so the kind is looked at first.
    var status = stat()
    if stat(path, &status) == 0, let kind = Self.unusableKind(of: status) {
      throw StoreError(.unreadable, file: name, "this is \(kind), not a config file")
    }
    do {
      let descriptor = try checked(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY))
      defer { close(descriptor) }
      return try Self.readAll(descriptor, expecting: Int(status.st_size), limit: Self.sizeLimit + allowance)
    } catch {
      if error.code == ENOENT {
        guard !path.isMangled else { throw StoreError(.unreadable, file: name, "its path is not UTF-8") }
        return nil
      }
      let isLarge = error.code == EFBIG
      throw StoreError(.unreadable, file: name, isLarge ? "the file is larger than 32 MiB" : "cannot read: \(error)")
    }
  }

  /// Runs `body` while no other Knobs process saves into the file's folder, which is made if it is missing.
  ///
  /// The lock is on the folder, because the file itself is replaced. It ends with the process that holds it.
  func withLock(_ body: () throws(StoreError) -> Void) throws(StoreError) {
    let folder: String
    do {
      folder = try ResolvedPath(path).target.folder
      try checked(g_mkdir_with_parents(folder, 0o700))
    } catch {
      throw failure(error)
    }
    let descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    defer { if descriptor >= 0 { close(descriptor) } }
    let deadline = g_get_monotonic_time() + 10_000_000
    while descriptor >= 0, flock(descriptor, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK {
      guard g_get_monotonic_time() < deadline else {
        throw StoreError(.writeFailed, file: name, "cannot save: another program keeps \(folder) locked")
      }
      usleep(2000)
    }
    try body()
  }

  /// Gives the file these bytes, whatever it has now.
  package func replace(with bytes: [UInt8]) throws(StoreError) {
    var recorder = Recorder(file: self, format: nil)
    try withLock { () throws(StoreError) in try recorder.write(bytes, replacing: read(), keys: []) }
  }

  func failure(_ error: SystemError) -> StoreError {
    guard [EACCES, EROFS, EPERM].contains(error.code), error.task == nil else {
      return StoreError(.writeFailed, file: name, "cannot save: \(error)")
    }
    return StoreError(.readOnly, file: name, "cannot save: the file or its folder is read-only")
  }

  private static func unusableKind(of status: stat) -> String? {
    switch status.st_mode & S_IFMT {
    case S_IFREG: nil
    case S_IFDIR: "a folder"
    case S_IFIFO: "a FIFO"
    case S_IFSOCK: "a socket"
    default: "a device"
    }
  }

  private static func readAll(_ descriptor: Int32, expecting size: Int, limit: Int) throws(SystemError) -> [UInt8] {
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
