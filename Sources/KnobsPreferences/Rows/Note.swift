/// Small text under a title.
@MainActor
enum Note {
  private static let foldedLength: Int = 150
  private static let fullLength: Int = 20_000

  static func plain(_ text: String) -> BoundLabel {
    BoundLabel(text).wrapping().styled("knobs-note", "dim-label")
  }

  /// A note that shows only its start, and a link to the rest, if it is long.
  static func folding(_ text: String) -> BoundLabel {
    let lines = text.prefix(foldedLength + 40).split(separator: "\n", maxSplits: 2)
    guard text.dropFirst(foldedLength + 40).first != nil || lines.count > 2 else { return plain(text) }
    var start = lines.prefix(2).joined(separator: "\n")[...]
    if start.count > foldedLength {
      start = start.prefix(foldedLength)
      start = start[..<(start.lastIndex(of: " ") ?? start.endIndex)] + "…"
    }
    let label = plain("")
    gtk_label_set_track_visited_links(label.cast(), 0)
    let isOpen = Observable(false)
    isOpen.observe(on: label) { label, isOpen in
      let shown = String(isOpen ? text.prefix(fullLength) : start).escaping { $0.isControl && $0 != "\n" && $0 != "\t" }
      let escaped = String(taking: g_markup_escape_text(shown, -1))
      gtk_label_set_markup(label.cast(), "\(escaped) <a href=\"\">\(isOpen ? "Less" : "More")</a>")
    }
    let delay = Delay()
    Signal.connect(label.pointer, "activate-link") { _ in
      // GTK still uses the link after this signal, so the text must not change under it.
      delay.schedule(milliseconds: 0) { isOpen.value.toggle() }
      return true
    }
    return label
  }

  /// Adds a note to the end of `box` when there first is text for it, and hides it while there is none.
  static func show(_ text: Derived<String?>, in box: Box, style: String? = nil) {
    var label: BoundLabel?
    text.observe(on: box) { box, _ in
      if label == nil, text.value != nil, !box.isDestroyed {
        let new = plain("")
        if let style { new.setStyleClass(style) }
        new.setStyleClass("dim-label", style != "knobs-problem")
        // The key's name stays last, whichever note comes first.
        (style == "monospace" ? gtk_box_pack_end : gtk_box_pack_start)(box.cast(), new.pointer, 0, 1, 0)
        label = new
      }
      label?.text = text.value ?? ""
      label?.isVisible = text.value != nil
    }
  }
}
