import Glibc
import KnobsGLib

/// Where a path really leads, also when a link on the way dangles. `realpath` gives up on those.
package struct ResolvedPath {
  /// The path without links. It need not exist.
  package let target: String

  /// The links on the way, each as a path without links to the link itself.
  package let links: [String]

  package init(_ path: String) throws(SystemError) {
    var remaining = Array(path.absolutePath.pathComponents.reversed())
    var resolved: [String] = []
    var links: [String] = []
    while let component = remaining.popLast() {
      let folder = "/" + resolved.map { $0 + "/" }.joined()
      if component == "." { continue }
      if component == ".." {
        // To the system, "missing/.." leads nowhere. Taking it for "." would write over a file that was never read.
        try checked(access(folder, F_OK))
        _ = resolved.popLast()
        continue
      }
      let candidate = folder + component
      if component.isMangled, !fileExists(at: candidate) { throw SystemError(EILSEQ) }
      guard let destination = destination(ofLink: candidate) else {
        resolved.append(component)
        continue
      }
      guard links.count < 40 else { throw SystemError(ELOOP) }
      links.append(candidate)
      if destination.isAbsolutePath { resolved = [] }
      remaining += destination.pathComponents.reversed()
    }
    target = "/" + resolved.joined(separator: "/")
    self.links = links
  }
}
