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
  private var openedFiles: [OpenedFile] = []

  /// Opens the window that the command line asks for, and returns when the last one is closed.
  package static func run(_ arguments: Arguments) throws {
    Desktop.setProgramName("knobs", displayName: AppStrings.name)
    let windows = Windows()
    let target = try FileChoice(arguments)
    let request = WindowRequest(
      file: target.file ?? AppForm.file, format: arguments.format,
      schema: arguments.schema, program: target.profile, key: arguments.key)
    guard let opened = try windows.prepare(request) else { return }
    windows.application.run {
      windows.followAppearance()
      let window = windows.makeWindow(for: opened)
      window.afterFirstFrame { Appearance.setIcon(png: Resources.icon) }
      return window
    }
    let unsaved = windows.openedFiles.filter { $0.store.state.value.hasUnsavedChanges }
    guard unsaved.allSatisfy({ $0.drafts?.finish() == true }) else { throw CommandError.changesNotSaved }
  }

  /// Opens a window for the file at `path`, or raises the one that it has.
  @discardableResult
  func open(
    _ path: String, program: Profile? = nil, at key: ConfigPath? = nil, from parent: PreferencesWindow?
  ) -> PreferencesWindow? {
    do {
      guard let opened = try prepare(WindowRequest(file: ConfigFile(path), program: program, key: key)) else {
        return nil
      }
      let window = makeWindow(for: opened)
      application.open(window)
      return window
    } catch {
      parent?.tell(AppStrings.cannotOpen, detail: "\(error).")
      return nil
    }
  }

  /// Gives a file a new window, in which it is read in another format. Nil is the one that Knobs would take.
  func reopen(_ window: PreferencesWindow, as format: ConfigFormat?) {
    guard let opened = openedFiles.first(where: { $0.store === window.store }) else { return }
    let file = opened.request.file
    let request = WindowRequest(file: file, unlocker: opened.unlocker, position: window.position)
    window.closeAndThen { [self] in
      let before = RememberedFiles.entry(for: file).format
      RememberedFiles.update(file) { $0.format = format }
      replace(opened, with: request) {
        RememberedFiles.update(file) { $0.format = before }
      }
    }
  }

  func chooseFile(over window: PreferencesWindow) {
    FileChooser(AppStrings.openFile, for: .file, over: window, at: Folders.config) {
      [self, weak window] in open($0, from: window)
    }
  }

  private func prepare(_ request: WindowRequest) throws -> OpenedFile? {
    guard let opened = try OpenedFile(request, in: workspace, preferences: preferences) else { return nil }
    openedFiles.append(opened)
    return opened
  }

  /// Opens a window in place of one that has closed. If that fails, it opens the file afresh after `undo`.
  private func replace(_ old: OpenedFile, with request: WindowRequest, undo: () -> Void = {}) {
    do {
      try prepare(request).map { application.open(makeWindow(for: $0)) }
    } catch {
      undo()
      open(old.request.file.path, from: nil)?.tell(AppStrings.cannotOpen, detail: "\(error).")
    }
  }

  private func offerUnlocking(of opened: OpenedFile, in options: inout WindowOptions) -> LockNotice {
    let offer = LockNotice(
      opened.unlocker, for: opened.session?.file ?? AppForm.file, store: opened.store,
      profile: opened.session?.profile)
    options.lock = offer.lock(isForeign: opened.store.document.format.foreignReason != nil)
    if opened.isClosed { options.body = .padlock }
    offer.startOver = { [self] window in
      var request = opened.request
      request.unlocker = opened.isClosed ? opened.unlocker : nil
      request.position = window.position
      window.closeAndThen { [self] in replace(opened, with: request) }
    }
    return offer
  }

  /// A file that could not be read gets a new window when it can be, and the helper ends with the last.
  private func followLock(of opened: OpenedFile, through offer: LockNotice, in window: PreferencesWindow) {
    if opened.isClosed {
      let isReadable = opened.store.state.map { $0.failure == nil || $0.failure?.location != nil }
      isReadable.subscribe(window) { window, isReadable, _ in
        if isReadable { offer.startOver(window) }
      }
    }
    window.onDestroy { [self, unlocker = opened.unlocker] in
      // By then a window that takes this one's place has opened.
      DispatchQueue.main.async { [self] in
        if !openedFiles.contains(where: { $0.unlocker === unlocker }) { unlocker.lock() }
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

  private func makeWindow(for opened: OpenedFile) -> PreferencesWindow {
    var options = options(for: opened.request.file)
    let offer = offerUnlocking(of: opened, in: &options)
    options.drafts = opened.drafts
    let window: PreferencesWindow
    if let session = opened.session {
      window = FileWindow(session, windows: self).make(options)
    } else {
      let files = FilesPage(windows: self)
      let search = ProgramSearch(windows: self)
      options.leadingPages = files.form
      options.searchProvider = search
      window = PreferencesWindow(store: opened.store, options: options)
      files.attach(to: window)
      search.window = window
    }
    if let position = opened.request.position { window.position = position }
    FileDropTarget.add(to: window) { [self, weak window] in open($0, from: window) }
    followLock(of: opened, through: offer, in: window)
    hold(opened, for: window)
    remember(opened, in: window)
    if !opened.isClosed, let key = try? opened.request.key.map(opened.source.resolve) {
      window.reveal(key: key)
    }
    return window
  }

  private func options(for file: ConfigFile) -> WindowOptions {
    var about = About(name: AppStrings.name, version: Program.version, summary: AppStrings.summary)
    about.isUnderMIT = true
    var options = WindowOptions(title: AppStrings.preferences, about: about)
    let memory = RememberedFiles.entry(for: file)
    options.showsKeys = preferences.config.appearance.showKeys
    options.page = memory.page
    if let width = memory.width, let height = memory.height {
      options.size = (min(max(width, 340), 8000), min(max(height, 200), 8000))
    }
    options.menu = [[WindowCommand(AppStrings.open, keys: ["<Control>o"], perform: chooseFile)]]
    return options
  }

  private func hold(_ opened: OpenedFile, for window: PreferencesWindow) {
    opened.claim.onRequest = { [weak window, source = opened.source] request in
      guard let window else { return }
      window.raise(token: request.token)
      guard let key = try? source.resolve(ConfigPath(parsing: request.key)) else { return }
      window.reveal(key: key)
    }
    window.onDestroy { [workspace, claim = opened.claim, source = opened.source] in
      claim.release()
      workspace.close(source)
    }
  }

  private func remember(_ opened: OpenedFile, in window: PreferencesWindow) {
    let request = opened.request
    let isOwn = opened.session == nil
    window.afterFirstFrame {
      RememberedFiles.update(request.file) { entry in
        if let format = request.format { entry.format = format }
        if let schema = request.schema { entry.schema = SchemaChoice.absolute(schema) }
        if !isOwn { entry.opened = Time.now }
      }
    }
    window.willClose = { [self] window in
      openedFiles.removeAll { $0.store === window.store }
      RememberedFiles.update(request.file) { entry in
        entry.page = window.pageID
        if !window.isMaximized { (entry.width, entry.height) = window.size }
      }
    }
  }
}
