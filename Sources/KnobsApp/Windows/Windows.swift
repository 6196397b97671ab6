import Glibc
import KnobsDocument
import KnobsPreferences
import KnobsResources

/// The windows of one process: that of Knobs' own settings, and one for each file.
@MainActor
final class Windows {
  let preferences: ConfigStore<AppConfig> = AppForm.makeStore(isLive: true)

  private let application: Application = Application(id: Knobs.id, isUnique: false)
  private var stores: [Store] = []

  /// Opens the window that the command line asks for, and returns when the last one is closed.
  static func run(_ arguments: Arguments) throws {
    Desktop.setProgramName("knobs", displayName: "Knobs")
    let windows = Windows()
    let file = arguments.file.map(ConfigFile.init) ?? AppForm.file
    guard let make = try windows.prepare(file, format: arguments.format, schema: arguments.schema, key: arguments.key)
    else { return }
    windows.application.run { [preferences = windows.preferences] in
      combine(preferences.config.appearance, ColorScheme().prefersDark).observe(on: preferences) { _, pair in
        let look = pair.first
        Appearance.setTheme(look.theme, isDark: look.style == .system ? pair.second : look.style == .dark)
        Appearance.setTextScale(look.textScale)
      }
      let window = make()
      window.afterFirstFrame { Appearance.setIcon(png: Resources.icon) }
      return window
    }
    if windows.stores.contains(where: \.state.value.hasUnsavedChanges) { throw Failure("some changes were not saved") }
  }

  /// Opens a window for the file at `path`, or raises the one that it has.
  func open(_ path: String, from parent: PreferencesWindow?) {
    do {
      if let make = try prepare(ConfigFile(path), format: nil, schema: nil, key: nil) { application.open(make()) }
    } catch {
      parent?.tell("The file cannot be opened", detail: "\(error).")
    }
  }

  /// Does all that can fail, and needs no display. Nil if the file has a window already.
  private func prepare(_ file: ConfigFile, format: ConfigFormat?, schema: String?, key: ConfigPath?) throws -> (
    @MainActor () -> Window
  )? {
    guard let claim = WindowClaim(file: file, key: key?.description ?? "") else { return nil }
    let isOwn = file.realPath == AppForm.file.realPath
    let session =
      isOwn
      ? nil
      : try FileSession(file: file, format: format, schemaPath: schema, preferences: preferences.cautious, isLive: true)
    let store = session?.store ?? preferences.core
    // A mistake in the text can be mended while the window waits. Anything else is no config file.
    if !isOwn, let failure = store.state.value.failure, failure.location == nil || failure.cause.hasSuffix("not text") {
      throw failure
    }
    let key = key.map { store.sync.document?.resolve($0) ?? $0 }
    if let key, store.state.value.failure == nil, store.form.route(to: key) == nil {
      throw Failure("there is no setting \(key)")
    }
    stores.append(store)
    return { [self] in
      let window =
        session.map { FileWindow($0, windows: self).make(options(for: file)) } ?? makeOwnWindow(options(for: file))
      keep(window, for: file, claim: claim) { entry in
        entry.format = format ?? entry.format
        entry.schema = schema.map(SchemaFinder.remembered) ?? entry.schema
        if !isOwn { entry.opened = Int(time(nil)) }
      }
      if let key { window.reveal(key: key) }
      return window
    }
  }

  private func options(for file: ConfigFile) -> WindowOptions {
    var about = About(name: "Knobs", version: Knobs.version, summary: "Settings windows for plain config files")
    about.license = GTK_LICENSE_MIT_X11
    var options = WindowOptions(title: "Preferences", about: about)
    let memory = RememberedFiles.entry(for: file)
    options.showsKeys = preferences.config.appearance.showKeys
    options.page = memory.page
    if let width = memory.width, let height = memory.height {
      options.size = (min(max(width, 340), 8000), min(max(height, 200), 8000))
    }
    options.menu = [[WindowOptions.Action("Open…", keys: ["<Control>o"]) { [self] in chooseFile(over: $0) }]]
    return options
  }

  func chooseFile(over window: PreferencesWindow) {
    FileChooser("Open a Config File", for: .file, over: window, at: Desktop.configFolder) { [self, weak window] in
      open($0, from: window)
    }
  }

  private func makeOwnWindow(_ options: WindowOptions) -> PreferencesWindow {
    let page = FilesPage(store: preferences.core, windows: self)
    let window = PreferencesWindow(store: preferences.core, options: options)
    page.attach(to: window)
    return window
  }

  private func keep(
    _ window: PreferencesWindow, for file: ConfigFile, claim: WindowClaim,
    noting: @escaping (inout RememberedFiles.Entry) -> Void
  ) {
    claim.onRequest = { [weak window] request in
      window?.raise(token: request.token)
      if let key = try? ConfigPath(parsing: request.key) {
        window?.reveal(key: window?.store.sync.document?.resolve(key) ?? key)
      }
    }
    window.acceptDroppedFiles { [self, weak window] in open($0, from: window) }
    window.afterFirstFrame { RememberedFiles.update(file, noting) }
    window.willClose = { [self] window in
      stores.removeAll { $0 === window.store }
      RememberedFiles.update(file) { entry in
        entry.page = window.pageID
        if !window.isMaximized { (entry.width, entry.height) = window.size }
      }
    }
    window.onDestroy { claim.release() }
  }
}
