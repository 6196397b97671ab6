import CLibc
import Glibc
import KnobsDocument
import KnobsGLib

/// A path in lower case, without `.` and `..`, and without what a dotfiles repository adds to a name or takes from it.
struct NormalizedPath {
  private static let attributes: [String] = ["exact_", "create_", "private_", "readonly_", "empty_", "executable_"]
  private static let dots: [String] = ["dot_", "dot-", "dot.", ".", "_"]
  private static let suffixes: [String] = [
    ".symlink", ".local", ".example", ".sample", ".dist", ".default", ".orig",
    ".bak", ".old", ".new", ".pacnew", ".rpmnew", ".dpkg-dist", "~",
  ]

  /// Each name without its dot, and if it has one, with it too.
  let names: [[String]]

  /// The path itself, and the one of the file that it is a copy or a part of.
  static func spellings(of path: String) -> [NormalizedPath] {
    guard let suffix = suffixes.first(where: { path.hasSuffix($0) && path.fileName != $0 }) else {
      return [NormalizedPath(path)]
    }
    let dot = suffix == ".symlink" && !path.fileName.hasPrefix(".") ? "/." : "/"
    return [NormalizedPath(path), NormalizedPath(path.folder + dot + path.fileName.dropLast(suffix.count))]
  }

  init(_ path: String) {
    names = path.withoutDotNames.pathComponents.map(Self.readings)
  }

  /// The name of a file or folder, without its attributes and its dot.
  static func bareName(of path: String) -> String {
    readings(of: path.fileName)[0]
  }

  private static func readings(of given: String) -> [String] {
    let name = attributes.reduce(given.inLowerCase) { String($0.trimmingPrefix($1)) }
    guard let dot = dots.first(where: name.hasPrefix) else { return [name] }
    return [String(name.dropFirst(dot.count)), "." + name.dropFirst(dot.count)]
  }
}

/// Rules out most patterns for some paths at a glance: each run of plain characters must stand in one of the paths.
struct PatternSieve {
  private let haystack: [UInt8]

  init(paths: [String]) {
    haystack = Array(paths.joined(separator: "\n").inLowerCase.utf8)
  }

  func mayMatch(_ pattern: CatalogueIndex.Text) -> Bool {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: pattern.count + 1) { run in
      var count = 0
      func endRun() -> Bool {
        defer { count = 0 }
        return count == 0 || run.baseAddress.map { memmem(haystack, haystack.count, $0, count) != nil } == true
      }
      // A variable, a class or a group is passed over, with the rest of its name.
      var isSkipping = false
      for byte in pattern {
        if byte.isLetter || byte.isDigit {
          if !isSkipping { (run[count], count) = (byte.isUppercase ? byte | 0x20 : byte, count + 1) }
        } else {
          guard endRun() else { return false }
          isSkipping = byte != UInt8(ascii: "/") && (isSkipping || byte.isOne(of: "$[(") || byte >= 0x80)
        }
      }
      return endRun()
    }
  }
}
