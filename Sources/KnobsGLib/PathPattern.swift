import Glibc

/// A pattern for the end of a path. `*` and `?` stay within a name, and `**` stands for any folders.
package struct PathPattern {
  /// glibc's FNM_EXTMATCH, which Swift does not see.
  private static let extendedGlobs: Int32 = 1 << 5

  package let names: [String]

  package init(_ text: String) {
    names = text.pathComponents.flatMap { $0.hasPrefix("**") && $0 != "**" ? ["**", String($0.dropFirst())] : [$0] }
  }

  /// Each name of the path comes in all the spellings that count.
  package func matches(endOf path: [[String]]) -> Bool {
    // The numbers of names that may be left over, after matching the pattern's from the last.
    var remaining: Set<Int> = [path.count]
    for pattern in names.reversed() {
      guard let most = remaining.max() else { return false }
      if pattern == "**" {
        remaining = Set(0...most)
      } else {
        let shorter = remaining.filter { $0 > 0 }.map { $0 - 1 }
        remaining = Set(shorter.filter { path[$0].contains { fnmatch(pattern, $0, Self.extendedGlobs) == 0 } })
      }
    }
    return !remaining.isEmpty && !names.isEmpty
  }
}
