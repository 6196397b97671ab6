/// Two widgets with a handle between them. The second keeps its size when the whole changes.
package final class Paned: Widget {
  package init(_ first: Widget) {
    super.init(adopting: makeWidget { gtk_paned_new(GTK_ORIENTATION_HORIZONTAL) })
    gtk_paned_pack1(cast(), first.pointer, 1, 0)
  }

  /// It is there until it is destroyed.
  package func setSecond(_ second: Widget) {
    gtk_paned_pack2(cast(), second.pointer, 0, 0)
  }

  /// Puts the second beside the first, with this many pixels.
  package func placeBeside(width: Int) {
    gtk_orientable_set_orientation(OpaquePointer(pointer), GTK_ORIENTATION_HORIZONTAL)
    gtk_paned_set_position(cast(), gtk_widget_get_allocated_width(pointer) - Int32(clamping: width))
  }

  /// Gives the second the lower half.
  package func placeBelow() {
    gtk_orientable_set_orientation(OpaquePointer(pointer), GTK_ORIENTATION_VERTICAL)
    gtk_paned_set_position(cast(), gtk_widget_get_allocated_height(pointer) / 2)
  }
}
