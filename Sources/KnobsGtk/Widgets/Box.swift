/// A row or a column of widgets.
open class Box: Widget {
  /// Makes a column, with `spacing` pixels between its children.
  public init(column children: [Widget], spacing: Int = 6) {
    super.init(adopting: makeWidget { gtk_box_new(GTK_ORIENTATION_VERTICAL, Int32(clamping: spacing)) })
    for child in children { append(child) }
  }

  /// Makes a row, with `spacing` pixels between its children.
  public init(row children: [Widget], spacing: Int = 6) {
    super.init(adopting: makeWidget { gtk_box_new(GTK_ORIENTATION_HORIZONTAL, Int32(clamping: spacing)) })
    for child in children { append(child) }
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
