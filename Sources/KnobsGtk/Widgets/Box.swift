/// A row or a column of widgets.
open class Box: Widget {
  package init(isVertical: Bool, spacing: Int = 0, _ children: [Widget] = []) {
    let orientation = isVertical ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL
    super.init(adopting: makeWidget { gtk_box_new(orientation, Int32(clamping: spacing)) })
    for child in children { append(child) }
  }

  /// Makes a column, with `spacing` pixels between its children.
  public convenience init(column children: [Widget], spacing: Int = 6) {
    self.init(isVertical: true, spacing: spacing, children)
  }

  /// Makes a row, with `spacing` pixels between its children.
  public convenience init(row children: [Widget], spacing: Int = 6) {
    self.init(isVertical: false, spacing: spacing, children)
  }

  /// Adds a child at the end. One that `expands` takes a share of the room that is left over.
  public func append(_ child: Widget, expands: Bool = false) {
    guard !isDestroyed, !child.isDestroyed else { return }
    if let parent = gtk_widget_get_parent(child.pointer) { gtk_container_remove(parent.cast(), child.pointer) }
    gtk_box_pack_start(cast(), child.pointer, expands.gboolean, 1, 0)
  }

  package func destroyChildren() {
    gtk_container_foreach(cast(), { child, _ in gtk_widget_destroy(child) }, nil)
  }
}
