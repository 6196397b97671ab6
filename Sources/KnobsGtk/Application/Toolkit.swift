import CGLib
import Glibc

/// Starts GTK, once, and makes Swift's main actor run under its loop.
@MainActor
package enum Toolkit {
  private static var isStarted: Bool = false

  /// Returns false when there is no display to open.
  package static func start() -> Bool {
    guard !isStarted else { return true }
    guard gtk_init_check(nil, nil) != 0 else { return false }
    isStarted = true
    MainQueue.attachToMainLoop()
    return true
  }

  /// Starts GTK or ends the program with a message, as `gtk_init` does.
  package static func require() {
    guard !start() else { return }
    let name = String(borrowing: g_get_prgname())
    let message = "\(name): cannot open a window: no display answers at DISPLAY or WAYLAND_DISPLAY\n"
    _ = write(STDERR_FILENO, message, message.utf8.count)
    exit(EXIT_FAILURE)
  }

  /// What the user's locale puts before a fraction. GTK has set the locale by the time a widget asks.
  package static var decimalSeparator: Character {
    String(borrowing: localeconv()?.pointee.decimal_point).first ?? "."
  }

  package static func copyToClipboard(_ text: String) {
    gtk_clipboard_set_text(gtk_clipboard_get_default(gdk_display_get_default()), text, -1)
  }
}
