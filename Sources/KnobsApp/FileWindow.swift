import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The window of another program's file: its title, its notices and its menu.
@MainActor
final class FileWindow {
  private let session: FileSession
  private let windows: Windows
  private let schemaOffers: SchemaOffers
  private let reloadOffer: ReloadOffer?
  private let dismissed: Observable<Set<String>> = Observable([])

  init(_ session: FileSession, windows: Windows) {
    self.session = session
    self.windows = windows
    schemaOffers = SchemaOffers(session, preferences: windows.preferences)
    reloadOffer = session.profile.map { ReloadOffer(for: $0, store: session.store) }
  }

  func make(_ common: WindowOptions) -> PreferencesWindow {
    session.manual.takeIfReady()
    let window = PreferencesWindow(store: session.store, options: options(from: common))
    session.includes.follow()
    window.onReturn { [session] in session.includes.refresh() }
    window.onDestroy { [self] in schemaOffers.end() }
    return window
  }

  private var format: ConfigFormat { session.store.document.format }

  private func options(from common: WindowOptions) -> WindowOptions {
    var options = common
    let path = session.file.path
    options.title = session.profile?.name ?? path.fileName
    options.subtitle = Folders.abbreviatingHome(session.profile == nil ? path.folder : path)
    options.notice = combine(schemaOffers.notice, ownNotice).map { $0.second ?? $0.first }
    options.afterword = reloadOffer?.notice
    options.showsText = format.foreignSign != nil
    options.filtersWhatIsSet = !options.showsText
    options.expectsPages = !session.manual.plan.isEmpty
    options.footer = combine(session.schema, session.manual.isRead).map { [session, format] both in
      let schema = both.first.address.map { Address.file(at: $0)?.fileName ?? $0 }
      let source = schema.map(AppWords.schema) ?? session.manual.name.map(AppWords.manual) ?? AppWords.noSchema
      return AppWords.format(format) + " · " + source
    }
    options.visit = { [windows, session] rival, window in
      windows.open(rival.file, program: session.profile, at: rival.key, from: window)
    }
    let preferences = WindowCommand(AppWords.preferences, keys: ["<Control>comma"]) {
      [windows] in windows.open(AppForm.file.path, from: $0)
    }
    options.menu[0] += [preferences] + (reloadOffer?.commands ?? [])
    options.menu.append([WindowCommand(AppWords.askForFormat, perform: askForFormat)] + schemaOffers.commands)
    return options
  }

  private var ownNotice: Derived<Notice?> {
    if let sign = format.foreignSign {
      let answers = [WindowCommand(AppWords.askForFormat, perform: askForFormat), .openInEditor]
      return Observable(Notice(AppWords.noRows(because: sign), answers: answers))
    }
    let standing = standingRemarks
    let template = session.template.map { AppWords.startsAsCopy(of: $0.path) }
    let facts = combine(session.includes.latest.map { $0?.gaps ?? [] }, session.store.state.fileExists)
    return combine(facts, dismissed).map { [dismissed] both in
      let gaps = both.first.first.map { $0.text.withCapital + "." }
      let texts = gaps + [both.first.second ? nil : template].compactMap { $0 } + standing
      guard let text = texts.first(where: { !both.second.contains($0) }) else { return nil }
      return Notice(text, answers: [WindowCommand(AppWords.dismiss) { _ in dismissed.value.insert(text) }])
    }
  }

  private var standingRemarks: [String] {
    guard let profile = session.profile else { return [] }
    let faults = Profiles.shared.faults.filter { $0.id == profile.id }.map { "\($0.error)." }
    guard let page = session.manual.plan.missingPage, session.schema.value.address == nil else { return faults }
    return faults + [AppWords.manualWouldHelp(profile.manualPackage ?? page)]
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
}
