import KnobsDocument

/// Problems with the whole file, in words and with the actions that mend them.
extension Store {
  typealias Notice = WindowOptions.Notice

  func notice(for state: State) -> Notice? {
    if let number = state.interruptedVersion {
      let text =
        "A save of \(sync.file.name.fileName) was cut off, so it may be half written. Version \(number) is the file as it was before."
      let actions: [WindowOptions.Action] = [
        .init("Dismiss") { $0.store.dismissInterruption() }, .init("Restore") { $0.restore(number) },
      ]
      return Notice(text, isWarning: true, actions: actions)
    }
    if let error = state.failure ?? state.refusal { return notice(for: error) }
    guard state.hasVanished else { return state.conflicts.first.map(notice) }
    let choices = [("Dismiss", false), ("Put It Back", true)].map { title, putsBack in
      WindowOptions.Action(title) { $0.store.handleVanishing(puttingBack: putsBack) }
    }
    return Notice("\(sync.file.name.fileName) has been deleted or moved.", isWarning: true, actions: choices)
  }

  private func notice(for error: StoreError) -> Notice {
    let place = error.location.map { ", line \($0.line), column \($0.column)" } ?? ""
    let text = "\(error.file.fileName)\(place): \(error.cause)."
    switch error.kind {
    case .unreadable:
      let edit = WindowOptions.Action("Open in Editor") { $0.openInEditor() }
      return Notice(text + " Nothing is saved until this is mended.", isWarning: true, actions: [edit])
    case .unfinished:
      let show = WindowOptions.Action("Show") { window in
        if let problem = window.store.unfinished { window.reveal(key: problem.path) }
      }
      return Notice("Your changes are not saved yet. \(error.cause).", actions: [show])
    case .invalid:
      return Notice(text, isWarning: true, actions: [.init("Dismiss") { $0.store.dismissRefusal() }])
    default:
      let copy = WindowOptions.Action("Copy Changed File") { window in
        if let changed = try? window.store.sync.preview() { Toolkit.copyToClipboard(changed.plainText) }
      }
      return Notice(text, isWarning: true, actions: [copy, .init("Retry") { $0.store.saveNow() }])
    }
  }

  private func notice(for conflict: Conflict) -> Notice {
    let setting = form.route(to: conflict.path)?.setting
    let name =
      setting?.key == conflict.path && !(setting is FileSetting) ? setting?.title ?? "" : conflict.path.description
    let values = [conflict.theirs, conflict.mine].map { $0.map { masking($0, at: conflict.path).excerpt } ?? "nothing" }
    let choices = [("Use Theirs", false), ("Keep Mine", true)].map { title, isMine in
      WindowOptions.Action(title) { window in
        if let first = window.store.state.value.conflicts.first { window.store.resolve(first, keepingMine: isMine) }
      }
    }
    return Notice(
      "Another program set \(name) to \(values[0]) while you set it to \(values[1]).", isWarning: true, actions: choices
    )
  }
}
