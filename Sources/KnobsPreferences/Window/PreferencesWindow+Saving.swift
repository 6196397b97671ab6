import KnobsGLib

/// What has to wait for a save, such as closing. The window answers all the while.
extension PreferencesWindow {
  /// Returns whether the window may close now. Otherwise it closes when all is saved, or asks the user.
  func saveBeforeClosing() -> Bool {
    let knownRefusal = store.state.value.refusal
    clearFocus()
    store.endGestures()
    let state = store.state.value
    // What was being typed has been refused just now, and the user must get to read why.
    if state.refusal != nil, state.refusal != knownRefusal { return false }
    if !state.hasUnsavedChanges, state.conflicts.isEmpty {
      willClose(self)
      return true
    }
    if store.saving.value == .manually, state.hasUnsavedChanges {
      let detail = Words.willBeLost(in: store.file.name.fileName)
      ask(Words.askToSave, detail: detail, [WindowCommand(Words.save) { $0.saveAndClose() }])
    } else {
      saveAndClose()
    }
    return false
  }

  /// Calls `action` when what would be saved in a moment is saved, or as soon as that turns out to take long.
  package func afterSaving(_ action: @escaping @MainActor (PreferencesWindow) -> Void) {
    guard store.saving.value != .manually else { return action(self) }
    save { window in action(window) }
  }

  private func save(then action: @escaping @MainActor (PreferencesWindow) -> Void) {
    var isDone = false
    var waiting: Subscription?
    let finish: Action = { [weak self] in
      guard !isDone, let self, !isDestroyed else { return }
      isDone = true
      waiting?.cancel()
      action(self)
    }
    waiting = store.state.wait.subscribe(self) { _, wait, _ in
      if wait != nil { finish() }
    }
    store.save(then: finish)
    if store.state.value.wait != nil { finish() }
  }

  private func saveAndClose() {
    save { window in
      if let wait = window.store.state.value.wait {
        window.askWhileWaiting(for: wait)
      } else {
        window.closeIfSaved()
      }
    }
  }

  private func askWhileWaiting(for wait: SaveWait) {
    let detail = FileNews.waiting(wait).text + " " + Words.closesWhenSaved
    let question = ask(Words.notSavedYet, detail: detail, [saveAs])
    store.save { [weak self] in
      guard !question.isDestroyed else { return }
      question.destroy()
      self?.closeIfSaved()
    }
  }

  private func closeIfSaved() {
    let state = store.state.value
    if let obstacle = state.obstacle(in: store.file), obstacle != state.refusal {
      let objection = state.failure == nil ? state.objections.first : nil
      let retry = WindowCommand(objection == nil ? Words.retry : Words.saveAnyway) { window in
        if let objection { window.store.overrule(objection) }
        window.saveAndClose()
      }
      let isLocked = state.awaitsUnlocking && state.barrier != .readOnlyDisk
      let wayOut = isLocked ? unlock.map(stayingOpen) : nil
      ask(Words.notSaved, detail: "\(obstacle).", [saveAs, wayOut ?? retry])
    } else if state.hasUnsavedChanges {
      // The user has gone on editing during the save.
      close()
    } else {
      finishClosing()
    }
  }

  private func stayingOpen(for command: WindowCommand) -> WindowCommand {
    WindowCommand(command.title) { window in
      window.afterClosing = nil
      command.perform(window)
    }
  }

  private var saveAs: WindowCommand {
    WindowCommand(Words.askToSaveAs) { window in
      let path = window.store.file.path
      // The window stays open unless a copy is saved.
      let afterClosing = window.afterClosing.take()
      FileChooser(Words.saveAs, for: .saving, over: window, at: path) { [weak window] in
        window?.saveCopy(to: ConfigFile($0), afterClosing: afterClosing)
      }
    }
  }

  private func saveCopy(to file: ConfigFile, afterClosing: Action?) {
    store.saveCopy(to: file) { [weak self] error in
      if let error {
        self?.tell(Words.copyNotSaved, detail: "\(error).")
      } else {
        self?.afterClosing = afterClosing
        self?.discardAndClose()
      }
    }
  }

  private func discardAndClose() {
    store.discardChanges()
    finishClosing()
  }

  private func finishClosing() {
    guard !isDestroyed else { return }
    willClose(self)
    destroy()
  }

  @discardableResult
  private func ask(_ title: String, detail: String, _ answers: [WindowCommand]) -> Alert {
    let discard = WindowCommand(Words.discard) { $0.discardAndClose() }
    let cancel = Menu.Item(Words.cancel) { [weak self] in self?.afterClosing = nil }
    let items = [cancel] + ([discard] + answers).map(item)
    return Alert(title, detail: detail, over: self, answers: items)
  }
}
