import CGLib
import Glibc

/// Strings as paths. They are split by bytes, since a slash and a combining mark after it are one `Character`.
extension String {
  package var pathComponents: [String] {
    let parts = utf8.split(separator: UInt8(ascii: "/"))
    return parts.map { String(decoding: $0, as: UTF8.self) }
  }

  package var fileName: String { pathComponents.last ?? self }

  /// The folder that an absolute path lies in.
  package var folder: String {
    // An array is joined faster than a slice, and every command comes here many times.
    "/" + Array(pathComponents.dropLast()).joined(separator: "/")
  }

  package var isAbsolutePath: Bool { utf8.first == UInt8(ascii: "/") }

  /// The path from the root, with its links still in it.
  package var absolutePath: String {
    isAbsolutePath ? self : Folders.current + "/" + self
  }

  /// This absolute path without `.` and `..`, as if it had no links.
  package var withoutDotNames: String {
    var names: [String] = []
    for name in pathComponents where name != "." {
      if name == ".." { _ = names.popLast() } else { names.append(name) }
    }
    return "/" + names.joined(separator: "/")
  }

  /// This absolute path if it exists, and else the nearest folder above it that does.
  package var nearestExisting: String {
    var path = self
    while path != "/", !fileExists(at: path) { path = path.folder }
    return path
  }

  /// Whether it seems to have been made from bytes that are not UTF-8.
  package var isMangled: Bool { unicodeScalars.contains("\u{FFFD}") }
}

package func fileExists(at path: String) -> Bool {
  g_file_test(path, G_FILE_TEST_EXISTS) != 0
}

/// What a symbolic link points to, or nil if the path is no link.
package func destination(ofLink path: String) -> String? {
  String(takingIfPresent: g_file_read_link(path, nil))
}

/// The full path of a program that can be run, which is looked for on the PATH unless its name has a slash.
package func findProgram(_ name: String) -> String? {
  String(takingIfPresent: g_find_program_in_path(name))
}

/// Makes a file that only the user can read, without waiting for the disk. On failure it sets `errno`.
package func writeNewFile(_ bytes: [UInt8], at path: String) -> Bool {
  let text = bytes.map { CChar(bitPattern: $0) } + [0]
  return g_file_set_contents_full(path, text, bytes.count, G_FILE_SET_CONTENTS_NONE, 0o600, nil) != 0
}

/// What tells one state of a file or a folder from another; all zeros if it is missing.
///
/// Some package managers give every file the same time, but never the same inode.
package func fileVersion(_ path: String) -> [Int] {
  var status = stat()
  stat(path, &status)
  return [status.st_size, Int(truncatingIfNeeded: status.st_ino), status.st_mtim.tv_sec, status.st_mtim.tv_nsec]
}
