import KnobsDocument
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The settings of a program that people come for.
@MainActor
final class CommonPage {
  weak var window: PreferencesWindow?

  private let settings: CommonSettings
  private let session: FileSession
  private let windows: AppWindows
  private let rows: RowCache = RowCache()

  init(_ settings: CommonSettings, of session: FileSession, windows: AppWindows) {
    (self.settings, self.session, self.windows) = (settings, session, windows)
  }

  var page: Form.Page {
    Form.Page(title: AppStrings.common, id: "common") { [weak self] in self?.groups ?? [] }
  }

  private var groups: [Form.Group] {
    rows.startOver()
    let all = settings.groups.map { group in
      Form.Group(
        title: group.title, settings: group.rows.flatMap { self.settings(for: $1, titled: $0, in: group.title) })
    }
    return all.filter { !$0.settings.isEmpty }
  }

  private func settings(for row: CommonRow, titled title: String, in group: String) -> [any Setting] {
    switch row.kind {
    case .identities: identityRows(for: row, titled: title)
    case .program: row.names.compactMap { Catalogue.shared[$0] }.map { link(to: $0, titled: title, help: row.help) }
    case .page: row.names.map { link(toPage: $0, titled: title, help: row.help) }
    default: [settings.setting(for: row, titled: title, in: group)].compactMap { $0 }
    }
  }

  private func link(to profile: Profile, titled title: String, help: String) -> any Setting {
    rows.row(for: profile.id) {
      let control = Control.link { [weak self] in
        guard let self, let file = profile.file else { return }
        windows.open(file.path, program: profile, from: window)
      }
      return ValuelessSetting(title, help: help, control: control)
    }
  }

  private func link(toPage name: String, titled title: String, help: String) -> any Setting {
    rows.row(for: title) {
      ValuelessSetting(title, help: help, control: .link { [weak self] in self?.window?.showPage(id: "#" + name) })
    }
  }

  private func identityRows(for row: CommonRow, titled title: String) -> [any Setting] {
    guard let identities = Identities(for: row, in: session) else { return [] }
    let adder = rows.row(for: title) {
      let button = Control.button(AppStrings.askToAdd, status: nil) { [weak self] in
        self?.askForIdentity(identities, titled: title)
      }
      return ValuelessSetting(title, help: row.help, control: button)
    }
    return identities.all.map { identity in rows.row(for: identity) { self.row(for: identity) } } + [adder]
  }

  private func row(for identity: Identities.Identity) -> any Setting {
    let control = Control.link { [weak self] in
      guard let self else { return }
      windows.open(identity.file, program: session.profile, from: window)
    }
    let title = AppStrings.identity(in: identity.place)
    let row = ValuelessSetting(
      title, help: identity.values.isEmpty ? nil : identity.values.joined(separator: " · "), control: control)
    row.style.isMarked = true
    let remove = RowCommand(AppStrings.remove, name: AppStrings.remove(title), icon: "user-trash-symbolic") {
      [weak self] in
      guard let store = self?.session.store else { return }
      do throws(Refusal) { try store.model?.setting(at: identity.line.parent)?.perform(.reset) } catch {
        store.report(error)
      }
    }
    row.style.commands = [remove]
    return row
  }

  private func askForIdentity(_ identities: Identities, titled title: String) {
    guard let window else { return }
    let sheet = FormSheet(title: title, accept: AppStrings.add, over: window)
    let folder = BoundPath(choosesFolder: true)
    folder.setPlaceholder("~/work")
    sheet.add(folder, titled: AppStrings.folder)
    let titles = settings.groups.flatMap(\.rows)
    let fields = identities.keys.map { key in
      let field = BoundEntry(placeholder: AppStrings.sameAsElsewhere)
      sheet.add(field, titled: titles.first { $0.row.keys.contains(key) }?.title ?? key.description)
      return field
    }
    sheet.onAccept = { [weak sheet, windows] in
      guard let sheet else { return }
      guard let file = identities.settings(giving: fields.map(\.boundValue.trimmed), in: folder.boundValue.trimmed)
      else {
        return sheet.problem <~ AppStrings.needsFullPath
      }
      guard !file.entries.isEmpty else { return sheet.problem <~ AppStrings.needsOneField }
      let change = SettingsImport(of: file, in: Workspace(preferences: windows.preferences.config))
      sheet.canAccept <~ false
      change.workspace.save(change.uncheckedPlan()) { error in
        sheet.canAccept <~ true
        if let error { sheet.problem <~ error.description } else { sheet.close() }
      }
    }
    sheet.present()
  }
}
