import CGLib

/// One group of a file that GLib reads, such as a desktop entry.
package final class KeyFile {
  private let file: OpaquePointer?
  private let group: String

  /// Nil if it cannot be read.
  package init?(at path: String, group: String) {
    file = g_key_file_new()
    self.group = group
    guard g_file_test(path, G_FILE_TEST_IS_REGULAR) != 0,
      g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, nil) != 0
    else { return nil }
  }

  deinit {
    g_key_file_unref(file)
  }

  /// In the user's language, if the file has that.
  package subscript(key: String) -> String? {
    String(takingIfPresent: g_key_file_get_locale_string(file, group, key, nil, nil))
  }
}
