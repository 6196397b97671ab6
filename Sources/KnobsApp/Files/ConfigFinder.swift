import CGLib
import Glibc
import KnobsDocument
import KnobsStore

/// Looks for config files where programs keep them.
enum ConfigFinder {
  private static let dotfiles: [String] = [
    ".gitconfig", ".editorconfig", ".npmrc", ".wgetrc", ".cargo/config.toml", ".ssh/config", ".clang-format",
    ".rustfmt.toml",
    ".prettierrc", ".condarc", ".yamllint", ".aws/config", ".docker/config.json", ".alacritty.toml", ".aerospace.toml",
  ]

  /// What browsers, and programs built on one, keep beside their settings is data, and there is a lot of it.
  private static let dataSigns: Set<String> = ["Local State", "Cookies", "GPUCache", "Crashpad"]
  private static let limit: Int = 300
  private static let sizeLimit: Int = 2 << 20

  static func find(configFolder: String, home: String) -> [String] {
    var found = dotfiles.map { home + "/" + $0 }.filter(isSmallFile)
    var folders = [(path: configFolder, depth: 0)][...]
    var visits = 0
    while let (folder, depth) = folders.popFirst(), found.count < limit, visits < 2000 {
      visits += 1
      let all = names(inFolder: folder)
      for name in all.contains(where: dataSigns.contains) ? all.filter({ $0 == "User" }) : Array(all.prefix(500))
      where !name.hasPrefix(".") {
        let path = folder + "/" + name
        if g_file_test(path, G_FILE_TEST_IS_DIR) != 0 {
          if depth < 2, path != configFolder + "/knobs" { folders.append((path, depth + 1)) }
        } else if looksLikeConfig(path), isSmallFile(path) {
          found.append(path)
        }
      }
    }
    return found.prefix(limit).sorted { $0.lowercased() < $1.lowercased() }
  }

  private static func looksLikeConfig(_ path: String) -> Bool {
    let name = path.fileName
    guard !name.hasSuffix("schema.json"), !name.contains("lock") || !name.hasSuffix(".json") else { return false }
    return ConfigFormat(path: path) != nil || name == "config"
      || [".conf", ".cfg", "rc"].contains(where: name.hasSuffix)
  }

  static func isSmallFile(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG && status.st_size <= sizeLimit
  }
}
