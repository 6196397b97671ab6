import CGLib
import KnobsGLib

/// What Knobs' own windows need of a label besides its text.
extension BoundLabel {
  package enum EllipsizeMode {
    case start, middle, end
  }

  /// Lets long text break into lines, inside a word if it must.
  @discardableResult
  package func wrapping() -> Self {
    gtk_label_set_line_wrap(cast(), 1)
    gtk_label_set_line_wrap_mode(cast(), PANGO_WRAP_WORD_CHAR)
    return self
  }

  /// Cuts wrapping text short after so many lines. A window is never lower than its texts are at their least width.
  package func limited(toLines count: Int) -> Self {
    gtk_label_set_ellipsize(cast(), PANGO_ELLIPSIZE_END)
    gtk_label_set_lines(cast(), Int32(clamping: count))
    return self
  }

  /// Makes wrapping text ask for at least so many characters. GTK lays it out at its least width to measure it, which
  /// is slow at one letter to a line.
  package func asking(forAtLeast characters: Int) -> Self {
    gtk_label_set_width_chars(cast(), Int32(clamping: characters))
    return self
  }

  /// Makes wrapping text ask for no more room than so many characters take. It still uses all that it gets.
  package func asking(forAtMost characters: Int) {
    gtk_label_set_max_width_chars(cast(), Int32(clamping: characters))
  }

  /// Lets long text be cut short, though not below `characters`.
  @discardableResult
  package func ellipsized(at cut: EllipsizeMode = .end, keeping characters: Int = -1) -> Self {
    let mode =
      switch cut {
      case .start: PANGO_ELLIPSIZE_START
      case .middle: PANGO_ELLIPSIZE_MIDDLE
      case .end: PANGO_ELLIPSIZE_END
      }
    gtk_label_set_ellipsize(cast(), mode)
    gtk_label_set_width_chars(cast(), Int32(clamping: characters))
    return self
  }

  /// Shows plain text with a link after it.
  package func show(_ text: String, link: String) {
    let text = String(taking: g_markup_escape_text(text, -1))
    let link = String(taking: g_markup_escape_text(link, -1))
    gtk_label_set_track_visited_links(cast(), 0)
    gtk_label_set_markup(cast(), "\(text) <a href=\"\">\(link)</a>")
  }

  package func onLink(_ action: @escaping Action) {
    let delay = OneShotTimer()
    GObjectSignal.connect(pointer, "activate-link") { _ in
      // GTK still uses the link after this signal, so the text must not change under it.
      delay.schedule(milliseconds: 0, action)
      return true
    }
  }
}
