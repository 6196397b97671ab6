/// An icon of the theme.
package final class Icon: Widget {
  private static var hasDrawn: Bool = false

  package convenience init(_ name: String, pixels: Int? = nil) {
    self.init(adopting: makeWidget { gtk_image_new_from_icon_name(name, GTK_ICON_SIZE_MENU) })
    if let pixels { gtk_image_set_pixel_size(cast(), Int32(clamping: pixels)) }
  }

  /// The first of the icons that the theme has, or else the last.
  ///
  /// One that is an SVG would have the first frame of the process wait for librsvg, so they come with the second.
  package convenience init(firstOf names: [String], pixels: Int) {
    self.init(adopting: makeWidget(gtk_image_new))
    sized(width: pixels, height: pixels)
    gtk_image_set_pixel_size(cast(), Int32(clamping: pixels))
    guard !Self.hasDrawn else {
      show(firstOf: names)
      return
    }
    afterFirstFrame { [weak self] in
      Self.hasDrawn = true
      self?.show(firstOf: names)
    }
  }

  private func show(firstOf names: [String]) {
    guard !isDestroyed else { return }
    let available = names.first { gtk_icon_theme_has_icon(gtk_icon_theme_get_default(), $0) != 0 }
    gtk_image_set_from_icon_name(cast(), available ?? names.last ?? "", GTK_ICON_SIZE_MENU)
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
