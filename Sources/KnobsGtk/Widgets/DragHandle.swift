import CGLib

/// The grip by which a row is dragged to another place among its kind.
package final class DragHandle: Widget {
  /// The row that is being dragged. It must not be destroyed meanwhile.
  package private(set) static weak var dragged: Widget?

  static let scrolling: AutoScroller = AutoScroller()

  private static var target: GdkAtom? { gdk_atom_intern("application/x-knobs-row", 0) }

  package init(of row: Widget) {
    super.init(adopting: makeWidget(gtk_event_box_new))
    addChild(Icon(firstOf: ["list-drag-handle-symbolic", "open-menu-symbolic"], pixels: 16))
    setStyleClass("dim-label")
    tooltip = ControlStrings.dragToMove
    accessibleName = ControlStrings.dragToMove
    gtk_drag_source_set(pointer, GDK_BUTTON1_MASK, nil, 0, GDK_ACTION_MOVE)
    Self.withTargets { gtk_drag_source_set_target_list(pointer, $0) }
    GObjectSignal.connect(pointer, "drag-begin") { [weak self, weak row] emission in
      guard let self, let row else { return false }
      Self.dragged = row
      showPicture(of: row, in: OpaquePointer(emission.pointer(at: 0, to: Void.self)))
      row.setStyleClass("knobs-off")
      return false
    }
    on("drag-end") { [weak row] in
      Self.dragged = nil
      Self.scrolling.stop()
      row?.setStyleClass("knobs-off", false)
    }
  }

  static func withTargets(_ use: (OpaquePointer?) -> Void) {
    let targets = gtk_target_list_new(nil, 0)
    gtk_target_list_add(targets, target, GTK_TARGET_SAME_APP.rawValue, 0)
    use(targets)
    gtk_target_list_unref(targets)
  }

  private func showPicture(of row: Widget, in drag: OpaquePointer?) {
    let (width, height) = (gtk_widget_get_allocated_width(row.pointer), gtk_widget_get_allocated_height(row.pointer))
    let window = gtk_widget_get_window(row.pointer)
    let picture = gdk_window_create_similar_surface(window, CAIRO_CONTENT_COLOR_ALPHA, width, height)
    let canvas = cairo_create(picture)
    gtk_widget_draw(row.pointer, canvas)
    var (x, y): (Int32, Int32) = (0, 0)
    gtk_widget_translate_coordinates(pointer, row.pointer, 8, 0, &x, &y)
    var scale = 1.0
    cairo_surface_get_device_scale(picture, &scale, nil)
    // The picture hangs half a row under the pointer, so that the place where it would land stays in sight.
    cairo_surface_set_device_offset(picture, -Double(x) * scale, Double(height / 2 + 6) * scale)
    gtk_drag_set_icon_surface(drag, picture)
    cairo_destroy(canvas)
    cairo_surface_destroy(picture)
  }
}
