import CGLib
import Glibc

/// A process with all its descendants, also those that have left its group, as a daemon does.
enum ProcessTree {
  /// Each process is stopped before its children are listed. So it starts no more and reaps none, and their ids stay
  /// theirs.
  static func kill(root: pid_t) {
    var tree: [pid_t] = []
    var pending = [root]
    while let id = pending.popLast() {
      guard Glibc.kill(id, SIGSTOP) == 0 else { continue }
      tree.append(id)
      pending += children(of: id)
    }
    for id in tree.reversed() { Glibc.kill(id, SIGKILL) }
  }

  private static func children(of id: pid_t) -> [pid_t] {
    Folders.names(in: "/proc/\(id)/task").flatMap { thread in
      var list: UnsafeMutablePointer<CChar>?
      g_file_get_contents("/proc/\(id)/task/\(thread)/children", &list, nil, nil)
      return String(taking: list).split(separator: " ").compactMap { pid_t($0) }
    }
  }
}
