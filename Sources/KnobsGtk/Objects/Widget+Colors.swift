import KnobsGLib

/// A colour that every theme names.
package enum ThemeColor: String, CaseIterable {
  case good = "success_color"
  case bad = "error_color"
  case accent = "theme_selected_bg_color"
}

extension Widget {
  /// Grey if the theme lacks it.
  func color(_ name: ThemeColor, alpha: Double = 1) -> GdkRGBA {
    var color = GdkRGBA(red: 0.5, green: 0.5, blue: 0.5, alpha: 1)
    gtk_style_context_lookup_color(gtk_widget_get_style_context(pointer), name.rawValue, &color)
    color.alpha = alpha
    return color
  }

  /// Gives this text view a tag that tints whole lines, and is named after its colour. It follows the theme.
  func addTag(tinting name: ThemeColor, alpha: Double) {
    guard let tag = gtk_text_tag_new(name.rawValue) else { return }
    gtk_text_tag_table_add(gtk_text_buffer_get_tag_table(gtk_text_view_get_buffer(cast())), tag)
    var shown = ""
    let paint: Action = { [weak self] in
      guard var color = self?.color(name, alpha: alpha) else { return }
      let text = String(taking: gdk_rgba_to_string(&color))
      if text != shown { Properties(of: tag)[text: "paragraph-background"] = text }
      shown = text
    }
    paint()
    on("style-updated", paint)
    onDestroy { g_object_unref(tag) }
  }
}
