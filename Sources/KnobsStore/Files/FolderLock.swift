import CGLib
import Glibc
import KnobsGLib

/// Keeps other Knobs processes from saving into a file's folder for as long as it lives.
///
/// The lock is on the folder, because the file itself is replaced. It ends with the process that holds it.
package final class FolderLock {
  private let descriptor: Int32

  /// Makes the folder if it is missing. Fails if another process still has the lock after `patience`.
  ///
  /// A folder that cannot be opened, or a file system that has no locks, keeps nobody out.
  package init?(around file: ConfigFile, isPrivate: Bool, patience: Duration) throws(StoreError) {
    let folder: String
    do throws(SystemError) {
      folder = try ResolvedPath(file.path).target.folder
      guard Folders.makeForUser(folder, isPrivate: isPrivate) else { throw SystemError() }
    } catch {
      throw file.error(saving: error)
    }
    descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    let stopwatch = Stopwatch()
    while descriptor >= 0, flock(descriptor, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK {
      guard stopwatch.elapsed < patience else { return nil }
      usleep(2000)
    }
  }

  deinit {
    if descriptor >= 0 { close(descriptor) }
  }
}
