import KnobsGLib

/// The sidebar beside the content. In a narrow window only one of the two shows at a time.
final class SplitView: Box {
  private enum Arrangement {
    case both, contentAlone, sidebarAlone
  }

  private static let foldWidth: Double = 720
  private static let narrowWidth: Double = 560

  /// Whether the sidebar stands in for the content. It has no effect in a wide window.
  let showsSidebar: Observable<Bool> = Observable(false)

  /// How much of the width is taken by something beside the pages.
  let asideWidth: Observable<Double> = Observable(0)

  /// The window's width, in pixels at the usual text size.
  private let windowWidth: Observable<Double>
  private let hasPages: Derived<Bool>
  private let delay: OneShotTimer = OneShotTimer()

  init(width: Int, hasPages: Derived<Bool>) {
    windowWidth = Observable(Double(width) / AppearanceOverrides.textScale)
    self.hasPages = hasPages
    super.init(row: [], spacing: 0)
  }

  var isFolded: Derived<Bool> {
    combine(hasPages, freeWidth).map { $0.first && $0.second < Self.foldWidth }
  }

  var isNarrow: Derived<Bool> { windowWidth.map { $0 < Self.narrowWidth } }

  /// Whether there is too little room for a control beside its title.
  var hasNarrowRows: Derived<Bool> { freeWidth.map { $0 < Self.narrowWidth } }

  var fullWidth: Derived<Double> { windowWidth }

  private var freeWidth: Derived<Double> {
    combine(windowWidth, asideWidth).map { $0.first - $0.second }
  }

  /// Returns the widget for the window, which can be made narrower than the wide layout allows.
  func arrange(sidebar: Widget, content: Widget) -> Widget {
    let divider = Separator(isUpright: true)
    append(sidebar)
    append(divider)
    append(content, expands: true)
    arrangement.observe(on: self) { [weak sidebar, weak content] view, arrangement in
      guard !view.isDestroyed, let sidebar, let content else { return }
      sidebar.isVisible = arrangement != .contentAlone
      divider.isVisible = arrangement == .both
      content.isVisible = arrangement != .sidebarAlone
      view.setExpands(sidebar, arrangement == .sidebarAlone)
    }
    let frame = Clamp(self, minimum: 340)
    frame.onLayout { [weak self, weak frame] in
      if let width = frame?.width { self?.didResize(to: width) }
    }
    return frame
  }

  private var arrangement: Derived<Arrangement> {
    combine(hasPages, combine(isFolded, showsSidebar)).map { state in
      let (isFolded, showsSidebar) = (state.second.first, state.second.second)
      if isFolded { return showsSidebar ? .sidebarAlone : .contentAlone }
      return state.first ? .both : .contentAlone
    }
  }

  private func didResize(to width: Int) {
    let measured = Double(width) / AppearanceOverrides.textScale
    guard measured != windowWidth.value else { return }
    delay.schedule(milliseconds: 0) { [windowWidth] in windowWidth <~ measured }
  }
}
