import CGLib
import Glibc

/// Keeps root from leaving its own files among another user's, as it would under `sudo -E`.
package enum SudoOwnership {
  package static var isRunning: Bool { geteuid() == 0 }

  /// Root's home folder, whatever HOME says.
  package static var home: String { Environment.home(ofAccount: 0) ?? "/root" }

  /// The name of the account that has run pkexec, which pkexec itself tells.
  package static var callerOfPkexec: String {
    let account = uid_t(Environment["PKEXEC_UID"]).flatMap { getpwuid($0) }
    return account.map { String(borrowing: $0.pointee.pw_name) } ?? "root"
  }

  /// Where root has come with another user's folders, sends all that is kept on the side to root's own.
  ///
  /// The user's config files are still the ones that are meant. Call it before any folder is asked for.
  package static func avoidOthersFolders() {
    guard isRunning else { return }
    // GLib remembers these two from now on, so only other programs see what is set below.
    let (usersHome, usersConfig) = (Folders.home, Folders.config)
    let usual = [
      "XDG_STATE_HOME": "/.local/state", "XDG_CACHE_HOME": "/.cache", "XDG_DATA_HOME": "/.local/share",
    ]
    for (variable, place) in usual {
      let chosen = Environment[variable]
      let folder = chosen.isAbsolutePath ? chosen : usersHome + place
      let isOthers = otherOwner(of: (folder + "/knobs").nearestExisting) != nil
      setenv(variable, isOthers ? home + place : folder, 1)
    }
    if otherOwner(of: usersHome) != nil { setenv("HOME", home, 1) }
    if otherOwner(of: usersConfig.nearestExisting) != nil { unsetenv("XDG_CONFIG_HOME") }
  }

  /// Gives what root has just made in a folder of the user for whom it acts to that user.
  package static func handOver(_ path: String) {
    guard isRunning, let owner = otherOwner(of: path.folder) else { return }
    let callers = [uid_t(Environment["SUDO_UID"]), otherOwner(of: Folders.home)?.user]
    guard callers.contains(owner.user) else { return }
    lchown(path, owner.user, owner.group)
  }

  private static func otherOwner(of path: String) -> (user: uid_t, group: gid_t)? {
    var status = stat()
    guard stat(path, &status) == 0, status.st_uid != 0 else { return nil }
    return (status.st_uid, status.st_gid)
  }
}
