import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsSession

/// The window of another program's file: its title, its schema and the menu for both.
@MainActor
final class FileWindow {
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
    options.subtitle = Folders.abbreviatingHome(session.file.path.folder)
    options.notice = notice
    let format = session.store.document.format
    options.showsText = format.foreignSign != nil
    options.footer = session.schema.map { choice in
      let name = choice.address.map { Address.file(at: $0)?.fileName ?? $0 }
      return AppWords.format(format) + " · " + (name.map(AppWords.schema) ?? AppWords.noSchema)
    }
    let preferences = WindowCommand(AppWords.preferences, keys: ["<Control>comma"]) {
      [windows] in windows.open(AppForm.file.path, from: $0)
    }
    options.menu[0].append(preferences)
    options.menu.append([
      WindowCommand(AppWords.askForFormat, perform: askForFormat),
      WindowCommand(AppWords.askForSchema, perform: askForSchema),
      WindowCommand(AppWords.downloadSchema) { [self] _ in startDownload() },
      WindowCommand(AppWords.useNoSchema) { [self] _ in use(schema: "") },
    ])
    describeSchema()
    let window = PreferencesWindow(store: session.store, options: options)
    window.onDestroy { [self] in
      download?.cancel()
      notice <~ nil
    }
    return window
  }

  private var dismiss: WindowCommand {
    WindowCommand(AppWords.dismiss) { [notice] _ in notice <~ nil }
  }

  private func downloader(_ title: String) -> WindowCommand {
    WindowCommand(title) { [weak self] _ in self?.startDownload() }
  }

  private func describeSchema() {
    let choice = session.schema.value
    if let sign = session.store.document.format.foreignSign {
      let answers = [WindowCommand(AppWords.askForFormat, perform: askForFormat), .openInEditor]
      notice <~ Notice(AppWords.noRows(because: sign), answers: answers)
    } else if choice.obstacle == nil {
      notice <~ nil
    } else if let failure = choice.failure {
      let text = "\(AppWords.schemaUnusable). \(failure)."
      notice <~ Notice(text, isWarning: true, answers: [dismiss])
    } else {
      let answers = [dismiss, downloader(AppWords.downloadSchema)]
      notice <~ Notice(AppWords.schemaOnTheWeb, answers: answers)
    }
  }

  private func askForFormat(over window: PreferencesWindow) {
    func item(_ title: String, _ format: ConfigFormat?) -> Menu.Item {
      Menu.Item(title) { [windows, weak window] in
        if let window { windows.reopen(window, as: format) }
      }
    }
    let formats = ConfigFormat.all.sorted { $0.name < $1.name }.map { item($0.name, $0) }
    Menu.present([[item(AppWords.detectFormat, nil)], formats], at: window.mainMenu.button)
  }

  private func askForSchema(over window: PreferencesWindow) {
    let folder = session.file.path.folder
    FileChooser(AppWords.chooseSchema, for: .file, over: window, at: folder) {
      [self, weak window] path in
      if let failure = SchemaChoice(pathOrURL: path).failure {
        window?.tell(AppWords.schemaUnusable, detail: "\(failure).")
      } else {
        use(schema: path)
      }
    }
  }

  private func use(schema: String?) {
    session.chooseSchema(schema)
    describeSchema()
  }

  private func startDownload() {
    download?.cancel()
    if RememberedFiles.entry(for: session.file).schema == "" { use(schema: nil) }
    let server = windows.preferences.config.value.server
    let download = SchemaDownload(server: server) { [weak self] in self?.didDownload($0) }
    let cancel = WindowCommand(AppWords.cancel) { [weak self] _ in
      self?.download?.cancel()
      self?.describeSchema()
    }
    download.progress.subscribe(notice) { notice, progress, _ in
      if let progress { notice <~ Notice(progress.text, answers: [cancel]) }
    }
    self.download = download
    download.start(for: session)
  }

  private func didDownload(_ outcome: SchemaDownload.Outcome) {
    session.findSchema()
    describeSchema()
    guard case .failure(let failure) = outcome else { return }
    let answers = [dismiss, downloader(AppWords.retry)]
    notice <~ Notice("\(failure).", isWarning: true, answers: answers)
  }
}
