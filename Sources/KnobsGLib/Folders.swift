import CGLib

/// The user's folders.
package enum Folders {
  package static var home: String { String(borrowing: g_get_home_dir()) }
  package static var config: String { String(borrowing: g_get_user_config_dir()) }
  package static var cache: String { String(borrowing: g_get_user_cache_dir()) }
  package static var runtime: String {
    String(borrowing: g_get_user_runtime_dir())
  }
  package static var current: String { String(taking: g_get_current_dir()) }

  package static var state: String {
    let chosen = Environment["XDG_STATE_HOME"]
    return chosen.hasPrefix("/") ? chosen : home + "/.local/state"
  }

  package static var systemConfig: [String] {
    folders(g_get_system_config_dirs())
  }

  /// The user's data folder, and then the system's.
  package static var data: [String] {
    [String(borrowing: g_get_user_data_dir())] + folders(g_get_system_data_dirs())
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

  /// Makes a new folder that is for the user alone, among the temporary ones.
  package static func makeTemporary() -> String? {
    String(takingIfPresent: g_dir_make_tmp("knobs-XXXXXX", nil))
  }

  /// The names in a folder, sorted; none if it cannot be read.
  package static func names(in folder: String) -> [String] {
    guard let listing = g_dir_open(folder, 0, nil) else { return [] }
    defer { g_dir_close(listing) }
    var names: [String] = []
    while let name = g_dir_read_name(listing) {
      names.append(String(cString: name))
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
    return folders
  }
}
