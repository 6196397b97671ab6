/// An icon of the theme.
package final class Icon: Widget {
  package init(_ name: String, pixels: Int? = nil) {
    super.init(adopting: makeWidget { gtk_image_new_from_icon_name(name, GTK_ICON_SIZE_MENU) })
    if let pixels { gtk_image_set_pixel_size(cast(), Int32(clamping: pixels)) }
  }

  /// The first of the icons that the theme has, or else the last.
  package convenience init(firstOf names: [String], pixels: Int) {
    let available = names.first { gtk_icon_theme_has_icon(gtk_icon_theme_get_default(), $0) != 0 }
    self.init(available ?? names.last ?? "", pixels: pixels)
  }
}

/// A thin line between two widgets.
package final class Separator: Widget {
  package init(isUpright: Bool = false) {
    let orientation = isUpright ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL
    super.init(adopting: makeWidget { gtk_separator_new(orientation) })
  }
}

/// Shortcuts such as `<Control>w`, drawn as keys.
package final class ShortcutLabel: Widget {
  package init(_ shortcuts: [String]) {
    let text = shortcuts.joined(separator: " ")
    super.init(adopting: makeWidget { gtk_shortcut_label_new(text) })
  }
}
