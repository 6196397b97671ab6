import KnobsDocument

/// One setting: its title and description, its control, a marker and a reset button while it is set, and its problem.
final class RowView: Box {
  let setting: Setting
  private let control: RowControl
  private let flashTimer: Delay = Delay()
  private let actions: RowActions

  init(_ setting: Setting, in environment: RowEnvironment) {
    self.setting = setting
    control = RowControl(for: setting, in: environment)
    actions = RowActions(for: setting, in: environment)
    super.init(column: [], spacing: 4)
    setStyleClass("knobs-row")
    actions.row = self

    let store = environment.store
    let isSet = store.state.map { state in
      (setting as? FileSetting)?.isSet ?? setting.keys.contains { state.values[$0] != nil }
    }
    let fileProblem = store.state.map { [weak store] state in
      store.flatMap { Self.problem(of: setting, in: state, store: $0) }
    }
    let ownProblem = combine(control.problem ?? Observable(nil), actions.problem).map { $0.first ?? $0.second }
    let problem = combine(ownProblem, fileProblem).map { $0.first ?? $0.second }
    let description = setting.description
    if case .add = setting.control {
      append(control.frame, expands: true)
    } else {
      let canReset = combine(isSet, fileProblem).map { $0.first || ($0.second != nil && !(setting is FileSetting)) }
      addLine(
        texts: texts(description: description, in: environment), canReset: canReset, isNarrow: environment.isNarrow)
    }
    Note.show(problem, in: self, style: "knobs-problem")

    isSet.observe(on: self) { row, isSet in
      row.setStyleClass("knobs-set", isSet)
      if (setting as? FileSetting)?.isCommentedOut == true { row.control.frame.setStyleClass("knobs-unknown", !isSet) }
    }
    setting.isEnabled?.bind(to: self, \.isSensitive)
    problem.observe(on: self) { row, problem in
      guard !row.isDestroyed else { return }
      let accessible = gtk_widget_get_accessible(row.control.widget.focusTarget)
      atk_object_set_description(accessible, (problem ?? description ?? "").showingNUL)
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

  private func texts(description: String?, in environment: RowEnvironment) -> Box {
    let title = BoundLabel(String(setting.title.prefix(200))).wrapping()
    let texts = Box(column: [title], spacing: 1).aligned(y: GTK_ALIGN_CENTER)
    if let description { texts.append(Note.folding(description)) }
    if let status = control.status { Note.show(status.map { $0.isEmpty ? nil : $0 }, in: texts) }
    if let setting = setting as? FileSetting {
      Note.show(environment.store.state.map { _ in setting.facts }, in: texts)
    } else if let fallback = setting.defaultLabel, description == nil {
      texts.append(Note.plain("Default: \(fallback)"))
    }
    let keys = setting.keys.map(\.description).joined(separator: ", ")
    Note.show(environment.showsKeys.map { $0 && !keys.isEmpty ? keys : nil }, in: texts, style: "monospace")
    return texts
  }

  private func addLine(texts: Box, canReset: Derived<Bool>, isNarrow: Derived<Bool>) {
    let before = actions.leadingButtons(canReset: canReset)
    let after = (control.isWide ? [] : [control.frame]) + actions.trailingButtons()
    let tools = Box(row: (before + after).map { $0.aligned(y: GTK_ALIGN_CENTER) }, spacing: 6).aligned(x: GTK_ALIGN_END)
    let line = Box(row: [], spacing: 6)
    line.append(control.activate.map { clickable(texts, action: $0) } ?? texts, expands: true)
    line.append(tools)
    append(line, expands: true)
    if control.isWide { append(control.frame) }
    guard (!control.isWide && !control.isSmall) || before.count > 1 else { return }
    line.stacks(while: isNarrow)
  }

  private func clickable(_ content: Widget, action: @escaping @MainActor () -> Void) -> Widget {
    let area = Widget(adopting: makeWidget { gtk_event_box_new() })
    gtk_event_box_set_visible_window(area.cast(), 0)
    area.addChild(content)
    area.on("enter-notify-event") { [weak self] in self?.setStyleClass("knobs-hover") }
    area.on("leave-notify-event") { [weak self] in self?.setStyleClass("knobs-hover", false) }
    Signal.connect(area.pointer, "button-release-event") { [weak area] emission in
      guard let area, let event = emission.pointer(at: 0, to: GdkEventButton.self)?.pointee, event.button == 1,
        event.window == gtk_widget_get_window(area.pointer)
          || gtk_get_event_widget(emission.pointer(at: 0)) == area.pointer
      else { return false }
      action()
      return true
    }
    return area
  }

  private static func problem(of setting: Setting, in state: Store.State, store: Store) -> String? {
    // In a file's form, the table around a row has a heading of its own to show its problem.
    let found = state.problems.first { problem in
      setting.keys.contains { setting is FileSetting ? problem.path.starts(with: $0) : problem.path.overlaps($0) }
    }
    guard let problem = found else { return nil }
    guard let value = state.values[problem.path], value.isScalar || !(setting is FileSetting) else {
      return problem.advice(about: setting.key ?? .root)
    }
    let place = setting.keys == [problem.path] ? "" : " for \(problem.path)"
    let shown = setting.isSecret ? value.kindName : store.masking(value, at: problem.path).excerpt
    return "The file has \(shown)\(place). \(problem.advice)"
  }
}
