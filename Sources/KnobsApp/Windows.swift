import Dispatch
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
  let preferences: ConfigStore<AppConfig> = AppForm.makeStore(isLive: true)

  private let application: Application = Application(id: Program.id, isUnique: false)
  private lazy var workspace: Workspace = Workspace(preferences: preferences.cautious, isLive: true)
  private var openings: [Opening] = []

  /// Opens the window that the command line asks for, and returns when the last one is closed.
  package static func run(_ arguments: Arguments) throws {
    Desktop.setProgramName("knobs", displayName: AppWords.name)
    let windows = Windows()
    let target = try FileChoice(arguments)
    let request = WindowRequest(
      file: target.file ?? AppForm.file, format: arguments.format,
      schema: arguments.schema, program: target.profile, key: arguments.key)
    guard let opening = try windows.prepare(request) else { return }
    windows.application.run {
      windows.followAppearance()
      let window = windows.makeWindow(for: opening)
      window.afterFirstFrame { Appearance.setIcon(png: Resources.icon) }
      return window
    }
    let unsaved = windows.openings.filter { $0.store.state.value.hasUnsavedChanges }
    guard unsaved.allSatisfy({ $0.drafts?.finish() == true }) else { throw CommandFault.changesNotSaved }
  }

  /// Opens a window for the file at `path`, or raises the one that it has.
  @discardableResult
  func open(
    _ path: String, program: Profile? = nil, at key: ConfigPath? = nil, from parent: PreferencesWindow?
  ) -> PreferencesWindow? {
    do {
      guard let opening = try prepare(WindowRequest(file: ConfigFile(path), program: program, key: key)) else {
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
    guard let opening = openings.first(where: { $0.store === window.store }) else { return }
    let file = opening.request.file
    let request = WindowRequest(file: file, unlocker: opening.unlocker, position: window.position)
    window.closeAndThen { [self] in
      let before = RememberedFiles.entry(for: file).format
      RememberedFiles.update(file) { $0.format = format }
      replace(opening, with: request) {
        RememberedFiles.update(file) { $0.format = before }
      }
    }
  }

  func chooseFile(over window: PreferencesWindow) {
    FileChooser(AppWords.openFile, for: .file, over: window, at: Folders.config) {
      [self, weak window] in open($0, from: window)
    }
  }

  private func prepare(_ request: WindowRequest) throws -> Opening? {
    guard let opening = try Opening(request, in: workspace, preferences: preferences) else { return nil }
    openings.append(opening)
    return opening
  }

  /// Opens a window in place of one that has closed. If that fails, it opens the file afresh after `undo`.
  private func replace(_ old: Opening, with request: WindowRequest, undo: () -> Void = {}) {
    do {
      try prepare(request).map { application.open(makeWindow(for: $0)) }
    } catch {
      undo()
      open(old.request.file.path, from: nil)?.tell(AppWords.cannotOpen, detail: "\(error).")
    }
  }

  private func offerUnlocking(of opening: Opening, in options: inout WindowOptions) -> UnlockOffer {
    let offer = UnlockOffer(
      opening.unlocker, for: opening.session?.file ?? AppForm.file, store: opening.store,
      profile: opening.session?.profile)
    options.lock = offer.lock(isForeign: opening.store.document.format.foreignSign != nil)
    if opening.isClosed { options.body = .padlock }
    offer.startOver = { [self] window in
      var request = opening.request
      request.unlocker = opening.isClosed ? opening.unlocker : nil
      request.position = window.position
      window.closeAndThen { [self] in replace(opening, with: request) }
    }
    return offer
  }

  /// A file that could not be read gets a new window when it can be, and the helper ends with the last.
  private func followLock(of opening: Opening, through offer: UnlockOffer, in window: PreferencesWindow) {
    if opening.isClosed {
      let isReadable = opening.store.state.map { $0.failure == nil || $0.failure?.location != nil }
      isReadable.subscribe(window) { window, isReadable, _ in
        if isReadable { offer.startOver(window) }
      }
    }
    window.onDestroy { [self, unlocker = opening.unlocker] in
      // By then a window that takes this one's place has opened.
      DispatchQueue.main.async { [self] in
        if !openings.contains(where: { $0.unlocker === unlocker }) { unlocker.lock() }
      }
    }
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
    let offer = offerUnlocking(of: opening, in: &options)
    options.drafts = opening.drafts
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
    if let position = opening.request.position { window.position = position }
    FileDropTarget.add(to: window) { [self, weak window] in open($0, from: window) }
    followLock(of: opening, through: offer, in: window)
    hold(opening, for: window)
    remember(opening, in: window)
    if !opening.isClosed, let key = try? opening.request.key.map(opening.source.resolve) {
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

  private func hold(_ opening: Opening, for window: PreferencesWindow) {
    opening.claim.onRequest = { [weak window, source = opening.source] request in
      guard let window else { return }
      window.raise(token: request.token)
      guard let key = try? source.resolve(ConfigPath(parsing: request.key)) else { return }
      window.reveal(key: key)
    }
    window.onDestroy { [workspace, claim = opening.claim, source = opening.source] in
      claim.release()
      workspace.close(source)
    }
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
      openings.removeAll { $0.store === window.store }
      RememberedFiles.update(request.file) { entry in
        entry.page = window.pageID
        if !window.isMaximized { (entry.width, entry.height) = window.size }
      }
    }
  }
}
