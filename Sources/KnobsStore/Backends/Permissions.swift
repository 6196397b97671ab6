import Glibc

/// Who may read and write a file.
package struct Permissions: Equatable, Codable, Sendable {
  /// The limit on a mode that leaves a file to its owner.
  package static let ownerOnly: mode_t = 0o700
  package static let noLimit: mode_t = 0o777

  let mode: mode_t
  /// Nil where that was not recorded.
  var owner: uid_t?
  var group: gid_t?

  init(mode: mode_t) {
    self.mode = mode
  }

  init(_ status: stat) {
    (mode, owner, group) = (status.st_mode & 0o777, status.st_uid, status.st_gid)
  }

  var isPrivate: Bool { mode & S_IROTH == 0 }

  /// The widest mode of a file that shows nobody more than one with these permissions does.
  var modeLimit: mode_t {
    Self.ownerOnly | (mode & S_IRGRP == 0 ? 0 : S_IRWXG) | (isPrivate ? 0 : S_IRWXO)
  }
}
