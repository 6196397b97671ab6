import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// A program's key bindings, or a shell's aliases, as a list.
@MainActor
final class BindingsPage {
  let editor: BindingEditor
  weak var window: PreferencesWindow?

  private let store: Store
  private let program: String
  private let strings: BindingStrings
  private let rows: RowCache = RowCache()

  init(_ editor: BindingEditor, of session: FileSession) {
    (self.editor, store, program) = (editor, session.store, session.profile?.name ?? "")
    strings = BindingStrings(areAliases: editor.rules.keys == nil)
  }

  var page: Form.Page {
    let page = Form.Page(title: strings.pageTitle, id: "bindings") { [weak self] in self?.groups ?? [] }
    page.hasSetValues = editor.hasOwnBindings
    return page
  }

  private var groups: [Form.Group] {
    rows.startOver()
    let list = editor.list
    let adder = rows.row(for: strings.add) {
      let button = Control.button(AppStrings.askToAdd, status: nil) { [weak self] in self?.edit(nil) }
      return ValuelessSetting(strings.add, help: strings.addHelp, keywords: strings.keywords, control: button)
    }
    let byScope = Dictionary(grouping: list.all, by: \.scope)
    let groups = [false, true].flatMap { areBuiltIn in
      list.scopes.map { scope in
        let bindings = (byScope[scope] ?? []).filter { ($0.origin == .builtIn) == areBuiltIn }
        let title = strings.heading(of: list.title(of: scope), isMode: list.isMode(scope), areBuiltIn: areBuiltIn)
        return Form.Group(
          title: title, settings: bindings.map { row(for: $0, in: list) }.uniqued(by: ObjectIdentifier.init))
      }
    }
    return [Form.Group(title: "", settings: [adder])] + groups.filter { !$0.settings.isEmpty }
  }

  private func row(for binding: KeyBinding, in list: KeyBindingList) -> any Setting {
    let masker = store.messages.masker
    let keys = masker.masking(name: list.label(of: binding.keys))
    return rows.row(for: [AnyHashable(binding), keys]) {
      let command = masker.masking(.string(binding.action), at: binding.path).plainText.shortened(to: 300)
      let known = strings.areAliases ? keys : editor.title(of: command)
      let title = (known ?? command).escapingControls().shortened(to: 120)
      let help = [strings.areAliases ? command.escapingControls() : nil, strings.source(of: binding)].compactMap { $0 }
      let row = ValuelessSetting(
        title, help: help.isEmpty ? nil : help.joined(separator: "\n"),
        keywords: [keys.lowercased(), command.lowercased()],
        control: .link { [weak self] in self?.edit(binding) })
      (row.keys, row.style.isMarked) = ([binding.path], binding.isOwn)
      row.style.keys = strings.areAliases ? nil : keys
      if BindingEdits(in: list).canRemove(binding) {
        let name = AppStrings.remove(strings.areAliases ? title : "\(keys), \(title)")
        row.style.commands = [
          RowCommand(AppStrings.remove, name: name, icon: "user-trash-symbolic") { [weak self] in
            self?.remove(binding, called: keys)
          }
        ]
      }
      return row
    }
  }

  private func edit(_ binding: KeyBinding?) {
    guard let window else { return }
    BindingSheet(for: binding, by: editor, of: program, over: window).present()
  }

  private func remove(_ binding: KeyBinding, called name: String) {
    do {
      // A row that was pressed twice must not take the binding that has moved into its place.
      let list = editor.list
      guard list.all.contains(binding) else { return }
      try editor.perform(BindingEdits(in: list).removing(binding))
      window?.offerToUndo(removalOf: name)
    } catch {
      store.report(.format(error))
    }
  }
}
