import CGLib
import KnobsGLib

/// GTK's dialog for picking a font. It lives until it is answered or its owner is gone.
package final class FontChooser: Widget {
  package struct Pick {
    package let family: String
    /// As Pango words it, which is empty for the regular face, and as the font itself does.
    package let style: String
    package let face: String
    package let points: Double
  }

  /// Shows the dialog at the font that Pango calls `font`.
  @discardableResult
  package init(
    _ title: String, at font: String, picksOnlyFamily: Bool, over owner: Widget,
    picked: @escaping @MainActor (Pick) -> Void
  ) {
    super.init(adopting: makeWidget { gtk_font_chooser_dialog_new(title, owner.toplevel) })
    if picksOnlyFamily { gtk_font_chooser_set_level(chooser, GTK_FONT_CHOOSER_LEVEL_FAMILY) }
    gtk_font_chooser_set_font(chooser, font.showingNUL)
    GObjectSignal.connect(pointer, "response") { [weak self] emission in
      let isAccepted = emission.integer(at: 0) == GTK_RESPONSE_OK.rawValue
      let pick = isAccepted ? self?.pick : nil
      self?.destroy()
      pick.map(picked)
      return false
    }
    owner.onDestroy { [weak self] in self?.destroy() }
    gtk_window_set_modal(cast(), 1)
    gtk_window_present(cast())
  }

  private var chooser: OpaquePointer { OpaquePointer(pointer) }

  private var pick: Pick? {
    guard let font = gtk_font_chooser_get_font_desc(chooser) else { return nil }
    defer { pango_font_description_free(font) }
    let family = String(borrowing: pango_font_description_get_family(font))
    let points = Double(pango_font_description_get_size(font)) / Double(PANGO_SCALE)
    let unwanted = PANGO_FONT_MASK_FAMILY.rawValue | PANGO_FONT_MASK_SIZE.rawValue
    pango_font_description_unset_fields(font, PangoFontMask(unwanted))
    let style = String(taking: pango_font_description_to_string(font))
    let face = gtk_font_chooser_get_font_face(chooser).map(pango_font_face_get_face_name)
    return Pick(
      family: family, style: style == "Normal" ? "" : style,
      face: String(borrowing: face ?? nil), points: points)
  }
}
