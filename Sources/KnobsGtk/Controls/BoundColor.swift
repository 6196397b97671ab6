/// A button that shows a colour and opens a colour chooser.
///
/// Its value is text as config files have it. It shows any CSS colour and `#rrggbbaa`, and gives `#rrggbb`, or
/// `#rrggbbaa` for a colour that is not opaque. Text that is no colour is kept until the user picks one.
public final class BoundColor: Widget, Bindable {
  /// The keeper of this control's binding.
  public let binder: Binder<String> = Binder()

  private var text: String = "#000000"

  /// Makes a button that shows black. With `allowsAlpha`, the chooser offers transparency.
  public convenience init(allowsAlpha: Bool = false) {
    self.init(adopting: makeWidget { gtk_color_button_new() })
    gtk_color_chooser_set_use_alpha(OpaquePointer(pointer), allowsAlpha.gboolean)
  }

  /// Wraps an existing GtkColorButton.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    super.init(adopting: pointer.checked(as: gtk_color_button_get_type()) { gtk_color_button_new() })
    attach(binder)
    text = pickedText
    on("color-set") { [weak self] in
      guard let self else { return }
      text = pickedText
      binder.edited()
    }
  }

  /// The colour, as text.
  public var boundValue: String {
    get { text }
    set {
      guard !isDestroyed else { return }
      text = newValue
      var color = Self.color(newValue) ?? GdkRGBA(red: 0.5, green: 0.5, blue: 0.5, alpha: 0)
      if color.alpha > 0, color.alpha < 1 { gtk_color_chooser_set_use_alpha(OpaquePointer(pointer), 1) }
      if color.alpha == 0, gtk_color_chooser_get_use_alpha(OpaquePointer(pointer)) == 0 { color.alpha = 1 }
      gtk_color_chooser_set_rgba(OpaquePointer(pointer), &color)
      binder.edited()
    }
  }

  /// The colour that `text` names. GTK 3 does not know `#rrggbbaa`.
  package nonisolated static func color(_ text: String) -> GdkRGBA? {
    let alpha = text.hasPrefix("#") && text.count == 9 ? UInt8(text.suffix(2), radix: 16) : nil
    var color = GdkRGBA()
    guard gdk_rgba_parse(&color, alpha == nil ? text : String(text.dropLast(2))) != 0 else { return nil }
    if let alpha { color.alpha = Double(alpha) / 255 }
    return color
  }

  private var pickedText: String {
    var color = GdkRGBA()
    gtk_color_chooser_get_rgba(OpaquePointer(pointer), &color)
    let channels = [color.red, color.green, color.blue] + (color.alpha < 1 ? [color.alpha] : [])
    return "#"
      + channels.map { String(0x100 + Int((min(max($0, 0), 1) * 255).rounded()), radix: 16).dropFirst() }.joined()
  }
}
