/// The bar at the top of the window, with a message and the commands that answer it.
final class NoticeBar: Box {
  private let notice: Derived<Notice?>
  private let isNarrow: Derived<Bool>
  private weak var window: PreferencesWindow?
  private var titles: [String] = []

  /// They are made when there first is a notice, to spare the launch.
  private lazy var parts: (message: BoundLabel, buttons: Box) = makeParts()

  init(showing notice: Derived<Notice?>, in window: PreferencesWindow, isNarrow: Derived<Bool>) {
    self.notice = notice
    self.window = window
    self.isNarrow = isNarrow
    super.init(row: [], spacing: 12)
    setStyleClass("knobs-bar")
    notice.observe(on: self) { bar, notice in bar.show(notice) }
  }

  private func show(_ notice: Notice?) {
    isVisible = notice != nil
    guard let notice, !isDestroyed else { return }
    setStyleClass("knobs-warning", notice.isWarning)
    parts.message.text = notice.text
    accessibleName = notice.text
    // A button that stays must not be replaced under the pointer each time that the progress changes.
    guard titles != notice.answers.map(\.title) else { return }
    titles = notice.answers.map(\.title)
    let hadFocus = containsFocus
    parts.buttons.destroyChildren()
    for title in titles {
      parts.buttons.append(Button(title) { [weak self] in self?.answer(title) })
    }
    // The button that takes the place of one that was pressed may do the opposite, so the keyboard goes to the pages.
    if hadFocus { window?.focusStart() }
  }

  private func answer(_ title: String) {
    guard let index = titles.firstIndex(of: title), let window else { return }
    notice.value?.answers.dropFirst(index).first?.perform(window)
  }

  private func makeParts() -> (BoundLabel, Box) {
    let message = BoundLabel().wrapping().limited(toLines: 12)
    let buttons = Box(row: []).aligned(x: .end, y: .center)
    markAsNotice()
    append(message, expands: true)
    append(buttons)
    stacks(while: isNarrow)
    // Three of them are too wide for a phone in some languages.
    buttons.stacks(while: combine(isNarrow, notice).map { $0.first && $0.second?.answers.count ?? 0 > 2 })
    return (message, buttons)
  }
}
