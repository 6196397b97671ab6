import CGLib
import Glibc
import KnobsGLib

/// Whether another program is halfway through writing a file, as after `slow-command >file`.
///
/// What it has yet to write would go to a file that a save has replaced.
enum OtherWriterDetector {
  /// A program that has not written for so many seconds only keeps the file open.
  private static let longestPause: Int = 60

  /// `path` has no links.
  static func areAtWork(on path: String) -> Bool {
    var status = stat()
    guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return false }
    guard abs(WallClock.now - status.st_mtim.tv_sec) < longestPause else { return false }
    return !canLease(path) && isOpenForWriting(path)
  }

  /// The kernel grants a lease only while nobody writes. It also refuses one on another user's file, and on a network.
  private static func canLease(_ path: String) -> Bool {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    defer { close(descriptor) }
    return knobs_can_take_read_lease(descriptor) != 0
  }

  private static func isOpenForWriting(_ path: String) -> Bool {
    let folders = Folders.names(in: "/proc") { Int($0) != nil }.map { "/proc/\($0)/fd/" }
    return folders.contains { folder in
      Folders.names(in: folder).contains { descriptor in
        var link = stat()
        // The mode of such a link is that which its file was opened for.
        return destination(ofLink: folder + descriptor) == path && lstat(folder + descriptor, &link) == 0
          && link.st_mode & S_IWUSR != 0
      }
    }
  }
}
