/// The sidebar beside the content. In a narrow window only one of the two shows at a time.
final class SplitView: Box {
  private static let foldWidth: Double = 720
  private static let narrowWidth: Double = 560

  /// Whether the sidebar stands in for the content. It has no effect in a wide window.
  let showsSidebar: Observable<Bool> = Observable(false)

  /// The window's width, in pixels at the usual text size.
  private let width: Observable<Double>
  private let hasPages: Derived<Bool>
  private let delay: Delay = Delay()

  init(width: Int, hasPages: Derived<Bool>) {
    self.width = Observable(Double(width) / Appearance.textScale)
    self.hasPages = hasPages
    super.init(row: [], spacing: 0)
  }

  var isFolded: Derived<Bool> { combine(width, hasPages).map { $0.second && $0.first < Self.foldWidth } }
  var isNarrow: Derived<Bool> { width.map { $0 < Self.narrowWidth } }

  /// Returns the widget for the window, which can be made narrower than the wide layout allows.
  func arrange(sidebar: Widget, content: Widget) -> Widget {
    let divider = Widget(adopting: makeWidget { gtk_separator_new(GTK_ORIENTATION_VERTICAL) })
    append(sidebar)
    append(divider)
    append(content, expands: true)
    combine(combine(isFolded, showsSidebar), hasPages).observe(on: self) { [weak sidebar, weak content] view, state in
      guard !view.isDestroyed, let sidebar, let content else { return }
      let (isFolded, isAlone) = (state.first.first, state.first.first && state.first.second)
      sidebar.isVisible = state.second && (!isFolded || isAlone)
      divider.isVisible = state.second && !isFolded
      content.isVisible = !isAlone
      gtk_box_set_child_packing(view.cast(), sidebar.pointer, isAlone.gboolean, 1, 0, GTK_PACK_START)
    }
    let frame = Clamp(self, width: 1 << 20, margin: 0, minimum: 340)
    // Widgets must not be shown or hidden in the midst of a layout.
    frame.on("size-allocate") { [weak self, weak frame] in
      guard let self, let frame else { return }
      let measured = Double(gtk_widget_get_allocated_width(frame.pointer)) / Appearance.textScale
      if measured != width.value { delay.schedule(milliseconds: 0) { [width] in width <~ measured } }
    }
    return frame
  }
}
