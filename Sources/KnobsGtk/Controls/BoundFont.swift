import KnobsGLib

/// A button that shows a font and opens a font chooser.
///
/// Its value is a Pango font description such as `Cantarell Bold 11`, kept as it is spelled until the user picks one.
public final class BoundFont: Widget, Bindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<String> = Binder()

  private var font: String = ""
  private var showsSize: Bool = true

  /// Makes a button that shows GTK's default font.
  public convenience init() {
    self.init(adopting: makeWidget { gtk_font_button_new() })
  }

  /// Wraps an existing GtkFontButton.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    let type = gtk_font_button_get_type()
    super.init(adopting: pointer.checked(as: type, standIn: gtk_font_button_new))
    attach(binder)
    showsSize = gtk_font_button_get_show_size(cast()) != 0
    font = pickedFont
    on("font-set") { [weak self] in
      guard let self else { return }
      font = pickedFont
      gtk_font_button_set_show_size(cast(), showsSize.gboolean)
      binder.edited()
    }
  }

  /// The font description.
  public var boundValue: String {
    get { font }
    set {
      guard !isDestroyed else { return }
      font = newValue
      gtk_font_chooser_set_font(OpaquePointer(pointer), newValue.showingNUL)
      // For no font, GTK would show the size 0.
      gtk_font_button_set_show_size(cast(), (showsSize && !newValue.isEmpty).gboolean)
      binder.edited()
    }
  }

  private var pickedFont: String {
    String(taking: gtk_font_chooser_get_font(OpaquePointer(pointer)))
  }
}
