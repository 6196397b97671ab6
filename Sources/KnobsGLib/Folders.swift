import CGLib
import Glibc

/// The user's folders. As the XDG specification says, a variable that holds no absolute path is ignored.
package enum Folders {
  package static var home: String { absolute(g_get_home_dir()) ?? Environment.accountHome }
  package static var config: String { absolute(g_get_user_config_dir()) ?? home + "/.config" }
  package static var cache: String { absolute(g_get_user_cache_dir()) ?? home + "/.cache" }
  package static var runtime: String { absolute(g_get_user_runtime_dir()) ?? cache }
  package static var state: String { absolute(g_getenv("XDG_STATE_HOME")) ?? home + "/.local/state" }
  package static var current: String { String(taking: g_get_current_dir()) }

  package static var systemConfig: [String] {
    folders(g_get_system_config_dirs())
  }

  /// The user's data folder, and then the system's.
  package static var data: [String] {
    [absolute(g_get_user_data_dir()) ?? home + "/.local/share"] + folders(g_get_system_data_dirs())
  }

  /// Has GTK, and the programs that Knobs runs, ignore such variables too. Call it before any folder is asked for.
  package static func dropRelativeVariables() {
    if !Environment["HOME"].isAbsolutePath { g_setenv("HOME", Environment.accountHome, 1) }
    for variable in ["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"] {
      if !Environment[variable].isAbsolutePath { g_unsetenv(variable) }
    }
  }

  /// The path with `~` for the home folder.
  package static func abbreviatingHome(_ path: String) -> String {
    guard (path + "/").hasPrefix(home + "/") else { return path }
    return "~" + path.dropFirst(home.count)
  }

  package static func isFolder(_ path: String) -> Bool {
    g_file_test(path, G_FILE_TEST_IS_DIR) != 0
  }

  /// Makes a folder and those above it, for the user alone. On failure it returns false and sets `errno`.
  @discardableResult
  package static func make(_ path: String) -> Bool {
    g_mkdir_with_parents(path, 0o700) == 0
  }

  /// The same for a folder that is not Knobs' own, which root makes for whoever is to use it.
  ///
  /// Unless it `isPrivate`, the umask says who else may enter it.
  @discardableResult
  package static func makeForUser(_ path: String, isPrivate: Bool) -> Bool {
    guard !fileExists(at: path) else { return make(path) }
    guard makeForUser(path.folder, isPrivate: isPrivate) else { return false }
    guard g_mkdir_with_parents(path, isPrivate ? 0o700 : 0o777) == 0 else { return false }
    SudoOwnership.handOver(path)
    return true
  }

  /// Where temporary files may go, the best first.
  package static var temporary: [String] {
    [absolute(g_get_tmp_dir()), "/tmp", runtime, "/var/tmp"].compactMap { $0 }
  }

  /// Makes a folder with a new name, for the user alone.
  package static func makeTemporary(in parent: String) -> String? {
    var template = Array((parent.pathComponents.map { "/" + $0 }.joined() + "/knobs-XXXXXX").utf8CString)
    return template.withUnsafeMutableBufferPointer { g_mkdtemp($0.baseAddress).map { String(cString: $0) } }
  }

  /// Removes a folder of the user's own with all that is in it. No link is followed.
  package static func removeTree(_ path: String) {
    guard unlink(path) != 0, errno == EISDIR else { return }
    chmod(path, 0o700)
    for name in names(in: path) { removeTree(path + "/" + name) }
    rmdir(path)
  }

  /// The names in a folder, sorted; none if it cannot be read.
  package static func names(in folder: String, where isWanted: (String) -> Bool = { _ in true }) -> [String] {
    guard let listing = g_dir_open(folder, 0, nil) else { return [] }
    defer { g_dir_close(listing) }
    var names: [String] = []
    while let name = g_dir_read_name(listing).map(String.init(cString:)) {
      if isWanted(name) { names.append(name) }
    }
    return names.sorted()
  }

  private static func folders(_ list: UnsafePointer<UnsafePointer<CChar>?>?) -> [String] {
    var folders: [String] = []
    var next = list
    while let folder = next?.pointee {
      folders.append(String(cString: folder))
      next = next?.successor()
    }
    return folders.filter(\.isAbsolutePath)
  }

  private static func absolute(_ folder: UnsafePointer<CChar>?) -> String? {
    let path = String(borrowing: folder)
    return path.isAbsolutePath ? path : nil
  }
}
