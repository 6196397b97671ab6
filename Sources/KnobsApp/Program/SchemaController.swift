import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsSession

/// What a file's window offers about its schema: the commands of the menu, and the notice that suits the moment.
@MainActor
final class SchemaController {
  let notice: Observable<Notice?> = Observable(nil)
  private let session: FileSession
  private let preferences: Derived<AppConfig>
  private var download: SchemaDownload?

  init(_ session: FileSession, preferences: Derived<AppConfig>) {
    self.session = session
    self.preferences = preferences
    describeSchema()
  }

  var commands: [WindowCommand] {
    [
      WindowCommand(AppStrings.askForSchema, perform: askForSchema),
      WindowCommand(AppStrings.downloadSchema) { [self] _ in startDownload() },
      WindowCommand(AppStrings.useNoSchema) { [self] _ in use(schema: "") },
    ]
  }

  func end() {
    download?.cancel()
    notice <~ nil
  }

  private var dismiss: WindowCommand {
    WindowCommand(AppStrings.dismiss) { [notice] _ in notice <~ nil }
  }

  private func downloader(_ title: String) -> WindowCommand {
    WindowCommand(title) { [weak self] _ in self?.startDownload() }
  }

  private func describeSchema() {
    let choice = session.schema.value
    if let failure = choice.failure, choice.address == nil {
      notice <~ Notice("\(AppStrings.schemaUnusable). \(failure).", isWarning: true, answers: [dismiss])
    } else if choice.error != nil {
      notice <~ Notice(AppStrings.schemaOnTheWeb, answers: [dismiss, downloader(AppStrings.downloadSchema)])
    } else if let entry = choice.offered {
      let accept = WindowCommand(AppStrings.useSchema) { [weak self] _ in self?.accept(entry) }
      notice <~ Notice(AppStrings.schemaMayFit(entry.name), answers: [dismiss, accept])
    } else if choice.mayBeListed {
      notice <~ Notice(AppStrings.catalogueMayHelp, answers: [dismiss, downloader(AppStrings.lookUp)])
    } else {
      notice <~ nil
    }
  }

  private func accept(_ entry: SchemaCatalogEntry) {
    use(schema: entry.address)
    if session.schema.value.awaited != nil { startDownload() }
  }

  private func askForSchema(over window: PreferencesWindow) {
    let folder = session.file.path.folder
    FileChooser(AppStrings.chooseSchema, for: .file, over: window, at: folder) { [self, weak window] path in
      if let failure = ResolvedSchema(pathOrURL: path).failure {
        window?.tell(AppStrings.schemaUnusable, detail: "\(failure).")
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
    let download = SchemaDownload(server: preferences.value.server) { [weak self] in self?.didDownload($0) }
    let cancel = WindowCommand(AppStrings.cancel) { [weak self] _ in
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
      notice <~ Notice("\(SessionError.notInCatalogue(fileName: name)).", answers: [dismiss])
    case .failure(let failure):
      notice <~ Notice("\(failure).", isWarning: true, answers: [dismiss, downloader(AppStrings.retry)])
    }
  }
}
