/// The versions of the file, each with what it changed, and a button to bring one back.
final class HistorySheet: Sheet {
  private let store: Store
  private let list: Widget = Widget(adopting: makeWidget { gtk_list_box_new() })
  private let diff: DiffView = DiffView(name: "Changes")
  private let selection: Observable<Int?> = Observable(nil)
  private let versions: [History.Version]

  init(store: Store, over parent: PreferencesWindow) {
    if store.saving.value != .manually { store.saveNow() }
    self.store = store
    let history = store.history
    versions = history.numbers.reversed().compactMap { try? history.version($0) }
    let content = Box(column: [], spacing: 0)
    super.init(title: "History", content: content, over: parent)
    fill(parent)
    list.accessibleName = "Versions"
    gtk_list_box_set_selection_mode(list.cast(), GTK_SELECTION_BROWSE)
    for version in versions { list.addChild(Self.row(for: version)) }
    if !versions.isEmpty {
      content.append(list.styled("knobs-sidebar").scrolling(beyond: 230))
      content.append(Widget(adopting: makeWidget { gtk_separator_new(GTK_ORIENTATION_HORIZONTAL) }))
    }
    content.append(diff, expands: true)

    let restore = Button("Restore") { [weak self, weak parent] in
      guard let number = self?.selection.value else { return }
      self?.destroy()
      parent?.restore(number)
    }
    addButton(restore.styled("suggested-action"))
    list.on("row-selected") { [weak self] in
      guard let self, !list.isDestroyed, let row = gtk_list_box_get_selected_row(list.cast()) else { return }
      selection <~ versions[Int(gtk_list_box_row_get_index(row))].number
    }
    selection.observe(on: self) { sheet, number in
      restore.isSensitive = number != nil
      sheet.show(number)
    }
    if let first = gtk_list_box_get_row_at_index(list.cast(), 0) {
      gtk_list_box_select_row(list.cast(), first)
      gtk_widget_grab_focus(first.cast())
    }
  }

  private func show(_ number: Int?) {
    guard let number else { return diff.show("", fallback: "The history begins with the first change through Knobs.") }
    do {
      let fallback =
        number == versions.last?.number
        ? "This is the file as Knobs first saw it." : "It is the same as the version before."
      diff.show(try store.diff(of: number), fallback: fallback)
    } catch {
      diff.show("", fallback: error.description)
    }
  }

  private static func row(for version: History.Version) -> Widget {
    let title = "Version \(version.number): \(version.summary)"
    let lines = [
      BoundLabel(title), BoundLabel("\(version.timeText) · \(version.authorText)").styled("knobs-note", "dim-label"),
    ]
    let row = Widget(adopting: makeWidget { gtk_list_box_row_new() })
    row.addChild(Box(column: lines.map { $0.ellipsized() }, spacing: 1))
    row.accessibleName = title
    return row
  }
}
