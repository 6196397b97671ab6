import CGLib
import Glibc

/// Finds the paths that patterns stand for. Unlike `glob`, it gives up in a huge tree.
package struct Glob {
  package static let nameLimit: Int = 10_000

  private var namesLeft: Int = nameLimit

  private let hasDeepWildcards: Bool

  /// With `hasDeepWildcards`, `**` stands for any number of folders.
  package init(hasDeepWildcards: Bool = false) {
    self.hasDeepWildcards = hasDeepWildcards
  }

  /// Whether so many names have been looked at that some paths may be missing.
  package var isExhausted: Bool { namesLeft < 0 }

  /// The existing paths that an absolute pattern matches, sorted.
  package mutating func paths(matching pattern: String) -> [String] {
    var paths = [""]
    for part in pattern.pathComponents {
      paths = paths.flatMap { folder in
        hasDeepWildcards && part == "**"
          ? folders(from: folder) : names(matching: part, in: folder + "/").map { folder + "/" + $0 }
      }
    }
    let found = paths.filter(fileExists)
    return hasDeepWildcards ? found.sorted { $0.pathComponents.lexicographicallyPrecedes($1.pathComponents) } : found
  }

  package static func paths(matching pattern: String) -> [String] {
    var glob = Glob()
    return glob.paths(matching: pattern)
  }

  package static func hasWildcards(_ pattern: String) -> Bool { pattern.contains(where: "*?[".contains) }

  /// Itself and all below it, without following links.
  private mutating func folders(from folder: String) -> [String] {
    let inner = names(matching: "*", in: folder + "/").map { folder + "/" + $0 }.filter {
      Folders.isFolder($0) && g_file_test($0, G_FILE_TEST_IS_SYMLINK) == 0
    }
    return [folder] + inner.flatMap { folders(from: $0) }
  }

  private mutating func names(matching pattern: String, in folder: String) -> [String] {
    guard Self.hasWildcards(pattern) else { return [pattern] }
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
