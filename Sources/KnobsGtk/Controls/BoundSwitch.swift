import KnobsGLib

/// An on/off switch.
///
/// ```swift
/// BoundSwitch() <-> config.server.useTLS
/// ```
public final class BoundSwitch: Widget, Bindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<Bool> = Binder()

  private var reportedValue: Bool = false

  /// Makes a switch that is off.
  public convenience init() {
    self.init(adopting: makeWidget { gtk_switch_new() })
    aligned(x: .start, y: .center)
  }

  /// Wraps an existing GtkSwitch.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    let type = gtk_switch_get_type()
    super.init(adopting: pointer.checked(as: type, standIn: gtk_switch_new))
    attach(binder)
    // A switch has no "changed". GLib holds back a notification raised inside its own handler, so the one for a vetoed
    // edit arrives after the echo guard is down again, and only the value tells it from an edit.
    on("notify::active") { [weak self] in
      guard let self, boundValue != reportedValue else { return }
      reportedValue = boundValue
      binder.edited()
    }
    reportedValue = boundValue
  }

  /// Whether the switch is on.
  public var boundValue: Bool {
    get { gtk_switch_get_active(cast()) != 0 }
    set {
      guard !isDestroyed, newValue != boundValue else { return }
      reportedValue = newValue
      gtk_switch_set_active(cast(), newValue.gboolean)
      binder.edited()
    }
  }
}
