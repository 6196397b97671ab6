import Glibc

/// A slider with its value beside it. One drag is one edit, and Escape during the drag rolls it back.
///
/// ```swift
/// BoundSlider(in: 0.75...2, step: 0.05) <-> config.appearance.textScale
/// ```
public final class BoundSlider: Widget, Bindable {
  /// The keeper of this control's binding.
  public let binder: Binder<Double> = Binder(commitsEachEdit: false)

  private var value: Double = 0
  private var isMovingHandle: Bool = false
  private var isDragging: Bool = false
  private var isDragCancelled: Bool = false

  /// Makes a slider that moves through `range` in multiples of `step`: by default, about a hundred of them.
  public convenience init(in range: ClosedRange<Double>, step: Double? = nil) {
    let (lowest, highest) = (max(range.lowerBound, -1e15), min(range.upperBound, 1e15))
    let span = max(highest - lowest, 1e-9)
    let step = step.flatMap { $0 > 0 && $0.isFinite ? $0 : nil } ?? pow(10, (log10(span) - 2).rounded())
    let adjustment = gtk_adjustment_new(lowest, lowest, highest, step, max(step, span / 10), 0)
    self.init(adopting: makeWidget { gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, adjustment) })
    let digits = (0..<12).first { digits in
      [step, lowest].map { $0 * pow(10, Double(digits)) }.allSatisfy { abs($0 - $0.rounded()) < 1e-6 }
    }
    gtk_scale_set_digits(cast(), Int32(digits ?? 12))
    gtk_scale_set_value_pos(cast(), GTK_POS_LEFT)
    Signal.connect(pointer, "change-value") { [weak self] emission in
      guard let self, !isDragCancelled else { return true }
      let scale = pow(10, Double(digits ?? 12))
      let snapped = lowest + ((emission.number(at: 1) - lowest) / step).rounded() * step
      gtk_range_set_value(cast(), (snapped * scale).rounded() / scale)
      return true
    }
  }

  /// Wraps an existing GtkScale, with its range and steps.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    super.init(adopting: pointer.checked(as: gtk_scale_get_type()) { gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, nil) })
    value = gtk_range_get_value(cast())
    attach(binder)
    ignoreWheelUnlessFocused()
    on("value-changed") { [weak self] in self?.handleDidMove() }
    // The drag gesture takes button events before their signals are emitted, but it marks the widget with a class.
    on("event-after") { [weak self] in self?.followDrag() }
    on("grab-notify") { [weak self] in self?.followDrag() }
    onKeyPress { [weak self] key in
      guard let self, key == GDK_KEY_Escape, isDragging else { return false }
      isDragCancelled = true
      binder.cancelled()
      return true
    }
  }

  /// The value. One outside the range is kept, and the handle rests at that end.
  public var boundValue: Double {
    get { value }
    set {
      guard !isDestroyed else { return }
      value = newValue
      isMovingHandle = true
      if !newValue.isNaN { gtk_range_set_value(cast(), newValue) }
      isMovingHandle = false
      binder.edited()
      if !isDragging { binder.committed() }
    }
  }

  private func handleDidMove() {
    guard !isMovingHandle else { return }
    value = gtk_range_get_value(cast())
    // A press in the trough moves the handle before the drag is marked.
    if let event = gtk_get_current_event() {
      isDragging = isDragging || [GDK_BUTTON_PRESS, GDK_TOUCH_BEGIN].contains(gdk_event_get_event_type(event))
      gdk_event_free(event)
    }
    binder.edited()
    if !isDragging { binder.committed() }
  }

  private func followDrag() {
    let wasDragging = isDragging
    isDragging = gtk_style_context_has_class(gtk_widget_get_style_context(pointer), "dragging") != 0
    guard wasDragging, !isDragging else { return }
    isDragCancelled = false
    binder.committed()
  }
}
