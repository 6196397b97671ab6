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
    let place = session.profile == nil ? path.folder : path
    options.subtitle = Folders.abbreviatingHome(place)
    options.afterword = reloadOffer?.notice
    guard options.body != .padlock else { return options }
    options.notice = combine(schemaOffers.notice, ownNotice).map { $0.second ?? $0.first }
    options.body = format.foreignSign == nil ? .rows : .text
    options.filtersWhatIsSet = options.body == .rows
    options.expectsPages = !session.manual.plan.isEmpty
    let sources = combine(session.schema, session.manual.isRead)
    options.footer = sources.map { [session, format] both in
      let source = Self.source(schema: both.first.address, manual: session.manual.name)
      return AppWords.format(format) + " · " + source
    }
    options.visit = { [windows, session] rival, window in
      windows.open(rival.file, program: session.profile, at: rival.key, from: window)
    }
    let preferences = WindowCommand(AppWords.preferences, keys: ["<Control>comma"]) {
      [windows] in windows.open(AppForm.file.path, from: $0)
    }
    options.menu[0] += [preferences] + (reloadOffer?.commands ?? [])
    options.menu.append([formatCommand] + schemaOffers.commands)
    return options
  }

  /// What describes the settings, for the footer.
  private static func source(schema: String?, manual: String?) -> String {
    if let schema {
      return AppWords.schema(Address.file(at: schema)?.fileName ?? schema)
    }
    return manual.map(AppWords.manual) ?? AppWords.noSchema
  }

  private var formatCommand: WindowCommand {
    WindowCommand(AppWords.askForFormat, perform: askForFormat)
  }

  private var ownNotice: Derived<Notice?> {
    if let sign = format.foreignSign {
      let answers = [formatCommand, .openInEditor]
      return Observable(Notice(AppWords.noRows(because: sign), answers: answers))
    }
    let standing = standingRemarks
    let template = session.template.map { AppWords.startsAsCopy(of: $0.path) }
    let facts = combine(session.includes.latest, session.store.state.fileExists)
    let remarks = facts.map { both -> [String] in
      let (gaps, fileExists) = (both.first?.gaps ?? [], both.second)
      var texts = gaps.map { $0.text.withCapital + "." }
      if let template, !fileExists { texts.append(template) }
      return texts + standing
    }
    return combine(remarks, dismissed).map { [dismissed] both in
      let text = both.first.first { !both.second.contains($0) }
      guard let text else { return nil }
      let dismiss = WindowCommand(AppWords.dismiss) { _ in dismissed.value.insert(text) }
      return Notice(text, answers: [dismiss])
    }
  }

  private var standingRemarks: [String] {
    guard let profile = session.profile else { return [] }
    let faults = Profiles.shared.faults.filter { $0.id == profile.id }
    var remarks = faults.map { "\($0.error)." }
    let hasSchema = session.schema.value.address != nil
    if let page = session.manual.plan.missingPage, !hasSchema {
      remarks.append(AppWords.manualWouldHelp(profile.manualPackage ?? page))
    }
    return remarks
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
