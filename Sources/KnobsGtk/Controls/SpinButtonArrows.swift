/// Takes from a GtkSpinButton all that it does to its text, so that it is an entry with two buttons.
///
/// Its adjustment rests at 0, and a press moves it by 1 for a moment.
@MainActor
struct SpinButtonArrows {
  private let adjustment: UnsafeMutablePointer<GtkAdjustment>?

  init(of spinButton: Widget, step: @escaping @MainActor (_ isUp: Bool) -> Void) {
    let adjustment = gtk_adjustment_new(0, -1, 1, 1, 1, 0)
    self.adjustment = adjustment
    GObjectSignal.connect(spinButton.pointer, "output") { _ in true }
    // GTK asks what the text stands for before each step, and when the field is left.
    knobs_spin_button_read_as_zero(spinButton.cast())
    gtk_spin_button_set_numeric(spinButton.cast(), 0)
    gtk_spin_button_set_wrap(spinButton.cast(), 0)
    gtk_spin_button_set_snap_to_ticks(spinButton.cast(), 0)
    gtk_spin_button_set_adjustment(spinButton.cast(), adjustment)
    spinButton.ignoreWheelUnlessFocused()
    spinButton.on("value-changed") {
      let direction = gtk_adjustment_get_value(adjustment)
      guard direction != 0 else { return }
      gtk_adjustment_set_value(adjustment, 0)
      step(direction > 0)
    }
  }

  func enable(down: Bool, up: Bool) {
    gtk_adjustment_configure(adjustment, 0, down ? -1 : 0, up ? 1 : 0, 1, 1, 0)
  }
}
