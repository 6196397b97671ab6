import CGLib
import KnobsGLib

/// A popover that picks one of many titles. Typing narrows them, Up and Down select, and Enter or a click picks.
final class ChoiceSearchPopover: Box {
  private let titles: [String]
  private let entry: BoundEntry = BoundEntry(adopting: makeWidget(gtk_search_entry_new))
  private let list: TextList = TextList()
  private let emptyNote: BoundLabel = BoundLabel(ControlStrings.noChoiceFound)

  /// The indexes of the titles that are listed.
  private var matches: [Int] = []

  private init(titles: [String], size: (width: Int, height: Int)) {
    self.titles = titles
    super.init(column: [entry, emptyNote.styled("dim-label")])
    gtk_entry_set_width_chars(entry.cast(), 6)
    entry.accessibleName = ControlStrings.searchChoices
    append(ScrolledWindow(list).sized(width: size.width, height: size.height), expands: true)
    entry.onChange { [weak self] in self?.narrow() }
    entry.onKeyPress { [weak self] in self?.step(for: $0.symbol) ?? false }
    narrow()
  }

  /// Returns false if the window is too small for it.
  static func present(_ titles: [String], selected: Int?, at anchor: Widget, pick: @escaping @MainActor (Int) -> Void)
    -> Bool
  {
    let room = room(beside: anchor)
    // The rest is for the frame, the arrow and the search field.
    let size = (width: min(260, room.width - 50), height: min(280, room.height - 110))
    guard size.width >= 120, size.height >= 60 else { return false }
    let search = ChoiceSearchPopover(titles: titles, size: size)
    let popover = Popover(search, at: anchor)
    let finish: Action = { [weak search, weak popover] in
      guard let index = search?.selectedMatch else { return }
      popover?.dismiss()
      pick(index)
    }
    search.entry.onEnter(finish)
    search.list.on("row-activated", finish)
    search.entry.on("stop-search") { [weak popover] in popover?.dismiss() }
    popover.present()
    search.list.select(selected ?? 0)
    search.entry.focus()
    return true
  }

  private var selectedMatch: Int? { list.selection.map { matches[$0] } }

  private func narrow() {
    let query = entry.boundValue
    let part = query.lowercased()
    // GLib finds words by their start, with or without their accents.
    let byWords = titles.indices.filter { g_str_match_string(query, titles[$0], 1) != 0 }
    let byPart = titles.indices.filter { titles[$0].lowercased().firstRange(of: part) != nil }
    let exact = byPart.filter { titles[$0].count == query.count }
    var seen: Set<Int> = []
    matches = (exact + byWords + byPart).filter { seen.insert($0).inserted }
    list.show(matches.map { titles[$0] })
    list.select(0)
    emptyNote.isVisible = matches.isEmpty
  }

  private func step(for key: Int32) -> Bool {
    let steps = [GDK_KEY_Up: -1, GDK_KEY_Down: 1, GDK_KEY_Page_Up: -10, GDK_KEY_Page_Down: 10]
    guard let step = steps[key] else { return false }
    list.select((list.selection ?? 0) + step)
    return true
  }

  /// The room for a popover above or below a widget. On X11 it cannot reach beyond its window.
  private static func room(beside anchor: Widget) -> (width: Int, height: Int) {
    guard let top = gtk_widget_get_toplevel(anchor.pointer) else { return (0, 0) }
    var above: Int32 = 0
    gtk_widget_translate_coordinates(anchor.pointer, top, 0, 0, nil, &above)
    let below = gtk_widget_get_allocated_height(top) - above - gtk_widget_get_allocated_height(anchor.pointer)
    return (Int(gtk_widget_get_allocated_width(top)), Int(max(above, below)))
  }
}
