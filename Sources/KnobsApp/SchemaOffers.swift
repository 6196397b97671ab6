import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsSession

/// What a file's window offers about its schema: the commands of the menu, and the notice that suits the moment.
@MainActor
final class SchemaOffers {
  let notice: Observable<Notice?> = Observable(nil)
  private let session: FileSession
  private let preferences: ConfigStore<AppConfig>
  private var download: SchemaDownload?

  init(_ session: FileSession, preferences: ConfigStore<AppConfig>) {
    self.session = session
    self.preferences = preferences
    describeSchema()
  }

  var commands: [WindowCommand] {
    [
      WindowCommand(AppWords.askForSchema, perform: askForSchema),
      WindowCommand(AppWords.downloadSchema) { [self] _ in startDownload() },
      WindowCommand(AppWords.useNoSchema) { [self] _ in use(schema: "") },
    ]
  }

  func end() {
    download?.cancel()
    notice <~ nil
  }

  private var dismiss: WindowCommand {
    WindowCommand(AppWords.dismiss) { [notice] _ in notice <~ nil }
  }

  private func downloader(_ title: String) -> WindowCommand {
    WindowCommand(title) { [weak self] _ in self?.startDownload() }
  }

  private func describeSchema() {
    let choice = session.schema.value
    if let failure = choice.failure, choice.address == nil {
      notice <~ Notice("\(AppWords.schemaUnusable). \(failure).", isWarning: true, answers: [dismiss])
    } else if choice.obstacle != nil {
      notice <~ Notice(AppWords.schemaOnTheWeb, answers: [dismiss, downloader(AppWords.downloadSchema)])
    } else if let listing = choice.offered {
      let accept = WindowCommand(AppWords.useSchema) { [weak self] _ in self?.accept(listing) }
      notice <~ Notice(AppWords.schemaMayFit(listing.name), answers: [dismiss, accept])
    } else if choice.mayBeListed {
      notice <~ Notice(AppWords.catalogueMayHelp, answers: [dismiss, downloader(AppWords.lookUp)])
    } else {
      notice <~ nil
    }
  }

  private func accept(_ listing: Listing) {
    use(schema: listing.address)
    if session.schema.value.awaited != nil { startDownload() }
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
    let download = SchemaDownload(server: preferences.config.value.server) { [weak self] in self?.didDownload($0) }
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
    switch outcome {
    case .success:
      break
    case .failure(.notInCatalogue(let name)):
      notice <~ Notice("\(SessionFault.notInCatalogue(fileName: name)).", answers: [dismiss])
    case .failure(let failure):
      notice <~ Notice("\(failure).", isWarning: true, answers: [dismiss, downloader(AppWords.retry)])
    }
  }
}
