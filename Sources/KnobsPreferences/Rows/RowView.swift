import KnobsDocument

/// One setting: its title and description, its control, a marker and a reset button while it is set, and its problem.
final class RowView: Box {
  let setting: Setting
  private let control: RowControl
  private let flashTimer: Delay = Delay()

  init(_ setting: Setting, store: Store, showsKeys: Derived<Bool>) {
    self.setting = setting
    control = RowControl(for: setting)
    super.init(column: [], spacing: 4)
    setStyleClass("knobs-row")

    let texts = Box(column: [BoundLabel(setting.title).wrapping()], spacing: 1).aligned(y: GTK_ALIGN_CENTER)
    let isSet = store.state.map { state in setting.keys.contains { state.values[$0] != nil } }
    let fileProblem = store.state.map { Self.problem(of: setting, in: $0) }
    let problem = combine(control.problem ?? Observable(nil), fileProblem).map { $0.first ?? $0.second }
    if let description = setting.description { texts.append(Self.note(description)) }
    if let status = control.status { texts.append(Self.note(status.map { $0 })) }
    if let fallback = setting.defaultLabel, setting.description == nil {
      texts.append(Self.note("Default: \(fallback)"))
    }
    let keys = setting.keys.map(\.description).joined(separator: ", ")
    texts.append(Self.note(showsKeys.map { $0 && !keys.isEmpty ? keys : nil }).styled("monospace"))

    let line = Box(row: [], spacing: 12)
    line.append(texts, expands: true)
    let canReset = combine(isSet, fileProblem).map { $0.first || $0.second != nil }
    if !setting.keys.isEmpty { line.append(resetButton(for: setting, store: store, isShown: canReset)) }
    append(line, expands: true)
    if control.isWide {
      append(control.frame)
    } else {
      line.append(control.frame.aligned(x: GTK_ALIGN_END, y: GTK_ALIGN_CENTER))
    }
    let error = Self.note(problem).styled("knobs-problem")
    error.setStyleClass("dim-label", false)
    append(error)

    isSet.observe(on: self) { row, isSet in row.setStyleClass("knobs-set", isSet) }
    setting.isEnabled?.bind(to: self, \.isSensitive)
    problem.observe(on: self) { row, problem in
      guard !row.isDestroyed else { return }
      let accessible = gtk_widget_get_accessible(row.control.widget.focusTarget)
      atk_object_set_description(accessible, (problem ?? setting.description ?? "").showingNUL)
    }
  }

  override func focus() {
    control.widget.focus()
  }

  @discardableResult
  func discardRefusedContent() -> Bool {
    control.discardRefusedContent()
  }

  /// Draws the eye to the row for a moment.
  func flash() {
    setStyleClass("knobs-flash")
    flashTimer.schedule(milliseconds: 900) { [weak self] in self?.setStyleClass("knobs-flash", false) }
  }

  private func resetButton(for setting: Setting, store: Store, isShown: Derived<Bool>) -> Button {
    let verb = setting.defaultValue == nil ? "Remove" : "Reset"
    let button = Button(icon: "edit-clear-symbolic", name: "\(verb) \(setting.title)") { [weak self, weak store] in
      // The button is about to hide, and the keyboard must not be left on it.
      if self?.containsFocus == true { self?.focus() }
      self?.discardRefusedContent()
      store?.reset(setting.keys)
    }
    button.tooltip = setting.defaultLabel.map { "Reset to \($0)" } ?? verb
    gtk_widget_set_focus_on_click(button.pointer, 0)
    // It keeps its room while it is hidden, so that the text beside it does not wrap anew at the first keystroke.
    let holder = button.styled("flat").aligned(y: GTK_ALIGN_CENTER)
    isShown.observe(on: holder) { button, isShown in
      if !button.isDestroyed { gtk_widget_set_child_visible(button.pointer, isShown.gboolean) }
      button.isSensitive = isShown
    }
    holder.on("parent-set") { [weak holder] in
      if let holder, !holder.isDestroyed { gtk_widget_set_child_visible(holder.pointer, isShown.value.gboolean) }
    }
    return holder
  }

  private static func problem(of setting: Setting, in state: Store.State) -> String? {
    guard let problem = state.problems.first(where: { setting.keys.contains(where: $0.path.overlaps) }) else {
      return nil
    }
    let place = setting.keys == [problem.path] ? "" : " for \(problem.path)"
    guard let value = state.values[problem.path] else { return "\(problem.path): \(problem.advice)" }
    return "The file has \(setting.isSecret ? value.kindName : value.excerpt)\(place). \(problem.advice)"
  }

  private static func note(_ text: String) -> BoundLabel {
    BoundLabel(text).wrapping().styled("knobs-note", "dim-label")
  }

  /// A note that is hidden while it has no text.
  private static func note(_ text: Derived<String?>) -> BoundLabel {
    let label = note("")
    label.bind(to: text) { $0 ?? "" }
    text.bind(to: label, \.isVisible) { $0 != nil }
    return label
  }
}
