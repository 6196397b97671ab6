import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// Which files a profile is for.
struct FileClaim: Equatable, Sendable {
  let id: String
  let files: [String]
  let matches: [String]

  /// Whether the file, by its path without links, is one of those that the profile names.
  func owns(_ realPath: String) -> Bool {
    let name = realPath.fileName
    return files.compactMap(\.expandingVariables).contains { pattern in
      if pattern.utf8.contains(UInt8(ascii: "*")) { return fnmatch(pattern, realPath, FNM_PATHNAME) == 0 }
      // Only a link at its end can lead a path to a file of another name.
      guard pattern.fileName == name || destination(ofLink: pattern) != nil else { return false }
      return ConfigFile(pattern).realPath == realPath
    }
  }

  /// Whether a file of this name is the program's wherever it lies.
  func recognises(_ path: NormalizedPath) -> Bool {
    path.matches(anyOf: matches.isEmpty ? files.map(pattern) : matches)
  }

  private func pattern(for file: String) -> String {
    let names = NormalizedPath(file).names
    let isTelling = names.last?.holds(bytesOf: id.lowercased()) == true
    // An array is joined faster than a slice.
    return Array(names.suffix(isTelling ? 1 : 2)).joined(separator: "/")
  }
}
