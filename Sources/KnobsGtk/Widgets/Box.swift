import KnobsGLib

/// A row or a column of widgets.
open class Box: Widget {
  /// Makes a column, with `spacing` pixels between its children.
  public init(column children: [Widget], spacing: Int = 6) {
    super.init(adopting: makeBox(GTK_ORIENTATION_VERTICAL, spacing: spacing))
    for child in children { append(child) }
  }

  /// Makes a row, with `spacing` pixels between its children.
  public init(row children: [Widget], spacing: Int = 6) {
    super.init(adopting: makeBox(spacing: spacing))
    for child in children { append(child) }
  }

  /// Adds a child at the end. One that `expands` takes a share of the room that is left over.
  public func append(_ child: Widget, expands: Bool = false) {
    guard !isDestroyed, !child.isDestroyed else { return }
    if let parent = gtk_widget_get_parent(child.pointer) {
      gtk_container_remove(parent.cast(), child.pointer)
    }
    gtk_box_pack_start(cast(), child.pointer, expands.gboolean, 1, 0)
  }

  /// Adds a child that stays behind those that are appended later.
  package func appendLast(_ child: Widget) {
    gtk_box_pack_end(cast(), child.pointer, 0, 1, 0)
  }

  package func move(_ child: Widget, to position: Int) {
    gtk_box_reorder_child(cast(), child.pointer, Int32(clamping: position))
  }

  package func setExpands(_ child: Widget, _ expands: Bool) {
    gtk_box_set_child_packing(cast(), child.pointer, expands.gboolean, 1, 0, GTK_PACK_START)
  }

  package func destroyChildren() {
    gtk_container_foreach(cast(), { child, _ in gtk_widget_destroy(child) }, nil)
  }

  /// Turns this row into a column for as long as there is too little room.
  package func stacks(while isNarrow: Derived<Bool>) {
    isNarrow.observe(on: self) { box, isNarrow in
      guard !box.isDestroyed else { return }
      let orientation = isNarrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL
      gtk_orientable_set_orientation(OpaquePointer(box.pointer), orientation)
    }
  }
}

@MainActor
func makeBox(_ orientation: GtkOrientation = GTK_ORIENTATION_HORIZONTAL, spacing: Int = 0) -> UnsafeMutablePointer<
  GtkWidget
> {
  makeWidget { gtk_box_new(orientation, Int32(clamping: spacing)) }
}
