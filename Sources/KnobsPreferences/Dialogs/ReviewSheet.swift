/// All that has changed in the file since its window opened, and what of that is not saved yet.
@MainActor
enum ReviewSheet {
  static func present(over window: PreferencesWindow) {
    let store = window.store
    store.endGestures()
    let state = store.state.value
    let changes = DiffView(name: WindowStrings.changes)
    let content = Box(column: [], spacing: 0)
    let showsAll = Observable(true)
    // What is about to be saved by itself is no different from what has been.
    let isPending = state.hasUnsavedChanges && (store.saveMode.value == .manually || state.failure != nil)
    if isPending, store.messages.bytesAsRead != window.originalBytes {
      let choice = BoundSegments(choices: [true, false]) { $0 ? WindowStrings.sinceOpening : WindowStrings.notYetSaved }
      choice.accessibleName = WindowStrings.whichChanges
      choice <-> showsAll
      content.append(Box(row: [choice]).padded(by: 8).aligned(x: .center))
      content.append(Separator())
    }
    content.append(changes, expands: true)
    showsAll.observe(on: changes) { [original = window.originalBytes] changes, showsAll in
      let diff = showsAll ? store.messages.diff(since: original) : store.messages.unsavedDiff
      changes.show(diff: diff, fallback: WindowStrings.noChanges)
    }

    let sheet = Sheet(title: WindowStrings.review, content: content, over: window)
    if isPending {
      let save = Button(WindowStrings.save) { [weak sheet] in
        store.save()
        sheet?.close()
      }
      sheet.addButton(save.styled("suggested-action"))
    }
    sheet.styled("knobs-window").present()
  }
}
