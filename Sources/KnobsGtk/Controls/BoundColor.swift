import KnobsGLib
import KnobsText

/// A button that shows a colour and opens a colour chooser.
///
/// Its value is text as config files have it. It shows any CSS colour and `#rrggbbaa`, and gives `#rrggbb`, or
/// `#rrggbbaa` for a colour that is not opaque. Text that is no colour is kept until the user picks one.
public final class BoundColor: Widget, Bindable {
  private static let unknown: GdkRGBA = GdkRGBA(red: 0.5, green: 0.5, blue: 0.5, alpha: 0)

  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<String> = Binder()

  private var text: String = "#000000"

  /// Makes a button that shows black. With `allowsAlpha`, the chooser offers transparency.
  public convenience init(allowsAlpha: Bool = false) {
    self.init(adopting: makeWidget(gtk_color_button_new))
    usesAlpha = allowsAlpha
  }

  /// Wraps an existing GtkColorButton.
  public override init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    let type = gtk_color_button_get_type()
    super.init(adopting: pointer.checked(as: type, standIn: gtk_color_button_new))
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
      var color = Self.color(newValue) ?? Self.unknown
      if color.alpha > 0, color.alpha < 1 { usesAlpha = true }
      if !usesAlpha { color.alpha = 1 }
      gtk_color_chooser_set_rgba(OpaquePointer(pointer), &color)
      binder.edited()
    }
  }

  /// Calls `action` with each colour that the user picks, for a button that is not bound.
  package func onPick(_ action: @escaping @MainActor (String) -> Void) {
    on("color-set") { [weak self] in
      if let self { action(text) }
    }
  }

  package nonisolated static func isColor(_ text: String) -> Bool { color(text) != nil }

  /// The colour that `text` names. GTK 3 does not know `#rrggbbaa`.
  private nonisolated static func color(_ text: String) -> GdkRGBA? {
    let hasFourPairs = text.hasPrefix("#") && text.count == 9
    let alpha = hasFourPairs ? UInt8(text.suffix(2), radix: 16) : nil
    let opaque = alpha == nil ? text : String(text.dropLast(2))
    var color = GdkRGBA()
    guard gdk_rgba_parse(&color, opaque) != 0 else { return nil }
    if let alpha { color.alpha = Double(alpha) / 255 }
    return color
  }

  private var usesAlpha: Bool {
    get { gtk_color_chooser_get_use_alpha(OpaquePointer(pointer)) != 0 }
    set { gtk_color_chooser_set_use_alpha(OpaquePointer(pointer), newValue.gboolean) }
  }

  private var pickedText: String {
    var color = GdkRGBA()
    gtk_color_chooser_get_rgba(OpaquePointer(pointer), &color)
    var channels = [color.red, color.green, color.blue]
    if color.alpha < 1 { channels.append(color.alpha) }
    return "#" + channels.map(Self.hexPair).joined()
  }

  private static func hexPair(_ channel: Double) -> String {
    let byte = Int((min(max(channel, 0), 1) * 255).rounded())
    return String(byte, radix: 16).zeroPadded(to: 2)
  }
}
