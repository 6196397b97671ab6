import KnobsPreferences
import KnobsSchema

/// The window of another program's file: its title, its schema and the menu for both.
@MainActor
final class FileWindow {
  private typealias Notice = WindowOptions.Notice
  private typealias Action = WindowOptions.Action

  private let session: FileSession
  private let windows: Windows
  private let notice: Observable<Notice?> = Observable(nil)
  private var download: SchemaDownload?

  init(_ session: FileSession, windows: Windows) {
    self.session = session
    self.windows = windows
  }

  func make(_ common: WindowOptions) -> PreferencesWindow {
    var options = common
    options.title = session.file.path.fileName
    options.subtitle = Desktop.abbreviatingHome(session.file.path.folder)
    options.notice = notice
    options.footer = session.schema.map { choice in
      choice.address.map { "Schema: " + (Reference.file(at: $0)?.fileName ?? $0) } ?? "No schema"
    }
    options.menu[0].append(
      Action("Preferences", keys: ["<Control>comma"]) { [windows] in windows.open(AppForm.file.path, from: $0) })
    options.menu.append([
      Action("Choose Schema…") { [self] in chooseSchema(over: $0) },
      Action("Download Schema") { [self] _ in startDownload() },
      Action("Use No Schema") { [self] _ in remember(schema: "") },
    ])
    describeSchema()
    let window = PreferencesWindow(store: session.store, options: options)
    window.onDestroy { [self] in
      download?.cancel()
      notice <~ nil
    }
    return window
  }

  private var dismiss: Action { Action("Dismiss") { [notice] _ in notice <~ nil } }

  private func describeSchema() {
    let choice = session.schema.value
    if let failure = choice.failure, choice.library == nil {
      notice <~ Notice("The schema cannot be used. \(failure).", isWarning: true, actions: [dismiss])
    } else if choice.awaited != nil, choice.library == nil {
      let download = Action("Download Schema") { [weak self] _ in self?.startDownload() }
      notice
        <~ Notice("This file has a schema on the web, which describes all its settings.", actions: [dismiss, download])
    } else {
      notice <~ nil
    }
  }

  private func chooseSchema(over window: PreferencesWindow) {
    FileChooser("Choose a Schema", for: .file, over: window, at: session.file.path.folder) { [self, weak window] path in
      guard let failure = SchemaFinder(file: session.file, document: nil).find(given: path, remembered: nil).failure
      else {
        return remember(schema: path)
      }
      window?.tell("The schema cannot be used", detail: "\(failure).")
    }
  }

  private func remember(schema: String?) {
    RememberedFiles.update(session.file) { $0.schema = schema }
    session.findSchema(chosen: schema)
    describeSchema()
  }

  private func startDownload() {
    download?.cancel()
    if RememberedFiles.entry(for: session.file).schema == "" { remember(schema: nil) }
    let download = SchemaDownload(server: windows.preferences.config.value.server) { [weak self] result in
      guard let self else { return }
      session.findSchema(chosen: RememberedFiles.entry(for: session.file).schema)
      describeSchema()
      guard case .failure(let failure) = result else { return }
      let retry = Action("Retry") { [weak self] _ in self?.startDownload() }
      notice <~ Notice("\(failure).", isWarning: true, actions: [dismiss, retry])
    }
    let cancel = Action("Cancel") { [weak self] _ in
      self?.download?.cancel()
      self?.describeSchema()
    }
    download.progress.subscribe(notice) { notice, text, _ in
      if let text { notice <~ Notice(text, actions: [cancel]) }
    }
    self.download = download
    download.start(for: session)
  }
}
