import KnobsGLib

/// The widgets that a page has at present, in order, with empty room for the items between them.
final class PageColumn: Box {
  enum Part {
    case view(Widget)
    case room(height: Double)
  }

  private var spacers: [Widget] = []
  private var retired: [Widget] = []
  private let timer: OneShotTimer = OneShotTimer()

  init() {
    super.init(column: [], spacing: 0)
    setStyleClass("knobs-column")
  }

  /// Puts the views, which are children already, in order. None is taken out, so each keeps the keyboard if it has it.
  func arrange(_ parts: [Part]) {
    var unused = spacers[...]
    for (position, part) in parts.enumerated() {
      switch part {
      case .view(let view):
        move(view, to: position)
      case .room(let height):
        let spacer = unused.popFirst() ?? addSpacer()
        move(spacer.sized(height: Int(min(height, 1e8))), to: position)
      }
    }
    for spacer in unused { spacer.sized(height: 0) }
  }

  /// Takes a view away. Destroying a screenful would hold up the next frame, so that is left until after it.
  func remove(_ view: Widget) {
    guard !view.containsFocus else { return view.destroy() }
    view.isVisible = false
    retired.append(view)
    if retired.count == 1 {
      timer.schedule(milliseconds: 40) { [weak self] in self?.destroyRetired() }
    }
  }

  private func destroyRetired() {
    while let view = retired.popLast() { view.destroy() }
  }

  private func addSpacer() -> Widget {
    let spacer = Box(column: [])
    append(spacer)
    spacers.append(spacer)
    return spacer
  }
}
