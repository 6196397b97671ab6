import CGLib
import KnobsGLib

/// A field for several lines of text. Leaving it commits the edit, and Escape rolls it back.
///
/// ```swift
/// BoundTextView() <-> config.signature
/// ```
public final class BoundTextView: Widget, Bindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<String> = Binder(commitsEachEdit: false)

  private var events: TextEditSignals?
  private var isInUserAction: Bool = false
  private var hasChangedInUserAction: Bool = false

  /// A value with a NUL, which a text buffer cannot hold. It is shown, and cannot be edited.
  private var unheldValue: String?

  /// Makes an empty field that wraps its lines and leaves Tab to move the focus.
  public convenience init() {
    self.init(adopting: makeWidget { gtk_text_view_new() })
    gtk_text_view_set_wrap_mode(cast(), GTK_WRAP_WORD_CHAR)
    gtk_text_view_set_accepts_tab(cast(), 0)
    for side in ["left", "right", "top", "bottom"] {
      GObjectProperties(of: pointer)[number: side + "-margin"] = 8
    }
  }

  /// Wraps an existing GtkTextView, with the buffer that it has now.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    let type = gtk_text_view_get_type()
    super.init(adopting: pointer.checked(as: type, standIn: gtk_text_view_new))
    attach(binder)
    events = TextEditSignals(of: self, binder: binder) { [weak self] in self?.binder.edited() }
    // A paste over a selection is two changes inside one user action.
    onBuffer("begin-user-action") { $0.isInUserAction = true }
    onBuffer("changed") { view in
      view.hasChangedInUserAction = view.isInUserAction
      if !view.isInUserAction { view.events?.textDidChange() }
    }
    onBuffer("end-user-action") { view in
      let hasChanged = view.hasChangedInUserAction
      (view.isInUserAction, view.hasChangedInUserAction) = (false, false)
      if hasChanged { view.events?.textDidChange() }
    }
  }

  /// The text in the field.
  public var boundValue: String {
    get {
      guard unheldValue == nil, !isDestroyed else { return unheldValue ?? "" }
      var (start, end) = (GtkTextIter(), GtkTextIter())
      gtk_text_buffer_get_bounds(buffer, &start, &end)
      return String(taking: gtk_text_buffer_get_text(buffer, &start, &end, 1))
    }
    set {
      guard !isDestroyed else { return }
      let hasNUL = newValue.utf8.contains(0)
      if hasNUL != (unheldValue != nil) { gtk_text_view_set_editable(cast(), (!hasNUL).gboolean) }
      unheldValue = hasNUL ? newValue : nil
      binder.limitation <~ hasNUL ? ControlStrings.holdsNUL : nil
      var cursor = GtkTextIter()
      let mark = gtk_text_buffer_get_insert(buffer)
      gtk_text_buffer_get_iter_at_mark(buffer, &cursor, mark)
      let staysAtEnd = gtk_text_iter_is_end(&cursor) != 0 && containsFocus
      let offset = staysAtEnd ? -1 : gtk_text_iter_get_offset(&cursor)
      let wasInUserAction = isInUserAction
      isInUserAction = false
      // GTK reports an empty buffer first, and moves the cursor to the end.
      events?.setText {
        gtk_text_buffer_set_text(buffer, newValue.showingNUL, -1)
        gtk_text_buffer_get_iter_at_offset(buffer, &cursor, offset)
        gtk_text_buffer_place_cursor(buffer, &cursor)
      }
      isInUserAction = wasInUserAction
    }
  }

  private var buffer: UnsafeMutablePointer<GtkTextBuffer>? { gtk_text_view_get_buffer(cast()) }

  private func onBuffer(_ signal: String, _ action: @escaping @MainActor (BoundTextView) -> Void) {
    GObjectSignal.observe(buffer, signal) { [weak self] in
      if let self, !isDestroyed { action(self) }
    }
  }
}
