/// A bar at the top of the window, with a message and the actions that answer it.
final class NoticeBar: Box {
  weak var window: PreferencesWindow?

  private var message: BoundLabel?
  private var actions: Box?
  private var titles: [String] = []
  private var notice: WindowOptions.Notice?
  private let isNarrow: Derived<Bool>

  init(showing notice: Derived<WindowOptions.Notice?>, isNarrow: Derived<Bool>) {
    self.isNarrow = isNarrow
    super.init(row: [], spacing: 12)
    setStyleClass("knobs-bar")
    notice.observe(on: self) { bar, _ in bar.show(notice.value) }
  }

  private func show(_ notice: WindowOptions.Notice?) {
    guard !isDestroyed else { return }
    self.notice = notice
    isVisible = notice != nil
    guard let notice else { return }
    if message == nil { build() }
    setStyleClass("knobs-warning", notice.isWarning)
    message?.text = notice.text
    accessibleName = notice.text
    // A button that stays must not be replaced under the pointer each time that the progress changes.
    guard titles != notice.actions.map(\.title) else { return }
    titles = notice.actions.map(\.title)
    actions?.destroyChildren()
    for (index, title) in titles.enumerated() {
      actions?.append(
        Button(title) { [weak self] in
          if let window = self?.window, let action = self?.notice?.actions.dropFirst(index).first {
            action.perform(window)
          }
        })
    }
  }

  private func build() {
    atk_object_set_role(gtk_widget_get_accessible(pointer), ATK_ROLE_INFO_BAR)
    let (message, actions) = (BoundLabel().wrapping(), Box(row: []).aligned(x: GTK_ALIGN_END, y: GTK_ALIGN_CENTER))
    append(message, expands: true)
    append(actions)
    (self.message, self.actions) = (message, actions)
    stacks(while: isNarrow)
  }
}

extension Box {
  /// Turns this row into a column for as long as there is too little room.
  func stacks(while isNarrow: Derived<Bool>) {
    isNarrow.observe(on: self) { box, isNarrow in
      guard !box.isDestroyed else { return }
      gtk_orientable_set_orientation(
        OpaquePointer(box.pointer), isNarrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL)
    }
  }
}
