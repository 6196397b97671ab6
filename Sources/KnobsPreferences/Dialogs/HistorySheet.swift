/// The versions of the file, each with what it changed, and a button to bring one back.
@MainActor
enum HistorySheet {
  static func present(over window: PreferencesWindow) {
    let store = window.store
    let history = store.history
    let versions = history.numbers.reversed().compactMap { try? history.version($0) }
    let list = SelectionList(name: Words.versions).styled("knobs-sidebar")
    for version in versions {
      list.append(label(for: version), name: Words.title(of: version))
    }
    let changes = TextPane(name: Words.changes)
    let content = Box(column: [], spacing: 0)
    if !versions.isEmpty {
      content.append(Scroller(list, beyond: 230))
      content.append(Separator())
    }
    content.append(changes, expands: true)

    let sheet = Sheet(title: Words.history, content: content, over: window)
    let restore = Button(Words.restore) { [weak sheet, weak window] in
      guard let index = list.selection else { return }
      sheet?.destroy()
      window?.restore(versions[index].number)
    }
    restore.isSensitive = !versions.isEmpty
    sheet.addButton(restore.styled("suggested-action"))

    list.onSelect = { index in
      let isOldest = index == versions.count - 1
      let fallback = isOldest ? Words.firstVersion : Words.sameVersion
      do throws(StoreError) {
        changes.show(diff: try store.diff(of: versions[index].number), fallback: fallback)
      } catch {
        changes.show(diff: "", fallback: error.description)
      }
    }
    if versions.isEmpty {
      changes.show(diff: "", fallback: Words.noHistory)
    } else {
      list.select(0)
      list.onSelect(0)
      list.focus()
    }
    sheet.styled("knobs-window").present()
  }

  private static func label(for version: History.Version) -> Widget {
    let title = BoundLabel(Words.title(of: version))
    let detail = BoundLabel("\(version.timeText) · \(version.authorText)")
    detail.styled("knobs-note", "dim-label")
    return Box(column: [title.ellipsized(), detail.ellipsized()], spacing: 1)
  }
}
