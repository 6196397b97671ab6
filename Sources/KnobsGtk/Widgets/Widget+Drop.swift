import CGLib
import KnobsGLib

extension Widget {
  /// Calls `handler` with the path of each file that is dropped on the widget.
  package func acceptDroppedFiles(_ handler: @escaping @MainActor (String) -> Void) {
    gtk_drag_dest_set(pointer, GTK_DEST_DEFAULT_ALL, nil, 0, GDK_ACTION_COPY)
    gtk_drag_dest_add_uri_targets(pointer)
    Signal.connect(pointer, "drag-data-received") { emission in
      let data = OpaquePointer(emission.pointer(at: 3, to: Void.self))
      guard let addresses = gtk_selection_data_get_uris(data) else { return false }
      defer { g_strfreev(addresses) }
      for index in 0..<Int(g_strv_length(addresses)) {
        Address.file(at: String(borrowing: addresses[index])).map(handler)
      }
      return false
    }
  }
}
