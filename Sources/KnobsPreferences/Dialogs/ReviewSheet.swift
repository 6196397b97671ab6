/// What saving would change in the file.
@MainActor
enum ReviewSheet {
  static func present(over window: PreferencesWindow) {
    let store = window.store
    store.endGestures()
    let changes = TextPane(name: Words.changes)
    if let failure = store.state.value.failure, failure.kind == .unreadable {
      changes.show(diff: "", fallback: failure.description)
    } else {
      changes.show(diff: store.unsavedDiff, fallback: Words.noChanges)
    }
    let sheet = Sheet(title: Words.review, content: changes, over: window)
    let save = Button(Words.save) { [weak sheet] in
      store.save()
      sheet?.close()
    }
    save.isSensitive = store.state.value.hasUnsavedChanges
    sheet.addButton(save.styled("suggested-action"))
    sheet.styled("knobs-window").present()
  }
}
