/// The search field under the header bar. It opens on request, or when the user just starts typing.
final class SearchBar: Box {
  let isOpen: Observable<Bool> = Observable(false)

  /// What is searched for: empty while the bar is closed.
  let query: Observable<String> = Observable("")

  private let activate: @MainActor () -> Void

  /// They are made when they are first needed, to spare the launch.
  private lazy var bar: Widget = Widget(adopting: makeWidget { gtk_search_bar_new() })
  private lazy var entry: BoundEntry = makeEntry()

  /// `activate` is called when the user presses Enter or Down to go to the results.
  init(for window: Window, activate: @escaping @MainActor () -> Void) {
    self.activate = activate
    super.init(column: [], spacing: 0)
    window.afterFirstFrame { [weak self] in
      if self?.isDestroyed == false { _ = self?.entry }
    }
    isOpen.subscribe(self) { search, isOpen, _ in
      guard !search.isDestroyed else { return }
      _ = search.entry
      gtk_search_bar_set_search_mode(search.bar.cast(), isOpen.gboolean)
    }
    // After the window's own handler, so only keys that no control wanted arrive here.
    Signal.connect(window.pointer, "key-press-event", after: true) { [weak self] emission in
      guard let self, let event = emission.pointer(at: 0, to: GdkEvent.self) else { return false }
      return handleUnclaimed(event)
    }
  }

  /// Opens the bar and selects its text.
  override func focus() {
    isOpen <~ true
    // Until the bar starts to slide in, the field could not take a key.
    if gtk_widget_get_realized(pointer) != 0 { gtk_widget_realize(entry.pointer) }
    entry.focus()
  }

  private func makeEntry() -> BoundEntry {
    let entry = BoundEntry(adopting: makeWidget { gtk_search_entry_new() })
    entry.accessibleName = "Search Settings"
    gtk_entry_set_placeholder_text(entry.cast(), "Search settings")
    gtk_entry_set_max_width_chars(entry.cast(), 44)
    bar.addChild(entry)
    gtk_search_bar_connect_entry(bar.cast(), entry.cast())
    bar.on("notify::search-mode-enabled") { [weak bar, isOpen] in
      if let bar { isOpen <~ gtk_search_bar_get_search_mode(bar.cast()) != 0 }
    }
    entry.on("changed") { [weak entry, query] in query <~ entry?.boundValue ?? "" }
    entry.on("activate", activate)
    entry.onKeyPress { [activate] key in
      if key == GDK_KEY_Down { activate() }
      return key == GDK_KEY_Down
    }
    append(bar)
    return entry
  }

  private func handleUnclaimed(_ event: UnsafeMutablePointer<GdkEvent>) -> Bool {
    let key = event.pointee.key
    if key.keyval == GDK_KEY_Escape, isOpen.value {
      isOpen <~ false
      return true
    }
    let isShortcut = key.state & (GDK_CONTROL_MASK.rawValue | GDK_MOD1_MASK.rawValue | GDK_MOD4_MASK.rawValue) != 0
    guard !isShortcut, gdk_keyval_to_unicode(key.keyval) > 0x20, key.keyval != GDK_KEY_Delete else { return false }
    // GTK's own way leaves the focus where it was until the bar has slid in, and loses the keys typed meanwhile.
    isOpen <~ true
    gtk_entry_grab_focus_without_selecting(entry.cast())
    return gtk_search_entry_handle_event(entry.cast(), event) != 0
  }
}
