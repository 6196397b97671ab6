import CGLib
import Glibc

/// Finds the paths that patterns stand for. Unlike `glob`, it gives up in a huge tree.
package struct Glob {
  package static let nameLimit: Int = 10_000

  private var namesLeft: Int = nameLimit

  package init() {}

  /// Whether so many names have been looked at that some paths may be missing.
  package var isExhausted: Bool { namesLeft < 0 }

  /// The existing paths that an absolute pattern matches, sorted.
  package mutating func paths(matching pattern: String) -> [String] {
    var paths = [""]
    for part in pattern.pathComponents {
      paths = paths.flatMap { folder in
        names(matching: part, in: folder + "/").map { folder + "/" + $0 }
      }
    }
    return paths.filter(fileExists)
  }

  package static func paths(matching pattern: String) -> [String] {
    var glob = Glob()
    return glob.paths(matching: pattern)
  }

  private mutating func names(matching pattern: String, in folder: String) -> [String] {
    guard pattern.contains(where: "*?[".contains) else { return [pattern] }
    guard !isExhausted else { return [] }
    let names = Folders.names(in: folder) { name in
      namesLeft -= 1
      return !isExhausted && fnmatch(pattern, name, FNM_PERIOD) == 0
    }
    return isExhausted ? [] : names
  }
}

extension String {
  /// Whether a pattern with `*` and `?` matches all of this text, in any case.
  package func matches(anyOf patterns: [String]) -> Bool {
    let text = lowercased()
    return patterns.contains { fnmatch($0.lowercased(), text, 0) == 0 }
  }

  /// The words of this text as a shell would part them, with nothing expanded.
  package var shellWords: [String] {
    var count: Int32 = 0
    var words: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
    guard g_shell_parse_argv(self, &count, &words, nil) != 0 else { return [] }
    defer { g_strfreev(words) }
    return (0..<Int(count)).map { String(borrowing: words?[$0]) }
  }
}
