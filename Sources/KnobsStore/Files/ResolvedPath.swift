import CGLib
import Glibc

/// Where a path really leads, also when a link on the way dangles. `realpath` gives up on those.
struct ResolvedPath {
  /// The path without links. It need not exist.
  let target: String

  /// The links on the way, each as a path without links to the link itself.
  let links: [String]

  init(_ path: String) throws(SystemError) {
    let absolute = path.utf8.first == UInt8(ascii: "/") ? path : currentFolder() + "/" + path
    var remaining = Array(absolute.pathComponents.reversed())
    var resolved: [String] = []
    var links: [String] = []
    while let component = remaining.popLast() {
      guard component != ".", component != ".." else {
        // To the system, "missing/.." leads nowhere. Taking it for "." would write over a file that was never read.
        guard component == "." || access("/" + resolved.joined(separator: "/") + "/", F_OK) == 0 else {
          throw SystemError()
        }
        if component == ".." { _ = resolved.popLast() }
        continue
      }
      let candidate = "/" + (resolved + [component]).joined(separator: "/")
      guard !component.isMangled || access(candidate, F_OK) == 0 else { throw SystemError(EILSEQ) }
      guard let destination = g_file_read_link(candidate, nil) else {
        resolved.append(component)
        continue
      }
      defer { g_free(destination) }
      guard links.count < 40 else { throw SystemError(ELOOP) }
      links.append(candidate)
      if destination.pointee == UInt8(ascii: "/") { resolved = [] }
      remaining += String(cString: destination).pathComponents.reversed()
    }
    target = "/" + resolved.joined(separator: "/")
    self.links = links
  }
}

func currentFolder() -> String {
  guard let folder = g_get_current_dir() else { return "/" }
  defer { g_free(folder) }
  return String(cString: folder)
}

extension String {
  var pathComponents: [String] { utf8.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) } }

  /// Whether it seems to have been made from bytes that are not UTF-8.
  var isMangled: Bool { unicodeScalars.contains("\u{FFFD}") }

  package var fileName: String { pathComponents.last ?? self }

  /// The folder that an absolute path lies in.
  package var folder: String { "/" + pathComponents.dropLast().joined(separator: "/") }
}
