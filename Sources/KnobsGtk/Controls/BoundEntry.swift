import KnobsGLib

/// A one-line text field.
///
/// Each valid keystroke updates the model. Enter or leaving the field commits the edit, and Escape rolls it back.
///
/// ```swift
/// let entry = BoundEntry()
/// entry.bind(to: config.server.address)
/// ```
public final class BoundEntry: Widget, Bindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<String> = Binder(commitsEachEdit: false)

  private var content: EntryTextBinding?

  /// A value that a GtkEntry would cut short. The field shows its start and cannot be edited meanwhile.
  private var oversizedValue: String?

  /// Makes an empty field.
  public convenience init(placeholder: String = "") {
    self.init(adopting: makeWidget { gtk_entry_new() })
    if !placeholder.isEmpty { setPlaceholder(placeholder) }
  }

  /// Wraps an existing GtkEntry.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    let entry = pointer.checked(as: gtk_entry_get_type(), standIn: gtk_entry_new)
    super.init(adopting: entry)
    attach(binder)
    content = EntryTextBinding(of: self, binder: binder) { [weak self] in self?.binder.edited() }
  }

  /// The text in the field.
  public var boundValue: String {
    get { oversizedValue ?? content?.text ?? "" }
    set {
      guard !isDestroyed else { return }
      let limitation = limitation(for: newValue)
      let fits = limitation == nil
      let didFit = oversizedValue == nil
      if fits != didFit { gtk_editable_set_editable(OpaquePointer(pointer), fits.gboolean) }
      oversizedValue = fits ? nil : newValue
      binder.limitation <~ limitation
      content?.text = fits ? newValue : Self.start(of: newValue)
    }
  }

  private static func start(of text: String) -> String {
    String(text.unicodeScalars.prefix(200)).showingNUL + "…"
  }

  private func limitation(for text: String) -> String? {
    let maximum = Int(gtk_entry_get_max_length(cast()))
    let isOverMaximum = maximum > 0 && text.unicodeScalars.count > maximum
    if isOverMaximum || text.utf8.count > EntryTextBinding.capacity {
      return ControlStrings.tooLongToEdit
    }
    return text.utf8.contains(0) ? ControlStrings.holdsNUL : nil
  }
}
