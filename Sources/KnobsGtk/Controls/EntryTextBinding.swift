import KnobsGLib

/// The text of a GtkEntry, wired to a binder. `BoundEntry` and `BoundNumber` are built on it.
@MainActor
final class EntryTextBinding {
  /// GtkEntryBuffer silently cuts text at the last whole character within 65,534 bytes. Longer than this may be cut.
  static let capacity: Int = 65_530

  private weak var entry: Widget?
  private var events: TextEditSignals?

  init<Value>(of entry: Widget, binder: Binder<Value>, changed: @escaping Action) {
    self.entry = entry
    let events = TextEditSignals(of: entry, binder: binder) { [weak self, weak binder] in
      guard let self, text.utf8.count > Self.capacity else { return changed() }
      binder?.refuse(ControlStrings.holdsAtMost(bytes: Self.capacity))
    }
    self.events = events
    entry.on("changed") { [weak events] in events?.textDidChange() }
    entry.on("activate") { [weak events, weak binder] in
      events?.finishKey()
      binder?.committed()
    }
  }

  var text: String {
    get {
      guard let entry, !entry.isDestroyed else { return "" }
      return String(borrowing: gtk_entry_get_text(entry.cast()))
    }
    set {
      guard let entry, !entry.isDestroyed else { return }
      // GTK sends the cursor to the start. It goes back to where it was, or stays at the end if it was there.
      let editable = OpaquePointer(entry.pointer)
      let cursor = gtk_editable_get_position(editable)
      let length = gtk_entry_get_text_length(entry.cast())
      let wasAtEnd = cursor == length && entry.containsFocus
      events?.setText {
        gtk_entry_set_text(entry.cast(), newValue)
        gtk_editable_set_position(editable, wasAtEnd ? -1 : cursor)
      }
    }
  }
}
