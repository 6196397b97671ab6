import Glibc
import KnobsDocument
import KnobsGLib
import KnobsPrograms

/// Looks for config files where programs keep them.
package struct ConfigFinder {
  private static let folderLimit: Int = 2000
  private static let sizeLimit: Int = 2 << 20

  private let identifier: FileIdentifier = FileIdentifier()

  private let fileLimit: Int
  /// The folders that it has looked through.
  private(set) var visited: [String] = []

  package init(fileLimit: Int = 300) {
    self.fileLimit = fileLimit
  }

  /// The files that the catalogue names in the home folder, and those there and in the config folder that may be settings.
  package mutating func find(configFolder: String, home: String) -> [String] {
    var found = identifier.namedFiles.filter { $0.hasPrefix(home + "/") && isSmallFile($0) }
    let hidden = Folders.names(in: home) { $0.hasPrefix(".") }.prefix(500).map { home + "/" + $0 }
    found += hidden.filter { mayBeConfig($0, claimedAs: identifier.formatName(of: $0)) && isSmallFile($0) }
    visited = [home]
    var folders = [(path: configFolder, depth: 0)][...]
    for _ in 0..<Self.folderLimit {
      guard found.count < fileLimit, let (folder, depth) = folders.popFirst() else { break }
      visited.append(folder)
      for (path, format) in entries(in: folder) {
        if Folders.isFolder(path) {
          if depth < 2, path != configFolder + "/knobs" { folders.append((path, depth + 1)) }
        } else if mayBeConfig(path, claimedAs: format), isSmallFile(path) {
          found.append(path)
        }
      }
    }
    return found.uniqued().prefix(fileLimit).sorted { $0.lowercased() < $1.lowercased() }
  }

  /// Beside a program's data there is only more of it, and a lot.
  private func entries(in folder: String) -> [(path: String, format: String?)] {
    let paths = Folders.names(in: folder).prefix(500).filter { !$0.hasPrefix(".") }.map { folder + "/" + $0 }
    let entries = paths.map { (path: $0, format: identifier.formatName(of: $0)) }
    return entries.contains { $0.format == ForeignFormatName.data.rawValue } ? [] : entries
  }

  private func mayBeConfig(_ path: String, claimedAs format: String?) -> Bool {
    let name = path.fileName
    if name.hasSuffix("schema.json") || (name.hasSuffix(".json") && name.contains("lock")) { return false }
    if let format { return ForeignFormatName(rawValue: format) == nil && !name.hasSuffix("sh") }
    return name == "config" || [".conf", ".cfg", "rc"].contains(where: name.hasSuffix)
  }

  private func isSmallFile(_ path: String) -> Bool {
    var status = stat()
    guard stat(path, &status) == 0 else { return false }
    return status.st_mode & S_IFMT == S_IFREG && status.st_size <= Self.sizeLimit
  }
}
