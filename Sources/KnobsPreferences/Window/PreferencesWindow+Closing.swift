/// What happens to unsaved changes when the window is closed.
extension PreferencesWindow {
  /// Returns whether the window may close now. Otherwise it asks the user.
  func saveBeforeClosing() -> Bool {
    // Taking the focus away commits the edit in progress.
    gtk_window_set_focus(cast(), nil)
    store.endGestures()
    guard store.saving.value != .manually || !store.state.value.hasUnsavedChanges else {
      let detail = "If you do not save them, your changes to \(store.sync.file.name.fileName) will be lost."
      ask("Save your changes?", detail: detail, answers: [.init("Save") { $0.saveAndClose() }])
      return false
    }
    return save()
  }

  private func saveAndClose() {
    if save() { destroy() }
  }

  private func save() -> Bool {
    do {
      try store.flush()
      willClose(self)
      return true
    } catch {
      ask(
        "Your changes are not saved", detail: "\(error).",
        answers: [.init("Save As…") { $0.saveElsewhere() }, .init("Retry") { $0.saveAndClose() }])
      return false
    }
  }

  private func saveElsewhere() {
    FileChooser("Save As", for: .saving, over: self, at: store.sync.file.path) { [weak self] path in
      do {
        try self?.store.saveCopy(to: ConfigFile(path))
        self?.discardAndClose()
      } catch {
        self?.tell("The copy is not saved", detail: "\(error).")
      }
    }
  }

  private func discardAndClose() {
    store.discardChanges()
    willClose(self)
    destroy()
  }

  private func ask(_ title: String, detail: String, answers: [WindowOptions.Action]) {
    let all: [WindowOptions.Action] = [.init("Cancel") { _ in }, .init("Discard") { $0.discardAndClose() }] + answers
    let bound = all.map { answer -> Menu.Item in (answer.title, { @MainActor [weak self] in self.map(answer.perform) })
    }
    Alert(title, detail: detail, parent: self, answers: bound).present()
  }
}
