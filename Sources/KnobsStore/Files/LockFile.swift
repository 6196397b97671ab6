import Glibc

/// The file beside a config file by which its own program keeps other writers out, as git does with `config.lock`.
///
/// It exists for as long as this object lives. The caller holds the ``FolderLock``.
final class LockFile {
  /// By this text a lock is known to be left from a Knobs that was killed, since no other has the folder's lock.
  private static let mark: [UInt8] = Array("# Knobs is saving\n".utf8)

  /// Nil if it cannot be made, in which case the program cannot write there either.
  private let path: String?

  /// Fails if another program has the lock.
  init?(at path: String) {
    if (try? ConfigFile(path).read()) == Self.mark { unlink(path) }
    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 || errno != EEXIST else { return nil }
    self.path = descriptor >= 0 ? path : nil
    guard descriptor >= 0 else { return }
    _ = write(descriptor, Self.mark, Self.mark.count)
    close(descriptor)
  }

  deinit {
    if let path { unlink(path) }
  }
}
