/// A push button.
public final class Button: Widget {
  /// Makes a button that calls `action` when it is pressed.
  public init(_ title: String, action: @escaping @MainActor () -> Void) {
    super.init(adopting: makeWidget { gtk_button_new_with_label(title.showingNUL) })
    on("clicked", action)
  }

  /// Makes a button with an icon, which has `name` as its tooltip and its accessible name.
  package init(icon: String, name: String, action: @escaping @MainActor () -> Void = {}) {
    super.init(adopting: makeWidget { gtk_button_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON) })
    tooltip = name
    accessibleName = name
    on("clicked", action)
  }
}
