import CGLib
import KnobsGLib

/// The grip by which a row is dragged to another place among its kind.
package final class DragHandle: Widget {
  /// The row that is being dragged. It must not be destroyed meanwhile.
  package private(set) static weak var dragged: Widget?

  fileprivate static let scrolling: EdgeScrolling = EdgeScrolling()

  fileprivate static var target: GdkAtom? { gdk_atom_intern("application/x-knobs-row", 0) }

  package init(of row: Widget) {
    super.init(adopting: makeWidget(gtk_event_box_new))
    addChild(Icon(firstOf: ["list-drag-handle-symbolic", "open-menu-symbolic"], pixels: 16))
    setStyleClass("dim-label")
    tooltip = ControlText.dragToMove
    accessibleName = ControlText.dragToMove
    gtk_drag_source_set(pointer, GDK_BUTTON1_MASK, nil, 0, GDK_ACTION_MOVE)
    Self.withTargets { gtk_drag_source_set_target_list(pointer, $0) }
    Signal.connect(pointer, "drag-begin") { [weak self, weak row] emission in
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

  fileprivate static func withTargets(_ use: (OpaquePointer?) -> Void) {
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

extension Widget {
  /// Lets rows for which `takes` is true be dropped on the upper or the lower half of this one.
  package func acceptDraggedRows(
    if takes: @escaping @MainActor (Widget) -> Bool, drop: @escaping @MainActor (Widget, _ isBelow: Bool) -> Void
  ) {
    gtk_drag_dest_set(pointer, GtkDestDefaults(0), nil, 0, GDK_ACTION_MOVE)
    DragHandle.withTargets { gtk_drag_dest_set_target_list(pointer, $0) }
    Signal.connect(pointer, "drag-motion") { [weak self] emission in
      guard let self, let row = DragHandle.dragged, takes(row) else { return false }
      let height = emission.integer(at: 2)
      markLanding(isBelow: isInLowerHalf(height))
      DragHandle.scrolling.follow(pointerAt: height, in: self)
      gdk_drag_status(OpaquePointer(emission.pointer(at: 0, to: Void.self)), GDK_ACTION_MOVE, 0)
      return true
    }
    on("drag-leave") { [weak self] in self?.markLanding(isBelow: nil) }
    let delay = Delay()
    Signal.connect(pointer, "drag-drop") { [weak self] emission in
      guard let self, let row = DragHandle.dragged, takes(row) else { return false }
      let isBelow = isInLowerHalf(emission.integer(at: 2))
      gtk_drag_finish(OpaquePointer(emission.pointer(at: 0, to: Void.self)), 1, 0, 0)
      // Moving may destroy both rows, which GTK is still at work on.
      delay.schedule(milliseconds: 0) { drop(row, isBelow) }
      return true
    }
  }

  private func isInLowerHalf(_ height: Int) -> Bool {
    var border = GtkBorder()
    let style = gtk_widget_get_style_context(pointer)
    gtk_style_context_get_margin(style, gtk_style_context_get_state(style), &border)
    return 2 * height > Int(gtk_widget_get_allocated_height(pointer)) - Int(border.bottom)
  }

  private func markLanding(isBelow: Bool?) {
    setStyleClass("knobs-drop-above", isBelow == false)
    setStyleClass("knobs-drop-below", isBelow == true)
  }
}

/// Where an item ends up that is dropped above or below the one at `target`.
package func destination(ofItemAt source: Int, droppedAt target: Int, isBelow: Bool) -> Int {
  let gap = isBelow ? target + 1 : target
  return gap > source ? gap - 1 : gap
}
