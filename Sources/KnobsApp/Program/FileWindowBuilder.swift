import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The window of another program's file: its title, its notices and its menu.
@MainActor
final class FileWindowBuilder {
  private let session: FileSession
  private let windows: AppWindows
  private let schemaController: SchemaController
  private let reloadNotice: ReloadNotice?
  private let dismissed: Observable<Set<String>> = Observable([])

  init(_ session: FileSession, windows: AppWindows) {
    self.session = session
    self.windows = windows
    schemaController = SchemaController(session, preferences: windows.preferences.config)
    reloadNotice = session.profile.flatMap {
      $0.watches || $0.reload == nil ? nil : ReloadNotice(for: $0, store: session.store)
    }
  }

  func make(_ common: WindowOptions) -> PreferencesWindow {
    session.manual.takeIfReady()
    var options = options(from: common)
    let featured = options.body == .rows ? FeaturedPages(of: session, windows: windows) : nil
    if let featured {
      options.leadingPages = featured.form
      options.spellKeys = { [weak featured] in featured?.spelling(of: $0) }
      options.respellKeys = { [weak featured] in featured?.spelling(ofTyped: $0) ?? $0 }
    }
    let window = PreferencesWindow(store: session.store, options: options)
    featured?.attach(to: window)
    window.onFocusIn { [session] in session.precedence?.refresh() }
    window.onDestroy { [self] in schemaController.end() }
    return window
  }

  private var format: ConfigFormat { session.store.document.format }

  private func options(from common: WindowOptions) -> WindowOptions {
    var options = common
    let path = session.file.path
    options.title = session.profile?.name ?? path.fileName
    let place = session.profile == nil ? path.folder : path
    options.subtitle = Folders.abbreviatingHome(place)
    options.bottomNotice = reloadNotice?.notice
    if let profile = session.profile, !profile.watches, profile.reload == nil {
      options.savedNote = AppStrings.atNextStart
    }
    if let desktop = session.profile?.session, !Environment["XDG_CURRENT_DESKTOP"].holds(bytesOf: desktop) {
      options.savedNote = AppStrings.needsDesktop(desktop)
    }
    options.menu[0] += [windows.homeCommand, windows.preferencesCommand]
    guard session.store.backend.isFile else {
      (options.subtitle, options.footer, options.filtersWhatIsSet) = (nil, Observable(session.store.backend.name), true)
      return options
    }
    guard options.body != .padlock else { return options }
    options.notice = combine(schemaController.notice, ownNotice).map { $0.second ?? $0.first }
    options.body = format.foreignReason == nil ? .rows : .text
    options.filtersWhatIsSet = options.body == .rows
    options.expectsPages = !session.manual.files.isEmpty
    let sources = combine(session.schema, session.manual.isRead)
    options.footer = sources.map { [session, format] both in
      let source = Self.source(schema: both.first.address, manual: session.manualName)
      return AppStrings.format(format) + " · " + source
    }
    options.chooseFormat = askForFormat
    options.visit = { [windows, session] note, window in
      if ConfigFile(note.file).realPath != session.file.realPath {
        windows.open(note.file, program: session.profile, at: note.key, from: window)
      } else if note.key.map(window.reveal(key:)) != true {
        window.showSource()
      }
    }
    options.menu[0] += [reloadNotice?.menuCommand].compactMap { $0 }
    options.menu.append([formatCommand] + schemaController.commands)
    return options
  }

  /// What describes the settings, for the footer.
  private static func source(schema: String?, manual: String?) -> String {
    if let schema {
      return AppStrings.schema(URI.file(at: schema)?.fileName ?? schema)
    }
    return manual.map(AppStrings.manual) ?? AppStrings.noSchema
  }

  private var formatCommand: WindowCommand {
    WindowCommand(AppStrings.askForFormat, perform: askForFormat)
  }

  private var ownNotice: Derived<Notice?> {
    if let reason = format.foreignReason {
      let answers = [formatCommand, .openInEditor]
      return Observable(Notice(AppStrings.noRows(because: reason), answers: answers))
    }
    let standing = standingRemarks
    let template = session.template.map { AppStrings.startsAsCopy(of: $0.path) }
    let facts = combine(session.precedence?.warnings ?? Observable([]), session.store.state.fileExists)
    let remarks = facts.map { both -> [String] in
      let (warnings, fileExists) = (both.first, both.second)
      var texts = warnings.map { $0.text.capitalizingFirst + "." }
      if let template, !fileExists { texts.append(template) }
      return texts + standing
    }
    return combine(remarks, dismissed).map { [dismissed] both in
      let text = both.first.first { !both.second.contains($0) }
      guard let text else { return nil }
      let dismiss = WindowCommand(AppStrings.dismiss) { _ in dismissed.value.insert(text) }
      return Notice(text, answers: [dismiss])
    }
  }

  private var standingRemarks: [String] {
    guard let profile = session.profile else { return [] }
    var remarks = Catalogue.shared.loadError(of: profile.id).map { ["\($0)."] } ?? []
    let hasSchema = session.schema.value.address != nil
    if let page = session.manual.files.missingPage, !hasSchema {
      remarks.append(AppStrings.manualWouldHelp(profile.manualPackage ?? page))
    }
    return remarks
  }

  private func askForFormat(over window: PreferencesWindow) {
    func item(_ title: String, _ name: String?) -> Menu.Item {
      Menu.Item(title) { [windows, weak window] in
        if let window { windows.reopen(window, as: name.flatMap(Catalogue.shared.format(named:))) }
      }
    }
    let typicalFiles = Catalogue.shared.typicalFiles
    let formats = Catalogue.shared.formatNames.sorted().map { name in
      item(typicalFiles[name].map { "\(name) (\($0))" } ?? name, name)
    }
    Menu.presentWithSearch([item(AppStrings.detectFormat, nil)] + formats, at: window.mainMenu.button)
  }
}
