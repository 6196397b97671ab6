import FoundationEssentials

/// A field for a `Date` in local time, with a button that opens a calendar. Its value is nil while it is empty.
///
/// ```swift
/// BoundDate() <-> config.pausedUntil
/// ```
///
/// `Moment` is always `Date`. It is a parameter so that only a program that has dates links Foundation.
public final class BoundDate<Moment: Equatable & Sendable>: Widget, Bindable {
  private let entry: Widget = Widget(adopting: makeWidget(gtk_entry_new))
  private let content: ParsedEntryBinding<Moment?>

  /// Makes an empty field.
  @_alwaysEmitIntoClient
  public convenience init() where Moment == Date {
    self.init(through: .date)
  }

  @usableFromInline
  init(through conversion: Conversion<Moment, String>) {
    let optional = Conversion<Moment?, String>(
      format: { $0.map(conversion.format) ?? "" },
      parse: { $0.allSatisfy(\.isWhitespace) ? nil : try conversion.parse($0) })
    content = ParsedEntryBinding(nil, in: entry, through: optional)
    super.init(adopting: makeBox())
    setStyleClass("linked")
    gtk_entry_set_width_chars(entry.cast(), 17)
    gtk_box_pack_start(cast(), entry.pointer, 1, 1, 0)
    let content = content
    addChild(CalendarButton(showing: content.text) { content.text = $0 })
    attach(binder)
  }

  /// Binds this control to a model, and suppresses echoes.
  public var binder: Binder<Moment?> { content.binder }

  /// The last valid date in the field.
  public var boundValue: Moment? {
    get { content.value }
    set { content.value = newValue }
  }

  /// Binds to a model that always holds a date. An empty field is then refused.
  @discardableResult
  public func bind(to model: Observable<Moment>) -> Subscription {
    bind(to: model, through: .required(or: .date))
  }

  package override var focusTarget: UnsafeMutablePointer<GtkWidget> { entry.pointer }
}

/// Binds a date field to a model that always holds a date.
@MainActor
@discardableResult
public func <-> <Moment>(control: BoundDate<Moment>, model: Observable<Moment>) -> Subscription {
  control.bind(to: model)
}
