import CGLib
import KnobsGLib

/// Scrolls a view for as long as something is dragged near its top or its bottom.
@MainActor
final class AutoScroller {
  private static let reach: Int32 = 48

  private let timer: OneShotTimer = OneShotTimer()
  private var adjustment: UnsafeMutablePointer<GtkAdjustment>?

  /// `height` is counted from the top of `widget`, which is inside the view.
  func follow(pointerAt height: Int, in widget: Widget) {
    guard let view = gtk_widget_get_ancestor(widget.pointer, gtk_scrolled_window_get_type()) else { return }
    var fromTop: Int32 = 0
    gtk_widget_translate_coordinates(widget.pointer, view, 0, Int32(clamping: height), nil, &fromTop)
    let fromBottom = gtk_widget_get_allocated_height(view) - fromTop
    let pull = max(0, Self.reach - fromBottom) - max(0, Self.reach - fromTop)
    stop()
    guard pull != 0 else { return }
    adjustment = gtk_scrolled_window_get_vadjustment(view.cast())
    g_object_ref(adjustment)
    scroll(by: Double(pull) / 2)
  }

  func stop() {
    timer.cancel()
    if let held = adjustment.take() { g_object_unref(held) }
  }

  private func scroll(by step: Double) {
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment) + step)
    timer.schedule(milliseconds: 20) { [weak self] in self?.scroll(by: step) }
  }
}
