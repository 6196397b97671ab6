import KnobsGLib

/// A check box.
///
/// ```swift
/// BoundCheck("Start at login") <-> config.autostart
/// ```
public final class BoundCheck: Widget, Bindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<Bool> = Binder()

  /// Makes a check box that is not ticked.
  public convenience init(_ title: String = "") {
    self.init(adopting: makeWidget(gtk_check_button_new))
    if !title.isEmpty { gtk_button_set_label(cast(), title.showingNUL) }
  }

  /// Wraps an existing GtkCheckButton, or any other GtkToggleButton.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    let type = gtk_toggle_button_get_type()
    super.init(adopting: pointer.checked(as: type, standIn: gtk_check_button_new))
    attach(binder)
    on("toggled") { [weak self] in self?.binder.edited() }
  }

  /// Whether the box is ticked.
  public var boundValue: Bool {
    get { gtk_toggle_button_get_active(cast()) != 0 }
    set { if !isDestroyed { gtk_toggle_button_set_active(cast(), newValue.gboolean) } }
  }
}
