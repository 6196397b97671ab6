/// What saving would change in the file.
final class ReviewSheet: Sheet {
  init(store: Store, over parent: Window) {
    let diff = DiffView(name: "Changes")
    super.init(title: "Review Changes", content: diff, over: parent)
    fill(parent)
    store.endGestures()
    do {
      diff.show(try store.unsavedDiff(), fallback: "There are no unsaved changes.")
    } catch {
      diff.show("", fallback: error.description)
    }
    let save = Button("Save") { [weak self] in
      store.saveNow()
      self?.close()
    }
    save.isSensitive = store.state.value.hasUnsavedChanges
    addButton(save.styled("suggested-action"))
  }
}
