import KnobsDocument
import KnobsPreferences

/// What a key does: one of the commonest actions by its title, with the text that this needs, or any command.
@MainActor
final class ActionField {
  var onChange: Action = {}

  private let actions: [(command: String, title: String)]
  /// The start of the command; empty for one that is typed whole.
  private let start: Observable<String?>
  private let entry: BoundEntry = BoundEntry()
  private var combo: Widget?
  private let takesOthers: Bool

  init(offering actions: [(command: String, title: String)], andOthers: Bool, at command: String?, isSecret: Bool) {
    let known = command.map { command in
      let fitting =
        actions.first { $0.command == command }
        ?? actions.first { $0.command.hasSuffix(" ") && command.hasPrefix($0.command) }
      return fitting?.command ?? ""
    }
    let first = known ?? (actions.isEmpty ? "" : actions.first?.command)
    (self.actions, start, takesOthers) = (actions, Observable(first), andOthers || known == "")
    entry.boundValue = String((command ?? "").dropFirst(first?.count ?? 0))
    if isSecret { _ = entry.concealed() }
  }

  /// Nil while it is not complete.
  var command: String? {
    guard let start = start.value else { return nil }
    guard Self.needsText(start) else { return start }
    return entry.boundValue.trimmed.isEmpty ? nil : start + entry.boundValue.trimmed
  }

  func add(to sheet: FormSheet) {
    if !actions.isEmpty {
      let combo = BoundCombo(choices: actions.map(\.command) + (takesOthers ? [""] : [])) { [actions] command in
        actions.first { $0.command == command }?.title ?? BindingStrings.otherCommand
      }
      combo <-> start
      sheet.add(combo.narrowable(), titled: BindingStrings.action)
      self.combo = combo
    }
    let field = sheet.add(entry, titled: BindingStrings.command)
    start.observe(on: self) { [weak all = field.all, weak title = field.title] field, start in
      // Only the first of the actions, if any, goes on with a command.
      let isCommand = start == "" || start == field.actions.first?.command
      title?.text = isCommand ? BindingStrings.command : BindingStrings.value
      field.entry.accessibleName = title?.text ?? ""
      all?.isVisible = start.map(Self.needsText) == true
      field.onChange()
    }
    entry.onChange { [weak self] in self?.onChange() }
  }

  func focus() {
    (start.value.map(Self.needsText) == true ? entry : combo)?.focus()
  }

  private static func needsText(_ start: String) -> Bool { start.isEmpty || start.hasSuffix(" ") }
}
