import KnobsCommands
import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsResources
import KnobsSession

/// The windows of one process: that of Knobs' own settings, and one for each file that is opened from it.
@MainActor
package final class Windows {
  /// What a window is asked for.
  private struct Request {
    var file: ConfigFile
    var format: ConfigFormat?
    var schema: String?
    var program: Profile?
    var key: ConfigPath?
  }

  /// A file that is ready to get its window.
  private struct Opening {
    let request: Request
    let claim: WindowClaim
    let store: Store

    /// Nil for Knobs' own settings.
    let session: FileSession?
  }

  let preferences: ConfigStore<AppConfig> = AppForm.makeStore(isLive: true)

  private let application: Application = Application(id: Program.id, isUnique: false)
  private var stores: [Store] = []

  /// Opens the window that the command line asks for, and returns when the last one is closed.
  package static func run(_ arguments: Arguments) throws {
    Desktop.setProgramName("knobs", displayName: AppWords.name)
    let windows = Windows()
    let target = try arguments.target()
    let request = Request(
      file: target.file ?? AppForm.file, format: arguments.format,
      schema: arguments.schema, program: target.profile, key: arguments.key)
    guard let opening = try windows.prepare(request) else { return }
    windows.application.run {
      windows.followAppearance()
      let window = windows.makeWindow(for: opening)
      window.afterFirstFrame { Appearance.setIcon(png: Resources.icon) }
      return window
    }
    if windows.stores.contains(where: \.state.value.hasUnsavedChanges) {
      throw CommandFault.changesNotSaved
    }
  }

  /// Opens a window for the file at `path`, or raises the one that it has.
  @discardableResult
  func open(
    _ path: String, program: Profile? = nil, at key: ConfigPath? = nil, from parent: PreferencesWindow?
  ) -> PreferencesWindow? {
    do {
      guard let opening = try prepare(Request(file: ConfigFile(path), program: program, key: key)) else {
        return nil
      }
      let window = makeWindow(for: opening)
      application.open(window)
      return window
    } catch {
      parent?.tell(AppWords.cannotOpen, detail: "\(error).")
      return nil
    }
  }

  /// Gives a file a new window, in which it is read in another format. Nil is the one that Knobs would take.
  func reopen(_ window: PreferencesWindow, as format: ConfigFormat?) {
    window.closeAndThen { [self, file = window.store.file] in
      let before = RememberedFiles.entry(for: file).format
      RememberedFiles.update(file) { $0.format = format }
      do {
        try prepare(Request(file: file)).map { application.open(makeWindow(for: $0)) }
      } catch {
        RememberedFiles.update(file) { $0.format = before }
        open(file.path, from: nil)?.tell(AppWords.cannotOpen, detail: "\(error).")
      }
    }
  }

  func chooseFile(over window: PreferencesWindow) {
    FileChooser(AppWords.openFile, for: .file, over: window, at: Folders.config) {
      [self, weak window] in open($0, from: window)
    }
  }

  /// Does all that can fail, and needs no display. Nil if the file has a window already.
  private func prepare(_ request: Request) throws -> Opening? {
    let file = request.file
    guard let claim = WindowClaim(file: file, key: request.key?.description ?? "") else { return nil }
    var session: FileSession?
    if file.realPath != AppForm.file.realPath {
      session = try FileSession(
        file: file, format: request.format, schemaPath: request.schema, program: request.program,
        preferences: preferences.cautious, isLive: true)
      // The row that is asked for may be one that only the manual has.
      if request.key == nil { session?.manual.startReading() } else { session?.manual.read() }
    }
    let store = session?.store ?? preferences.core
    if let failure = store.state.value.failure {
      // A mistake in the text can be mended while the window waits. Anything else is no config file.
      if session != nil, !failure.isMistakeInText { throw failure }
    } else if let key = try request.key.map(store.resolve), store.form.route(to: key) == nil {
      throw CommandFault.noSuchRow(key)
    }
    stores.append(store)
    return Opening(request: request, claim: claim, store: store, session: session)
  }

  private func followAppearance() {
    let wishes = combine(preferences.config.appearance, ColorScheme().prefersDark)
    wishes.observe(on: preferences) { _, wishes in
      let (look, desktopIsDark) = (wishes.first, wishes.second)
      let isDark = look.style == .system ? desktopIsDark : look.style == .dark
      Appearance.setTheme(look.theme, isDark: isDark)
      Appearance.setTextScale(look.textScale)
    }
  }

  private func makeWindow(for opening: Opening) -> PreferencesWindow {
    var options = options(for: opening.request.file)
    let window: PreferencesWindow
    if let session = opening.session {
      window = FileWindow(session, windows: self).make(options)
    } else {
      let files = FilesPage(windows: self)
      let search = ProgramSearch(windows: self)
      options.leadingPages = files.form
      options.furtherSearch = search
      window = PreferencesWindow(store: opening.store, options: options)
      files.attach(to: window)
      search.window = window
    }
    window.acceptDroppedFiles { [self, weak window] in open($0, from: window) }
    hold(opening.claim, for: window)
    remember(opening, in: window)
    if let key = try? opening.request.key.map(opening.store.resolve) {
      window.reveal(key: key)
    }
    return window
  }

  private func options(for file: ConfigFile) -> WindowOptions {
    var about = About(name: AppWords.name, version: Program.version, summary: AppWords.summary)
    about.isUnderMIT = true
    var options = WindowOptions(title: AppWords.preferences, about: about)
    let memory = RememberedFiles.entry(for: file)
    options.showsKeys = preferences.config.appearance.showKeys
    options.page = memory.page
    if let width = memory.width, let height = memory.height {
      options.size = (min(max(width, 340), 8000), min(max(height, 200), 8000))
    }
    options.menu = [[WindowCommand(AppWords.open, keys: ["<Control>o"], perform: chooseFile)]]
    return options
  }

  private func hold(_ claim: WindowClaim, for window: PreferencesWindow) {
    claim.onRequest = { [weak window] request in
      guard let window else { return }
      window.raise(token: request.token)
      guard let key = try? window.store.resolve(ConfigPath(parsing: request.key)) else { return }
      window.reveal(key: key)
    }
    window.onDestroy { claim.release() }
  }

  private func remember(_ opening: Opening, in window: PreferencesWindow) {
    let request = opening.request
    let isOwn = opening.session == nil
    window.afterFirstFrame {
      RememberedFiles.update(request.file) { entry in
        if let format = request.format { entry.format = format }
        if let schema = request.schema { entry.schema = SchemaChoice.absolute(schema) }
        if !isOwn { entry.opened = Time.now }
      }
    }
    window.willClose = { [self] window in
      stores.removeAll { $0 === window.store }
      RememberedFiles.update(request.file) { entry in
        entry.page = window.pageID
        if !window.isMaximized { (entry.width, entry.height) = window.size }
      }
    }
  }
}
