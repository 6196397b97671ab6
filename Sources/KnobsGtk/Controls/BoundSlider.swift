import Glibc

/// A slider with its value beside it. One drag is one edit, and Escape during the drag rolls it back.
///
/// ```swift
/// BoundSlider(in: 0.75...2, step: 0.05) <-> config.appearance.textScale
/// ```
public final class BoundSlider: Widget, Bindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<Double> = Binder(commitsEachEdit: false)

  private var value: Double = 0
  private var isMovingHandle: Bool = false
  private var isDragging: Bool = false
  private var isDragCancelled: Bool = false

  /// Makes a slider that moves through `range` in multiples of `step`: by default, about a hundred of them.
  public convenience init(in range: ClosedRange<Double>, step: Double? = nil) {
    let stops = SliderSteps(in: range, step: step)
    let adjustment = gtk_adjustment_new(stops.lowest, stops.lowest, stops.highest, stops.step, stops.leap, 0)
    self.init(adopting: Self.makeScale(adjustment))
    gtk_scale_set_digits(cast(), Int32(stops.digits))
    gtk_scale_set_value_pos(cast(), GTK_POS_LEFT)
    GObjectSignal.connect(pointer, "change-value") { [weak self] emission in
      guard let self, !isDragCancelled else { return true }
      gtk_range_set_value(cast(), stops.nearest(to: emission.number(at: 1)))
      return true
    }
  }

  /// Wraps an existing GtkScale, with its range and steps.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    let scale = pointer.checked(as: gtk_scale_get_type()) { Self.makeScale(nil) }
    super.init(adopting: scale)
    value = gtk_range_get_value(cast())
    attach(binder)
    ignoreWheelUnlessFocused()
    on("value-changed") { [weak self] in self?.handleDidMove() }
    // The drag gesture takes button events before their signals are emitted, but it marks the widget with a class.
    on("event-after") { [weak self] in self?.followDrag() }
    on("grab-notify") { [weak self] in self?.followDrag() }
    onKeyPress { [weak self] key in
      guard let self, key.isEscape, isDragging else { return false }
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

  private static func makeScale(_ adjustment: UnsafeMutablePointer<GtkAdjustment>?) -> UnsafeMutablePointer<GtkWidget> {
    makeWidget { gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, adjustment) }
  }

  private func handleDidMove() {
    guard !isMovingHandle else { return }
    value = gtk_range_get_value(cast())
    // A press in the trough moves the handle before the drag is marked.
    if let event = gtk_get_current_event() {
      let type = gdk_event_get_event_type(event)
      if type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN { isDragging = true }
      gdk_event_free(event)
    }
    binder.edited()
    if !isDragging { binder.committed() }
  }

  private func followDrag() {
    let wasDragging = isDragging
    let style = gtk_widget_get_style_context(pointer)
    isDragging = gtk_style_context_has_class(style, "dragging") != 0
    guard wasDragging, !isDragging else { return }
    isDragCancelled = false
    binder.committed()
  }
}

/// The values at which a slider's handle can rest.
private struct SliderSteps {
  let lowest: Double
  let highest: Double
  let step: Double

  /// How far Page Up moves the handle.
  let leap: Double

  init(in range: ClosedRange<Double>, step wanted: Double?) {
    lowest = max(range.lowerBound, -1e15)
    highest = min(range.upperBound, 1e15)
    let span = max(highest - lowest, 1e-9)
    if let wanted, wanted > 0, wanted.isFinite {
      step = wanted
    } else {
      step = pow(10, (log10(span) - 2).rounded())
    }
    leap = max(step, span / 10)
  }

  /// How many decimals it takes to write each stop.
  var digits: Int {
    let enough = (0..<12).first { digits in
      let shifted = [step, lowest].map { $0 * pow(10, Double(digits)) }
      return shifted.allSatisfy { abs($0 - $0.rounded()) < 1e-6 }
    }
    return enough ?? 12
  }

  func nearest(to value: Double) -> Double {
    let stop = lowest + ((value - lowest) / step).rounded() * step
    let scale = pow(10, Double(digits))
    return (stop * scale).rounded() / scale
  }
}
