import CGLib
import KnobsGLib

/// The user's other programs.
@MainActor
package enum DesktopIntegration {
  /// Sets the name by which the window manager and screen readers know this process.
  package static func setProgramName(_ name: String, displayName: String) {
    g_set_prgname(name)
    g_set_application_name(displayName)
  }

  /// The ID of the application that opens a type of file.
  package static func defaultApplication(for type: String) -> String? {
    guard let application = g_app_info_get_default_for_type(type, 0) else { return nil }
    defer { g_object_unref(UnsafeMutableRawPointer(application)) }
    return g_app_info_get_id(application).map { String(cString: $0) }
  }

  package static func copyToClipboard(_ text: String) {
    let clipboard = gtk_clipboard_get_default(gdk_display_get_default())
    gtk_clipboard_set_text(clipboard, text, -1)
  }

  /// Opens a file in the user's text editor, whatever its type. Returns the reason if that fails.
  package static func openInEditor(_ path: String) -> String? {
    let editor = g_app_info_get_default_for_type("text/plain", 0)
    guard let editor else { return ControlStrings.noEditor }
    let file = UnsafeMutableRawPointer(g_file_new_for_path(path))
    let files = g_list_append(nil, file)
    var error: UnsafeMutablePointer<GError>?
    defer {
      g_clear_error(&error)
      g_list_free(files)
      g_object_unref(file)
      g_object_unref(UnsafeMutableRawPointer(editor))
    }
    let isLaunched = g_app_info_launch(editor, files, nil, &error) != 0
    return isLaunched ? nil : String(borrowing: error?.pointee.message)
  }
}
