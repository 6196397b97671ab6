import KnobsGLib

/// Closes a window when all is saved, or asks the user what to do. The window answers all the while.
@MainActor
final class WindowCloser {
  /// What is to be done once the window is gone. It is dropped if the user keeps the window.
  var afterClosing: Action?

  private weak var window: PreferencesWindow?
  private let store: Store
  /// What lets the user save a file that is locked.
  private let unlock: WindowCommand?

  init(of window: PreferencesWindow, unlock: WindowCommand?) {
    self.window = window
    self.unlock = unlock
    store = window.store
  }

  /// Returns whether the window may close now. Otherwise it closes when all is saved, or asks the user.
  func mayClose() -> Bool {
    guard let window else { return true }
    let knownRefusal = store.state.value.refusal
    window.clearFocus()
    store.endGestures()
    let state = store.state.value
    // What was being typed has been refused just now, and the user must get to read why.
    if state.refusal != nil, state.refusal != knownRefusal { return false }
    if !state.hasUnsavedChanges, state.conflicts.isEmpty {
      window.willClose(window)
      return true
    }
    if store.saveMode.value == .manually, state.hasUnsavedChanges {
      ask(
        WindowStrings.askToSave, detail: WindowStrings.willBeLost(in: store.backend.name.fileName),
        [Menu.Item(WindowStrings.save) { [self] in saveAndClose() }])
    } else {
      saveAndClose()
    }
    return false
  }

  /// Calls `action` when all is saved, or as soon as that turns out to take long.
  func save(then action: @escaping Action) {
    var pending: Action? = action
    var waiting: Subscription?
    let finish: Action = { [weak window] in
      waiting?.cancel()
      if window?.isDestroyed == false { pending.take()?() }
    }
    waiting = store.state.wait.subscribe(self) { _, wait, _ in
      if wait != nil { finish() }
    }
    store.save(then: finish)
    if store.state.value.wait != nil { finish() }
  }

  private func saveAndClose() {
    save { [self] in
      if let wait = store.state.value.wait { askWhileWaiting(for: wait) } else { closeIfSaved() }
    }
  }

  private func askWhileWaiting(for wait: SaveWaitReason) {
    let question = ask(
      WindowStrings.notSavedYet, detail: NoticeText.waiting(wait).text + " " + WindowStrings.closesWhenSaved, [saveAs])
    store.save { [weak self] in
      guard question?.isDestroyed == false else { return }
      question?.destroy()
      self?.closeIfSaved()
    }
  }

  private func closeIfSaved() {
    let state = store.state.value
    if let saveError = state.saveError(in: store.backend), saveError != state.refusal {
      let checkRefusal = state.failure == nil ? state.checkRefusals.first : nil
      let retry = Menu.Item(checkRefusal == nil ? WindowStrings.retry : WindowStrings.saveAnyway) { [self] in
        if let checkRefusal { store.overrule(checkRefusal) }
        saveAndClose()
      }
      let isLocked = state.awaitsUnlocking && state.restriction != .readOnlyDisk
      let wayOut = isLocked ? unlock.map(stayingOpen) : nil
      ask(WindowStrings.notSaved, detail: "\(saveError).", [saveAs, wayOut ?? retry])
    } else if state.hasUnsavedChanges {
      // The user has gone on editing during the save.
      window?.close()
    } else {
      finishClosing()
    }
  }

  private func stayingOpen(for command: WindowCommand) -> Menu.Item {
    Menu.Item(command.title) { [self] in
      afterClosing = nil
      window.map(command.perform)
    }
  }

  private var saveAs: Menu.Item {
    Menu.Item(WindowStrings.askToSaveAs) { [self] in
      guard let window else { return }
      // The window stays open unless a copy is saved.
      let afterClosing = afterClosing.take()
      FileChooser(WindowStrings.saveAs, for: .saving, over: window, at: store.backend.path) { [weak self] in
        self?.saveCopy(to: ConfigFile($0), afterClosing: afterClosing)
      }
    }
  }

  private func saveCopy(to file: ConfigFile, afterClosing: Action?) {
    store.history.saveCopy(to: file) { [weak self] error in
      if let error {
        self?.window?.tell(WindowStrings.copyNotSaved, detail: "\(error).")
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
    guard let window, !window.isDestroyed else { return }
    window.willClose(window)
    window.destroy()
  }

  @discardableResult
  private func ask(_ title: String, detail: String, _ answers: [Menu.Item]) -> Alert? {
    let cancel = Menu.Item(WindowStrings.cancel) { [self] in afterClosing = nil }
    let discard = Menu.Item(WindowStrings.discard) { [self] in discardAndClose() }
    return window.map { Alert(title, detail: detail, over: $0, answers: [cancel, discard] + answers) }
  }
}
