/// Asks for a new name.
@MainActor
enum NamePrompt {
  /// It stays open for as long as `rename` returns a reason against the name.
  static func present(name: String, at anchor: Widget, rename: @escaping @MainActor (String) -> String?) {
    let entry = BoundEntry()
    entry.boundValue = name
    entry.accessibleName = Words.newName
    let line = Box(row: [entry])
    let column = Box(column: [line])
    let popover = Popover(column, at: anchor)
    let problem = Observable<String?>(nil)
    let submit: Action = { [weak popover, weak entry] in
      problem <~ rename(entry?.boundValue ?? name)
      if problem.value == nil { popover?.dismiss() }
    }
    entry.onEnter(submit)
    line.append(Button(Words.rename, action: submit).styled("suggested-action"))
    Note.show(problem, in: column, as: .problem)
    popover.present()
  }
}
