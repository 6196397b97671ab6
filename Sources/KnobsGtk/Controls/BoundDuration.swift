/// A field for a length of time, typed as `45s` or `1h30m`. A bare number means seconds.
///
/// ```swift
/// BoundDuration(in: .seconds(1) ... .seconds(3600)) <-> config.idle
/// ```
public final class BoundDuration: Widget, Bindable {
  private let entry: Widget = Widget(adopting: makeWidget(gtk_entry_new))
  private let content: ParsedEntryBinding<Duration>

  /// Makes a field for durations in `range`, or for any that is not negative.
  public init(in range: ClosedRange<Duration>? = nil) {
    content = ParsedEntryBinding(range?.lowerBound ?? .zero, in: entry, through: .duration(in: range))
    super.init(adopting: makeBox())
    gtk_entry_set_width_chars(entry.cast(), 10)
    gtk_box_pack_start(cast(), entry.pointer, 1, 1, 0)
    attach(binder)
  }

  /// Binds this control to a model, and suppresses echoes.
  public var binder: Binder<Duration> { content.binder }

  /// The last valid duration in the field.
  public var boundValue: Duration {
    get { content.value }
    set { content.value = newValue }
  }

  package override var focusTarget: UnsafeMutablePointer<GtkWidget> { entry.pointer }
}
