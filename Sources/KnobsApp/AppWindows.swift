import Dispatch
import KnobsCommands
import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsResources
import KnobsSession

/// The windows of one process: the home, and one for each file that is opened, Knobs' own among them.
@MainActor
package final class AppWindows {
  let preferences: OwnPreferences = OwnPreferences()

  private let application: Application = Application(id: KnobsProgram.id, isUnique: false)
  private lazy var workspace: Workspace = Workspace(preferences: preferences.config, isLive: true)
  private var preparedWindows: [PreparedWindow] = []
  /// By the real path of their files.
  private var shown: [String: PreferencesWindow] = [:]

  /// Opens the window that the command line asks for, and returns when the last one is closed.
  package static func run(_ arguments: Arguments) throws {
    Heap.expect(megabytes: 16)
    DesktopIntegration.setProgramName("knobs", displayName: AppStrings.name)
    let windows = AppWindows()
    let target = try TargetFile(arguments)
    let makeWindow: @MainActor () -> PreferencesWindow
    if target.file == nil, arguments.key == nil {
      guard let home = windows.prepareHome() else { return }
      makeWindow = home
    } else {
      let request = WindowRequest(
        file: target.file ?? OwnSettings.file, format: arguments.format,
        schema: arguments.schema, program: target.profile, key: arguments.key)
      guard let prepared = try windows.prepare(request) else { return }
      makeWindow = { windows.makeWindow(for: prepared) }
    }
    windows.application.run {
      windows.followAppearance()
      let window = makeWindow()
      window.afterFirstFrame {
        AppearanceOverrides.setIcon(png: Resources.icon)
        windows.preferences.open()
      }
      return window
    }
    let unsaved = windows.preparedWindows.filter { $0.store.state.value.hasUnsavedChanges }
    guard unsaved.allSatisfy({ $0.drafts?.finish() == true }) else { throw CommandError.changesNotSaved }
  }

  /// Opens a window for the file at `path`, or raises the one that it has.
  @discardableResult
  func open(
    _ path: String, program: Profile? = nil, at key: ConfigPath? = nil, titled title: String? = nil,
    from parent: PreferencesWindow?
  ) -> PreferencesWindow? {
    do {
      let request = WindowRequest(file: ConfigFile(path), program: program, key: key, title: title)
      let new = try prepare(request).map(makeWindow)
      if let title { shown[request.file.realPath]?.revealFeatured(titled: title) }
      new.map(application.open)
      return new
    } catch {
      parent?.tell(AppStrings.cannotOpen, detail: "\(error).")
      return nil
    }
  }

  /// Gives a file a new window, in which it is read in another format. Nil is the one that Knobs would take.
  func reopen(_ window: PreferencesWindow, as format: ConfigFormat?) {
    guard let prepared = preparedWindows.first(where: { $0.store === window.store }) else { return }
    let file = prepared.request.file
    let request = WindowRequest(file: file, unlocker: prepared.unlocker, position: window.position)
    window.closeAndThen { [self] in
      let before = RememberedFiles.entry(for: file).format
      RememberedFiles.update(file) { $0.format = format }
      replace(prepared, with: request) {
        RememberedFiles.update(file) { $0.format = before }
      }
    }
  }

  var homeCommand: WindowCommand {
    WindowCommand(AppStrings.home, keys: ["<Alt>Home"]) { [self] _ in prepareHome().map { application.open($0()) } }
  }

  var preferencesCommand: WindowCommand {
    WindowCommand(AppStrings.preferences, keys: ["<Control>comma"]) { [self] in open(OwnSettings.file.path, from: $0) }
  }

  func chooseFile(over window: PreferencesWindow) {
    FileChooser(AppStrings.openFile, for: .file, over: window, at: Folders.config) {
      [self, weak window] in open($0, from: window)
    }
  }

  /// What makes the home window. Nil if there is one already, which is then raised.
  private func prepareHome() -> (@MainActor () -> PreferencesWindow)? {
    // It is no file, but is locked and remembered as one.
    let place = ConfigFile(StateFolder.path)
    guard let claim = SingleWindowLock(file: place, key: "") else { return nil }
    let programs = InstalledPrograms()
    return { [self] in
      var options = options(for: place)
      (options.title, options.page) = (AppStrings.name, nil)
      let window = HomeWindow(of: programs.all, windows: self).make(options)
      FileDropTarget.add(to: window) { [self, weak window] in open($0, from: window) }
      window.keepDialogsToItself()
      claim.onRequest = { [weak window] in window?.raise(token: $0.token) }
      window.onDestroy { claim.release() }
      window.willClose = { Self.rememberLayout(of: $0, for: place) }
      return window
    }
  }

  private func prepare(_ request: WindowRequest) throws -> PreparedWindow? {
    guard let prepared = try PreparedWindow(request, in: workspace, preferences: preferences) else { return nil }
    preparedWindows.append(prepared)
    return prepared
  }

  /// Opens a window in place of one that has closed. If that fails, it opens the file afresh after `undo`.
  private func replace(_ old: PreparedWindow, with request: WindowRequest, undo: () -> Void = {}) {
    do {
      try prepare(request).map { application.open(makeWindow(for: $0)) }
    } catch {
      undo()
      open(old.request.file.path, from: nil)?.tell(AppStrings.cannotOpen, detail: "\(error).")
    }
  }

  private func offerUnlocking(of prepared: PreparedWindow, in options: inout WindowOptions) -> LockNotice {
    let offer = LockNotice(
      prepared.unlocker, for: prepared.session?.file ?? OwnSettings.file, store: prepared.store,
      profile: prepared.session?.profile)
    options.lock = offer.lock(isForeign: prepared.store.document.format.foreignReason != nil)
    if prepared.isUnreadable { options.body = .padlock }
    offer.startOver = { [self] window in
      var request = prepared.request
      request.unlocker = prepared.isUnreadable ? prepared.unlocker : nil
      request.position = window.position
      window.closeAndThen { [self] in replace(prepared, with: request) }
    }
    return offer
  }

  /// A file that could not be read gets a new window when it can be, and the helper ends with the last.
  private func followLock(of prepared: PreparedWindow, through offer: LockNotice, in window: PreferencesWindow) {
    if prepared.isUnreadable {
      let isReadable = prepared.store.state.map { $0.failure == nil || $0.failure?.location != nil }
      isReadable.subscribe(window) { window, isReadable, _ in
        if isReadable { offer.startOver(window) }
      }
    }
    window.onDestroy { [self, unlocker = prepared.unlocker] in
      // By then a window that takes this one's place has opened.
      DispatchQueue.main.async { [self] in
        if !preparedWindows.contains(where: { $0.unlocker === unlocker }) { unlocker.lock() }
      }
    }
  }

  private func followAppearance() {
    let wishes = combine(preferences.config.map(\.appearance), DesktopColorScheme().prefersDark)
    wishes.observe(on: preferences) { _, wishes in
      let (look, desktopIsDark) = (wishes.first, wishes.second)
      let isDark = look.style == .system ? desktopIsDark : look.style == .dark
      AppearanceOverrides.setTheme(look.theme, isDark: isDark)
      AppearanceOverrides.setTextScale(look.textScale)
    }
  }

  private func makeWindow(for prepared: PreparedWindow) -> PreferencesWindow {
    var options = options(for: prepared.request.file)
    let offer = offerUnlocking(of: prepared, in: &options)
    options.drafts = prepared.drafts
    let window: PreferencesWindow
    if let session = prepared.session {
      window = FileWindowBuilder(session, windows: self).make(options)
    } else {
      options.menu[0].append(homeCommand)
      window = PreferencesWindow(store: prepared.store, options: options)
    }
    if let position = prepared.request.position { window.position = position }
    FileDropTarget.add(to: window) { [self, weak window] in open($0, from: window) }
    window.keepDialogsToItself()
    followLock(of: prepared, through: offer, in: window)
    hold(prepared, for: window)
    remember(prepared, in: window)
    if !prepared.isUnreadable, let key = try? prepared.request.key.map(prepared.source.resolve) {
      window.reveal(key: key)
    }
    return window
  }

  private func options(for file: ConfigFile) -> WindowOptions {
    var about = About(name: AppStrings.name, version: KnobsProgram.version, summary: AppStrings.summary)
    about.isUnderMIT = true
    var options = WindowOptions(title: AppStrings.preferences, about: about)
    let memory = RememberedFiles.entry(for: file)
    options.showsKeys = preferences.config.map(\.appearance.showKeys)
    options.page = memory.page
    if let width = memory.width, let height = memory.height {
      options.size = (min(max(width, 340), 8000), min(max(height, 200), 8000))
    }
    options.menu = [[WindowCommand(AppStrings.open, keys: ["<Control>o"], perform: chooseFile)]]
    return options
  }

  private func hold(_ prepared: PreparedWindow, for window: PreferencesWindow) {
    prepared.claim.onRequest = { [weak window, source = prepared.source] request in
      guard let window else { return }
      window.raise(token: request.token)
      guard let key = try? source.resolve(ConfigPath(parsing: request.key)) else { return }
      window.reveal(key: key)
    }
    let path = prepared.request.file.realPath
    shown[path] = window
    window.onDestroy { [self, claim = prepared.claim, source = prepared.source] in
      shown[path] = nil
      claim.release()
      workspace.close(source)
    }
  }

  private func remember(_ prepared: PreparedWindow, in window: PreferencesWindow) {
    let request = prepared.request
    let isOwn = prepared.session == nil
    window.afterFirstFrame {
      RememberedFiles.update(request.file) { entry in
        if let format = request.format { entry.format = format }
        if let schema = request.schema { entry.schema = ResolvedSchema.absolute(schema) }
        if !isOwn { entry.opened = WallClock.now }
      }
    }
    window.willClose = { [self] window in
      preparedWindows.removeAll { $0.store === window.store }
      Self.rememberLayout(of: window, for: request.file)
    }
  }

  private static func rememberLayout(of window: PreferencesWindow, for file: ConfigFile) {
    RememberedFiles.update(file) { entry in
      entry.page = window.pageID
      if !window.isMaximized { (entry.width, entry.height) = window.size }
    }
  }
}
