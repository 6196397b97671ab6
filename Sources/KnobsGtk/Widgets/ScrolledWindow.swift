/// Shows a part of a widget that is too tall, and scrolls up and down.
package final class ScrolledWindow: Widget {
  package init(_ content: Widget) {
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_scrolled_window_set_policy(cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    addChild(content)
  }

  /// Makes a frame that is as large as its content, and scrolls from `height` pixels on.
  package convenience init(_ content: Widget, beyond height: Int) {
    self.init(content)
    gtk_scrolled_window_set_propagate_natural_height(cast(), 1)
    let limit = Int32(clamping: max(100, height))
    gtk_scrolled_window_set_max_content_height(cast(), limit)
  }

  package convenience init(_ content: Widget, atLeast height: Int) {
    self.init(content)
    gtk_scrolled_window_set_min_content_height(cast(), Int32(clamping: height))
  }

  /// How far the content is scrolled.
  package var offset: Double {
    get { gtk_adjustment_get_value(adjustment) }
    set { gtk_adjustment_set_value(adjustment, newValue) }
  }

  package var viewHeight: Double { gtk_adjustment_get_page_size(adjustment) }

  /// How much of the content lies below the view.
  package var heightBelow: Double {
    gtk_adjustment_get_upper(adjustment) - offset - viewHeight
  }

  /// Scrolls no further than it takes to show a part of the content, with some room around it.
  package func show(_ extent: ClosedRange<Double>, margin: Double) {
    let top = extent.lowerBound - margin
    gtk_adjustment_clamp_page(adjustment, top, extent.upperBound + margin)
  }

  /// Keeps the focused child of `container` in view.
  package func followFocus(in container: Widget) {
    gtk_container_set_focus_vadjustment(container.cast(), adjustment)
  }

  /// Calls `action` when the offset or a height changes, which may be in the midst of a layout.
  package func onScroll(_ action: @escaping Action) {
    GObjectSignal.observe(adjustment, "value-changed", action)
    GObjectSignal.observe(adjustment, "changed", action)
  }

  private var adjustment: UnsafeMutablePointer<GtkAdjustment>? {
    gtk_scrolled_window_get_vadjustment(cast())
  }
}
