import CGLib

/// A container that centres its child and gives it at most a certain width. GTK 3 has none.
final class Clamp: Widget {
  private static let type: GType = g_type_register_static_simple(
    gtk_bin_get_type(), "KnobsClamp", guint(MemoryLayout<GtkBinClass>.size),
    { widgetClass, _ in
      guard let methods = widgetClass?.assumingMemoryBound(to: GtkWidgetClass.self) else { return }
      methods.pointee.get_preferred_height_for_width = { clamp, width, minimum, natural in
        guard let clamp, let child = gtk_bin_get_child(clamp.cast()) else { return }
        gtk_widget_get_preferred_height_for_width(child, childWidth(in: clamp, of: width), minimum, natural)
      }
      methods.pointee.get_preferred_width = { clamp, minimum, natural in
        guard let clamp, let child = gtk_bin_get_child(clamp.cast()) else { return }
        gtk_widget_get_preferred_width(child, minimum, natural)
        let least = Int32(Int(bitPattern: g_object_get_data(clamp.cast(), minimumKey)))
        if least > 0 { minimum?.pointee = least }
        natural?.pointee = max(natural?.pointee ?? 0, least)
      }
      methods.pointee.size_allocate = { clamp, allocation in
        gtk_widget_set_allocation(clamp, allocation)
        guard let clamp, let child = gtk_bin_get_child(clamp.cast()), var area = allocation?.pointee else { return }
        let width = childWidth(in: clamp, of: area.width)
        area.x += max(0, area.width - width) / 2
        area.width = width
        gtk_widget_size_allocate(child, &area)
      }
    }, guint(MemoryLayout<GtkBin>.size), nil, GTypeFlags(0))

  /// With `minimum`, that is all the room that it asks for, whatever its child needs.
  init(_ child: Widget, width: Int32, margin: Int32, minimum: Int32 = 0) {
    super.init(
      adopting: makeWidget { g_object_new_with_properties(Self.type, 0, nil, nil).map { $0.cast() } })
    g_object_set_data(cast(), widthKey, UnsafeMutableRawPointer(bitPattern: Int(width + 2 * margin)))
    g_object_set_data(cast(), minimumKey, UnsafeMutableRawPointer(bitPattern: Int(minimum)))
    gtk_widget_set_margin_start(child.pointer, margin)
    gtk_widget_set_margin_end(child.pointer, margin)
    addChild(child)
  }
}

private let widthKey: String = "knobs-clamp-width"
private let minimumKey: String = "knobs-clamp-minimum"

private func childWidth(in clamp: UnsafeMutablePointer<GtkWidget>, of available: Int32) -> Int32 {
  var minimum: Int32 = 0
  gtk_widget_get_preferred_width(gtk_bin_get_child(clamp.cast()), &minimum, nil)
  // The limit is meant for text of the usual size, and grows with it.
  let scale = MainActor.assumeIsolated { Appearance.textScale }
  let limit = Int32(Double(Int(bitPattern: g_object_get_data(clamp.cast(), widthKey))) * scale)
  return max(minimum, min(available, limit))
}
