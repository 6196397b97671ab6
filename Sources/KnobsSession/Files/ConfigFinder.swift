import Glibc
import KnobsDocument
import KnobsGLib

/// Looks for config files where programs keep them.
package enum ConfigFinder {
  private static let dotfiles: [String] = [
    ".gitconfig", ".editorconfig", ".npmrc", ".wgetrc", ".cargo/config.toml",
    ".ssh/config", ".clang-format", ".rustfmt.toml", ".prettierrc", ".condarc",
    ".yamllint", ".aws/config", ".docker/config.json", ".alacritty.toml",
    ".aerospace.toml",
  ]

  /// What browsers, and programs built on one, keep beside their settings is data, and there is a lot of it.
  private static let dataSigns: Set<String> = ["Local State", "Cookies", "GPUCache", "Crashpad"]
  private static let fileLimit: Int = 300
  private static let folderLimit: Int = 2000
  private static let sizeLimit: Int = 2 << 20

  package static func find(configFolder: String, home: String) -> [String] {
    var found = dotfiles.map { home + "/" + $0 }.filter(isSmallFile)
    var folders = [(path: configFolder, depth: 0)][...]
    for _ in 0..<folderLimit {
      guard found.count < fileLimit, let (folder, depth) = folders.popFirst() else { break }
      for path in entries(in: folder) {
        if Folders.isFolder(path) {
          if depth < 2, path != configFolder + "/knobs" {
            folders.append((path, depth + 1))
          }
        } else if looksLikeConfig(path), isSmallFile(path) {
          found.append(path)
        }
      }
    }
    return found.prefix(fileLimit).sorted { $0.lowercased() < $1.lowercased() }
  }

  private static func entries(in folder: String) -> [String] {
    var names = Folders.names(in: folder)
    if names.contains(where: dataSigns.contains) { names.removeAll { $0 != "User" } }
    return names.prefix(500).filter { !$0.hasPrefix(".") }.map { folder + "/" + $0 }
  }

  private static func looksLikeConfig(_ path: String) -> Bool {
    let name = path.fileName
    if name.hasSuffix("schema.json") { return false }
    if name.hasSuffix(".json"), name.contains("lock") { return false }
    let format = KnownFiles.format(ofPaths: [path])
    if let format { return format.foreignReason == nil && !name.hasSuffix("sh") }
    return name == "config" || [".conf", ".cfg", "rc"].contains(where: name.hasSuffix)
  }

  private static func isSmallFile(_ path: String) -> Bool {
    var status = stat()
    guard stat(path, &status) == 0 else { return false }
    return status.st_mode & S_IFMT == S_IFREG && status.st_size <= sizeLimit
  }
}
