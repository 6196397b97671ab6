import Glibc
import KnobsGLib
import KnobsStore

/// A path that nobody but root can make lead elsewhere.
package struct TrustedPath {
  private static let linkLimit: Int = 40

  /// The path without links. Its folder exists.
  package let target: String

  /// Looks at each folder and each link on the way.
  package init(_ path: String) throws(UntrustedPathError) {
    guard path.isAbsolutePath else { throw .notAbsolute }
    var remaining = Array(path.pathComponents.reversed())
    var reached = "/"
    var linkCount = 0
    while let name = remaining.popLast() {
      guard name != "." else { continue }
      guard name != ".." else {
        reached = reached.folder
        continue
      }
      let entry = (reached == "/" ? "" : reached) + "/" + name
      try Self.requireSettled(entry, in: reached, isLast: remaining.isEmpty)
      guard let destination = destination(ofLink: entry) else {
        reached = entry
        continue
      }
      linkCount += 1
      guard linkCount <= Self.linkLimit else { throw .unreachable(entry, SystemError(ELOOP)) }
      if destination.isAbsolutePath { reached = "/" }
      remaining += destination.pathComponents.reversed()
    }
    target = reached
  }

  /// Fails unless only root can put something else in the place of `entry`.
  private static func requireSettled(_ entry: String, in folder: String, isLast: Bool) throws(UntrustedPathError) {
    var outer = stat()
    guard lstat(folder, &outer) == 0 else { throw .unreachable(folder, SystemError()) }
    guard outer.st_mode & S_IFMT == S_IFDIR else { throw .unreachable(folder, SystemError(ENOTDIR)) }
    guard outer.st_uid == 0 else { throw .changeable(folder) }
    var inner = stat()
    let exists = lstat(entry, &inner) == 0
    guard exists || (isLast && errno == ENOENT) else { throw .unreachable(entry, SystemError()) }
    let kind = inner.st_mode & S_IFMT
    if kind == S_IFLNK, inner.st_uid != 0 { throw .changeable(entry) }
    // An access list that lets anyone write shows in the group's bits.
    guard outer.st_mode & 0o022 != 0 else { return }
    // Where all may write, as in /tmp, the sticky bit keeps root's folders in place. A file might be anyone's hard link.
    let isHeldFast = outer.st_mode & S_ISVTX != 0 && kind == S_IFDIR
    guard isHeldFast else { throw .changeable(folder) }
    guard inner.st_uid == 0 else { throw .changeable(entry) }
  }
}
