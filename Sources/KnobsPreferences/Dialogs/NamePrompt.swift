/// Asks for a new name, or for another short text.
@MainActor
enum NamePrompt {
  /// It stays open for as long as `rename` returns a reason against the name.
  static func present(
    name: String, field: String = WindowStrings.newName, button: String = WindowStrings.rename, at anchor: Widget,
    rename: @escaping @MainActor (String) -> String?
  ) {
    let entry = BoundEntry()
    entry.boundValue = name
    entry.accessibleName = field
    let line = Box(row: [entry])
    let column = Box(column: [line])
    let popover = Popover(column, at: anchor)
    let problem = Observable<String?>(nil)
    let submit: Action = { [weak popover, weak entry] in
      problem <~ rename(entry?.boundValue ?? name)
      if problem.value == nil { popover?.dismiss() }
    }
    entry.onEnter(submit)
    line.append(Button(button, action: submit).styled("suggested-action"))
    RowNote.show(problem, in: column, as: .problem)
    popover.present()
  }
}
