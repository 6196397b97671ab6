import CGLib

/// The user's folders and programs.
@MainActor
package enum Desktop {
  package static var homeFolder: String { String(borrowing: g_get_home_dir()) }
  package static var accountName: String { String(borrowing: g_get_user_name()) }
  package static var configFolder: String { String(borrowing: g_get_user_config_dir()) }

  /// Sets the name by which the window manager and screen readers know this process.
  package static func setProgramName(_ name: String, displayName: String) {
    g_set_prgname(name)
    g_set_application_name(displayName)
  }

  package static func abbreviatingHome(_ path: String) -> String {
    (path + "/").hasPrefix(homeFolder + "/") ? "~" + path.dropFirst(homeFolder.count) : path
  }

  /// Opens a file in the user's text editor, whatever its type. Returns the reason if that fails.
  package static func openInEditor(_ path: String) -> String? {
    guard let editor = g_app_info_get_default_for_type("text/plain", 0) else { return "No text editor is installed" }
    let file = UnsafeMutableRawPointer(g_file_new_for_path(path))
    let files = g_list_append(nil, file)
    defer {
      g_list_free(files)
      g_object_unref(file)
      g_object_unref(UnsafeMutableRawPointer(editor))
    }
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    return g_app_info_launch(editor, files, nil, &error) != 0 ? nil : String(borrowing: error?.pointee.message)
  }
}
