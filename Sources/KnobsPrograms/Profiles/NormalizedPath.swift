import Glibc
import KnobsDocument
import KnobsGLib

/// A path in lower case, without `.` and `..`, and without what a dotfiles repository adds to a name or takes from it.
package struct NormalizedPath {
  private static let prefixes: [String] = ["private_", "executable_", "dot_", "dot-", ".", "_"]
  private static let suffixes: [String] = [
    ".symlink", ".local", ".example", ".sample", ".dist", ".default", ".orig",
    ".bak", ".old", ".new", ".pacnew", ".rpmnew", ".dpkg-dist", "~",
  ]

  package let original: String
  let names: [String]

  /// The path itself, and the one of the file that it is a copy or a part of.
  package static func spellings(of path: String) -> [NormalizedPath] {
    let suffix = suffixes.first { path.hasSuffix($0) && path.fileName != $0 }
    return ([path] + (suffix.map { [String(path.dropLast($0.count))] } ?? [])).map(NormalizedPath.init)
  }

  init(_ path: String) {
    var names: [String] = []
    for name in path.pathComponents where name != "." {
      if name == ".." { _ = names.popLast() } else { names.append(name) }
    }
    original = "/" + names.joined(separator: "/")
    self.names = names.map { name in
      Self.prefixes.reduce(name.lowercased()) { $0.hasPrefix($1) ? String($0.dropFirst($1.count)) : $0 }
    }
  }

  package var ending: String {
    let parts = names.last?.split(separator: ".") ?? []
    return parts.count > 1 ? String(parts[parts.count - 1]) : ""
  }

  /// In a pattern, `*` stays within a name and `**` does not.
  package func matches(anyOf patterns: [String]) -> Bool {
    patterns.contains { pattern in
      guard !pattern.holds(bytesOf: "**") else {
        return fnmatch("*/" + pattern, "/" + names.joined(separator: "/"), 0) == 0
      }
      let end = names.suffix(pattern.utf8.count { $0 == UInt8(ascii: "/") } + 1)
      return fnmatch(pattern, end.joined(separator: "/"), FNM_PATHNAME) == 0
    }
  }
}
