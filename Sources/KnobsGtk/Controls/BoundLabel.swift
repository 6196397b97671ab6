import KnobsGLib

/// A label that follows a value. Its text is never read as markup.
///
/// ```swift
/// let label = BoundLabel()
/// label.bind(to: port) { "Port \($0)" }
/// ```
public final class BoundLabel: Widget {
  private var binding: Subscription?

  /// Makes a label whose text starts at the leading edge.
  public convenience init(_ text: String = "") {
    self.init(adopting: makeWidget { gtk_label_new(nil) })
    gtk_label_set_xalign(cast(), 0)
    self.text = text
  }

  /// Wraps an existing GtkLabel.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    let label = pointer.checked(as: gtk_label_get_type()) { gtk_label_new(nil) }
    super.init(adopting: label)
    onDestroy { [weak self] in self?.binding?.cancel() }
  }

  /// The text that the label shows.
  public var text: String {
    get { isDestroyed ? "" : String(borrowing: gtk_label_get_text(cast())) }
    set { if !isDestroyed { gtk_label_set_text(cast(), newValue.showingNUL) } }
  }

  /// Shows `model`, in place of any earlier binding.
  @discardableResult
  public func bind(to model: Derived<String>) -> Subscription {
    binding?.cancel()
    // The closure keeps the model alive for as long as the label shows it, as a two-way binding does.
    let subscription = model.observe(on: self) { label, _ in label.text = model.value }
    binding = subscription
    return subscription
  }

  /// Shows what `format` makes of `model`, in place of any earlier binding.
  @discardableResult
  public func bind<Value>(to model: Derived<Value>, format: @escaping @MainActor (Value) -> String) -> Subscription {
    bind(to: model.map(format))
  }

}
