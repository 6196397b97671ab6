import KnobsGLib

/// A text field that slides in from above. Escape closes and empties it.
package final class SearchField: Widget {
  package let entry: BoundEntry = .forSearching()

  package init(isOpen: Observable<Bool>) {
    super.init(adopting: makeWidget(gtk_search_bar_new))
    addChild(entry)
    gtk_search_bar_connect_entry(cast(), entry.cast())
    isOpen.observe(on: self) { field, isOpen in
      guard !field.isDestroyed else { return }
      gtk_search_bar_set_search_mode(field.cast(), isOpen.gboolean)
    }
    on("notify::search-mode-enabled") { [weak self] in
      if let self { isOpen <~ gtk_search_bar_get_search_mode(cast()) != 0 }
    }
  }

  /// Moves the keyboard to the field, and selects its text.
  package override func focus() {
    // Until the bar starts to slide in, the field could not take a key.
    if gtk_widget_get_realized(pointer) != 0 { gtk_widget_realize(entry.pointer) }
    entry.focus()
  }
}

extension BoundEntry {
  /// A field with a magnifier, and a button that empties it.
  package static func forSearching() -> BoundEntry { BoundEntry(adopting: makeWidget(gtk_search_entry_new)) }

  /// Types a key that was pressed elsewhere into such a field, and returns whether that had a use for it.
  package func take(_ key: KeyPress) -> Bool {
    // GTK's own way leaves the focus where it was until a bar has slid in, and loses the keys typed meanwhile.
    gtk_entry_grab_focus_without_selecting(cast())
    return gtk_search_entry_handle_event(cast(), key.event) != 0
  }
}
