import CGLib
import Glibc
import KnobsGLib

/// Starts GTK, once, and makes Swift's main actor run under its loop.
@MainActor
package enum Toolkit {
  private static var isStarted: Bool = false

  /// Returns false when there is no display to open.
  package static func start() -> Bool {
    guard !isStarted else { return true }
    guard gtk_init_check(nil, nil) != 0 else { return false }
    isStarted = true
    Language.useCatalogue()
    MainQueue.attachToMainLoop()
    return true
  }

  /// Starts GTK or ends the program with a message, as `gtk_init` does.
  package static func require() {
    guard !start() else { return }
    printError(ControlText.noDisplay(program: String(borrowing: g_get_prgname())))
    exit(EXIT_FAILURE)
  }

}
