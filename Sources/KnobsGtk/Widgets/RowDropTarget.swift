import CGLib
import KnobsGLib

/// Lets a row that is dragged by its ``DragHandle`` be dropped on the upper or the lower half of another.
@MainActor
package enum RowDropTarget {
  /// `target` gets the rows for which `takes` is true.
  package static func add(
    to target: Widget, if takes: @escaping @MainActor (Widget) -> Bool,
    drop: @escaping @MainActor (Widget, _ isBelow: Bool) -> Void
  ) {
    gtk_drag_dest_set(target.pointer, GtkDestDefaults(0), nil, 0, GDK_ACTION_MOVE)
    DragHandle.withTargets { gtk_drag_dest_set_target_list(target.pointer, $0) }
    GObjectSignal.connect(target.pointer, "drag-motion") { [weak target] emission in
      guard let target, let row = DragHandle.dragged, takes(row) else { return false }
      let height = emission.integer(at: 2)
      mark(target, isBelow: isInLowerHalf(height, of: target))
      DragHandle.scrolling.follow(pointerAt: height, in: target)
      gdk_drag_status(OpaquePointer(emission.pointer(at: 0, to: Void.self)), GDK_ACTION_MOVE, 0)
      return true
    }
    letRowsPass(through: target.pointer)
    target.on("drag-leave") { [weak target] in mark(target, isBelow: nil) }
    let delay = OneShotTimer()
    GObjectSignal.connect(target.pointer, "drag-drop") { [weak target] emission in
      guard let target, let row = DragHandle.dragged, takes(row) else { return false }
      let isBelow = isInLowerHalf(emission.integer(at: 2), of: target)
      gtk_drag_finish(OpaquePointer(emission.pointer(at: 0, to: Void.self)), 1, 0, 0)
      // Moving may destroy both rows, which GTK is still at work on.
      delay.schedule(milliseconds: 0) { drop(row, isBelow) }
      return true
    }
  }

  /// Where an item ends up that is dropped above or below the one at `target`.
  package static func destination(ofItemAt source: Int, droppedAt target: Int, isBelow: Bool) -> Int {
    let gap = isBelow ? target + 1 : target
    return gap > source ? gap - 1 : gap
  }

  /// A text field claims all that is dragged over it, also what it cannot take.
  private static func letRowsPass(through widget: UnsafeMutablePointer<GtkWidget>) {
    guard widget.isOfType(gtk_entry_get_type()) else { return widget.parts.forEach(letRowsPass) }
    for signal in ["drag-motion", "drag-drop"] {
      GObjectSignal.connect(widget, signal) { _ in
        if DragHandle.dragged != nil { g_signal_stop_emission_by_name(widget, signal) }
        return false
      }
    }
  }

  private static func isInLowerHalf(_ height: Int, of target: Widget) -> Bool {
    var border = GtkBorder()
    let style = gtk_widget_get_style_context(target.pointer)
    gtk_style_context_get_margin(style, gtk_style_context_get_state(style), &border)
    return 2 * height > Int(gtk_widget_get_allocated_height(target.pointer)) - Int(border.bottom)
  }

  private static func mark(_ target: Widget?, isBelow: Bool?) {
    target?.setStyleClass("knobs-drop-above", isBelow == false)
    target?.setStyleClass("knobs-drop-below", isBelow == true)
  }
}
