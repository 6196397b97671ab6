import KnobsGLib

/// A file's lines to read, with their numbers and marks in the margin. Lines are counted from 0.
package final class SourceView: Widget {
  /// The sign says without colour what the colour says.
  package struct Mark {
    let sign: Character
    let color: ThemeColor

    package init(_ sign: Character, _ color: ThemeColor) {
      self.sign = sign
      self.color = color
    }
  }

  /// Called when a line is clicked, or Enter is pressed on it.
  package var onActivate: @MainActor (_ line: Int) -> Void = { _ in }

  private let view: CodeView
  private let content: LineBuffer
  private let margin: Gutter
  private var highlight: Range<Int>?
  private let timer: OneShotTimer = OneShotTimer()

  /// Whether the highlight is kept in view, which it is until the user turns to the text.
  private var isFollowing: Bool = false

  package init(name: String) {
    view = CodeView(name: name, margin: 8)
    content = LineBuffer(of: view)
    margin = Gutter(of: view)
    super.init(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    // The rest of a line that wraps hangs in.
    gtk_text_view_set_indent(view.cast(), -16)
    view.addTag(tinting: .accent, alpha: 0.2)
    addChild(view)
    content.didChange = { [weak self] in self?.paintHighlight() }
    GObjectSignal.connect(view.pointer, "button-release-event") { [weak self] emission in
      if let event = emission.pointer(at: 0, to: GdkEventButton.self) { self?.didClick(event.pointee) }
      return false
    }
    // The lines of a long text are laid out little by little, and each batch moves those under it.
    GObjectSignal.observe(gtk_scrolled_window_get_vadjustment(cast()), "changed") { [weak self] in self?.followSoon() }
    let stopFollowing: Action = { [weak self] in self?.isFollowing = false }
    for signal in ["scroll-event", "button-press-event", "key-press-event"] { view.on(signal, stopFollowing) }
    GObjectSignal.observe(gtk_scrolled_window_get_vscrollbar(cast()), "change-value", stopFollowing)
    view.onKeyPress { [weak self] key in
      guard key.isEnter, let self else { return false }
      onActivate(content.cursorLine)
      return true
    }
  }

  package override var focusTarget: UnsafeMutablePointer<GtkWidget> { view.pointer }

  /// No line may have a control character other than a tab.
  package func show(_ lines: [String], marks: [Int: Mark]) {
    guard !isDestroyed else { return }
    margin.show(marks, lineCount: lines.count)
    content.show(lines)
  }

  /// Tints lines. If they are others than before, it scrolls to them and puts the cursor there.
  package func highlight(_ lines: Range<Int>?) {
    guard !isDestroyed, lines != highlight else { return }
    highlight = lines
    isFollowing = true
    paintHighlight()
  }

  private func paintHighlight() {
    let tag = ThemeColor.accent.rawValue
    var (start, end) = (GtkTextIter(), GtkTextIter())
    gtk_text_buffer_get_bounds(view.buffer, &start, &end)
    gtk_text_buffer_remove_tag_by_name(view.buffer, tag, &start, &end)
    guard let highlight, highlight.lowerBound < content.count else { return }
    start = content.position(ofLine: highlight.lowerBound)
    end = content.position(ofLine: highlight.upperBound)
    gtk_text_buffer_apply_tag_by_name(view.buffer, tag, &start, &end)
    guard isFollowing else { return }
    if !highlight.contains(content.cursorLine) { gtk_text_buffer_place_cursor(view.buffer, &start) }
    followSoon()
  }

  private func followSoon() {
    guard isFollowing, highlight != nil else { return }
    timer.schedule(milliseconds: 0) { [weak self] in
      guard let self, !isDestroyed, isFollowing else { return }
      gtk_text_view_scroll_to_mark(view.cast(), gtk_text_buffer_get_insert(view.buffer), 0.1, 0, 0, 0)
    }
  }

  /// Dragging over text selects it, and goes nowhere.
  private func didClick(_ event: GdkEventButton) {
    guard event.button == 1, gtk_text_buffer_get_has_selection(view.buffer) == 0 else { return }
    let area = gtk_text_view_get_window_type(view.cast(), event.window)
    guard area == GTK_TEXT_WINDOW_TEXT || area == GTK_TEXT_WINDOW_LEFT else { return }
    var height: Int32 = 0
    gtk_text_view_window_to_buffer_coords(view.cast(), area, 0, Int32(event.y), nil, &height)
    var line = GtkTextIter()
    gtk_text_view_get_line_at_y(view.cast(), &line, height, nil)
    onActivate(Int(gtk_text_iter_get_line(&line)))
  }
}
