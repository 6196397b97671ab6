import CGLib
import Glibc
import KnobsGLib

/// Starts GTK, once, and makes Swift's main actor run under its loop.
@MainActor
package enum GtkRuntime {
  private static var isStarted: Bool = false

  /// Returns false when there is no display to open.
  package static func start() -> Bool {
    guard !isStarted else { return true }
    guard gtk_init_check(nil, nil) != 0 else { return false }
    isStarted = true
    Localization.useCatalogue()
    MainQueue.attachToMainLoop()
    return true
  }

  /// Starts GTK or ends the program with a message, as `gtk_init` does.
  package static func require() {
    guard !start() else { return }
    printError(ControlStrings.noDisplay(program: String(borrowing: g_get_prgname())))
    exit(EXIT_FAILURE)
  }

  /// Has another thread read the system's list of fonts, which the first text would otherwise wait for.
  static func findFontsMeanwhile() {
    inBackground {
      // A font map is for one thread, but that list is shared.
      let map = pango_cairo_font_map_new()
      var families: UnsafeMutablePointer<UnsafeMutablePointer<PangoFontFamily>?>?
      var count: Int32 = 0
      pango_font_map_list_families(map, &families, &count)
      g_free(families)
      g_object_unref(map)
    }
  }
}
