import KnobsDocument

/// The versions of the file, each with what it changed, and buttons to take that back or to return to one.
@MainActor
enum HistorySheet {
  static func present(over window: PreferencesWindow) {
    let store = window.store
    let history = store.history.versions
    let versions = history.numbers.reversed().compactMap { try? history.version($0) }
    let list = SelectionList(name: WindowStrings.versions).styled("knobs-sidebar")
    for version in versions {
      list.append(label(for: version), name: WindowStrings.title(of: version))
    }
    let changes = DiffView(name: WindowStrings.changes)
    let content = Box(column: [], spacing: 0)
    if !versions.isEmpty {
      content.append(ScrolledWindow(list, beyond: 230))
      content.append(Separator())
    }
    content.append(changes, expands: true)

    let sheet = Sheet(title: WindowStrings.history, content: content, over: window)
    let restore = Button(WindowStrings.restore) { [weak sheet, weak window] in
      guard let index = list.selection else { return }
      sheet?.destroy()
      if let window { Self.restore(versions[index].number, in: window) }
    }
    restore.tooltip = WindowStrings.restoreHelp
    let takeBack = Button(WindowStrings.takeBack) { [weak sheet, weak window] in
      guard let index = list.selection else { return }
      sheet?.destroy()
      if let window { Self.takeBack(versions[index].number, in: window) }
    }
    takeBack.tooltip = WindowStrings.takeBackHelp
    takeBack.isVisible = store.document.format.foreignReason == nil
    if !versions.isEmpty {
      content.append(Separator())
      content.append(Box(row: [takeBack, restore]).padded(by: 8).aligned(x: .end))
    }

    list.onSelect = { index in
      let isOldest = index == versions.count - 1
      takeBack.isSensitive = !isOldest && versions[index + 1].number == versions[index].number - 1
      let fallback = isOldest ? WindowStrings.firstVersion : WindowStrings.sameVersion
      do throws(StoreError) {
        changes.show(diff: try store.history.diff(of: versions[index].number), fallback: fallback)
      } catch {
        changes.show(diff: "", fallback: error.description)
      }
    }
    if versions.isEmpty {
      let isClosed = store.state.value.restriction == .cannotRead && !store.state.value.isUnlocked
      changes.show(diff: "", fallback: isClosed ? WindowStrings.unlockToSee : WindowStrings.noHistory)
    } else {
      list.select(0)
      list.onSelect(0)
      // GTK would go through all the versions first.
      list.onKeyPress { [weak changes] key in
        if key.isTab { changes?.focus() }
        return key.isTab
      }
      list.focus()
    }
    sheet.styled("knobs-window").present()
  }

  static func restore(_ version: Int, in window: PreferencesWindow, isChecked: Bool = true) {
    window.store.history.restore(version, isChecked: isChecked) { [weak window] error in
      guard let error else { return }
      let anyway = WindowCommand(WindowStrings.restoreAnyway) { restore(version, in: $0, isChecked: false) }
      window?.tell(
        WindowStrings.cannotRestore(version), detail: "\(error).", answers: error.cause is CheckRefusal ? [anyway] : [])
    }
  }

  private static func takeBack(_ version: Int, in window: PreferencesWindow) {
    do {
      if let key = try window.store.history.takeBack(version) { window.reveal(key: key) }
    } catch {
      window.tell(WindowStrings.cannotTakeBack(version), detail: error.cause.text.capitalizingFirst + ".")
    }
  }

  private static func label(for version: History.Version) -> Widget {
    let title = BoundLabel(WindowStrings.title(of: version))
    let detail = BoundLabel("\(version.timeText) · \(version.authorText)")
    detail.styled("knobs-note", "dim-label")
    return Box(column: [title.ellipsized(), detail.ellipsized()], spacing: 1)
  }
}
