import CGLib
import KnobsGLib

@MainActor
package enum FileDropTarget {
  /// Calls `handler` with the path of each file that is dropped on the widget.
  package static func add(to widget: Widget, handler: @escaping @MainActor (String) -> Void) {
    gtk_drag_dest_set(widget.pointer, GTK_DEST_DEFAULT_ALL, nil, 0, GDK_ACTION_COPY)
    gtk_drag_dest_add_uri_targets(widget.pointer)
    GObjectSignal.connect(widget.pointer, "drag-data-received") { emission in
      let data = OpaquePointer(emission.pointer(at: 3, to: Void.self))
      guard let addresses = gtk_selection_data_get_uris(data) else { return false }
      defer { g_strfreev(addresses) }
      for index in 0..<Int(g_strv_length(addresses)) {
        URI.file(at: String(borrowing: addresses[index])).map(handler)
      }
      return false
    }
  }
}
