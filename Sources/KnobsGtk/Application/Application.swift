import CGLib
import Glibc
import KnobsGLib

/// A GtkApplication under which main-actor tasks run.
///
/// Call it from a synchronous `main`. When the last window closes, and on SIGTERM, SIGINT or SIGHUP, it saves what every
/// `ConfigStore` has pending.
///
/// ```swift
/// Application(id: "org.example.App").run { PreferencesWindow(store) }
/// ```
@MainActor
public final class Application {
  /// The application that is running.
  package private(set) static weak var current: Application?

  private let id: String
  private let isUnique: Bool
  private weak var mainWindow: Window?
  private var windows: [Window] = []
  private var launchHandler: (@MainActor (Launch) -> Void)?
  private var application: UnsafeMutablePointer<GtkApplication>?

  /// Makes an application. Starting it a second time raises the window of the first.
  ///
  /// - Parameter id: A name in reverse-DNS form, the same as that of the desktop entry.
  public convenience init(id: String) {
    self.init(id: id, isUnique: true)
    // The app may call GTK itself before it runs. Without a display, it may still have a command line to serve.
    _ = GtkRuntime.start()
  }

  package init(id: String, isUnique: Bool) {
    self.id = id
    self.isUnique = isUnique
  }

  /// Has ``run(_:)`` call `handler` for the first launch and for each later one, once the main window is shown.
  ///
  /// ```swift
  /// application.onLaunch { launch in open(launch.arguments, in: launch.workingDirectory) }
  /// ```
  public func onLaunch(_ handler: @escaping @MainActor (Launch) -> Void) {
    launchHandler = handler
  }

  /// Opens the window that `makeWindow` returns, and returns when the application has ended.
  public func run(_ makeWindow: @escaping @MainActor () -> Window) {
    GtkRuntime.require()
    GtkRuntime.findFontsMeanwhile()
    knobs_exit_when_display_is_lost()
    let isValid = g_application_id_is_valid(id) != 0
    if !isValid { knobs_warn(DeveloperWarning.badApplicationID(id)) }
    let flags = knobs_application_flags(isUnique.gboolean, (launchHandler != nil).gboolean)
    guard let application = gtk_application_new(isValid ? id : nil, flags) else { return }
    self.application = application
    Self.current = self
    defer {
      Self.current = nil
      self.application = nil
      g_object_unref(application)
    }
    FeedbackLoop.log = { knobs_warn($0) }
    GObjectSignal.observe(application, "activate") { [self] in
      let window = mainWindow ?? makeWindow()
      mainWindow = window
      // Those that were opened before the application ran count too.
      for earlier in windows {
        gtk_window_set_application(earlier.cast(), application)
      }
      open(window)
    }
    GObjectSignal.connect(application, "command-line") { [self] emission in
      g_application_activate(application.cast())
      emission.pointer(at: 0, to: GApplicationCommandLine.self).map { launchHandler?(Launch($0)) }
      return false
    }
    let quit: GSourceFunc = { application in
      g_application_quit(application?.assumingMemoryBound(to: GApplication.self))
      return 1
    }
    let signalSources = [SIGTERM, SIGINT, SIGHUP].map { g_unix_signal_add($0, quit, application) }
    if launchHandler == nil {
      g_application_run(application.cast(), 0, nil)
    } else {
      g_application_run(application.cast(), CommandLine.argc, CommandLine.unsafeArgv)
    }
    if !windows.isEmpty { ShutdownEvents.interruption.announce() }
    // Destroying a window commits the edit in progress.
    for window in windows { window.destroy() }
    // The windows must leave the screen now, since the last save may have to wait.
    gdk_display_flush(gdk_display_get_default())
    ShutdownEvents.exit.announce()
    for source in signalSources { g_source_remove(source) }
  }

  /// Shows a window, and keeps the application running for as long as it is open.
  public func open(_ window: Window) {
    guard !window.isDestroyed else { return }
    if !windows.contains(where: { $0 === window }) {
      windows.append(window)
      window.onDestroy { [weak self] in self?.windows.removeAll(where: \.isDestroyed) }
      gtk_window_set_application(window.cast(), application)
    }
    window.present()
  }

  /// Closes all windows, saves what every `ConfigStore` has pending, and lets ``run(_:)`` return.
  public func quit() {
    if let application { g_application_quit(application.cast()) }
  }
}
