import KnobsDocument
import KnobsGLib

/// One setting: its title and help, its control, a marker and a reset button while it is set, and its problem.
final class RowView: Box {
  /// More characters than this would not fit beside a title and its help.
  private static let longText: Int = 32

  /// The room of each control that is not small, so that those of a group start on one line.
  private static let controlWidth: Int32 = 250

  let setting: any Setting

  private let environment: RowEnvironment
  private let control: RowControl
  private let actions: RowActions
  private let flashTimer: OneShotTimer = OneShotTimer()
  private var textButton: Button?

  init(_ setting: any Setting, in environment: RowEnvironment) {
    self.setting = setting
    self.environment = environment
    control = RowControl.make(for: setting, in: environment)
    actions = RowActions(for: setting, in: environment)
    super.init(column: [], spacing: 4)
    setStyleClass("knobs-row")
    actions.willReset = { [weak self] in self?.prepareForReset() }
    addLine()
    addProblem()
    reportRefusedText()
    if setting.hasPosition { acceptSiblings() }
    ExternalRowNotes(setting: setting, state: state, environment: environment).add(to: self)
    // A dimmed default looks like a hint, which typing replaces. A second click places the cursor.
    var isFirstClick = true
    control.widget.selectsAllOnClick { [weak self] in
      defer { isFirstClick = false }
      return isFirstClick && self.map { $0.showsUnsureValue($0.state.value.origin) } == true
    }
    setting.isEnabled?.bind(to: self, \.isSensitive)
    combine(state.origin, state.isInherited).observe(on: self) { row, both in
      row.setStyleClass("knobs-set", both.first == .file && row.environment.showsFile)
      row.control.widget.setStyleClass("knobs-off", both.second || row.showsUnsureValue(both.first))
    }
  }

  private var state: Derived<RowState> { actions.state }

  /// Whether the control holds something of the user's that the setting did not take.
  var hasRefusedContent: Bool { control.problem.value != nil }

  override func focus() {
    if control.widget.isVisible { control.widget.focus() }
  }

  /// Moves the keyboard to the button that moves the row up, or down.
  func focusMoveButton(isUp: Bool) {
    actions.moveButtons.first { $0.isUp == isUp }?.focus()
  }

  /// Where the user has not put the keyboard here, a stray Enter must not reset the setting.
  func disarm() {
    actions.disarm()
  }

  @discardableResult
  func resetToModel() -> Bool {
    control.resetToModel()
  }

  /// Puts the text of a draft back into the field.
  func restore(refusedText text: String) {
    control.retype(text)
  }

  /// Draws the eye to the row for a moment.
  func flash() {
    setStyleClass("knobs-flash")
    flashTimer.schedule(milliseconds: 900) { [weak self] in
      self?.setStyleClass("knobs-flash", false)
    }
  }

  /// A text that only a comment or a manual has for the default is dimmed, so that it does not pass for the user's.
  private func showsUnsureValue(_ origin: ValueOrigin) -> Bool {
    guard setting.currentValue != nil else { return false }
    let isAdvised = origin == .byDefault && setting.description.fallback?.authority != .enforced
    return origin == .commentedOut || (isAdvised && control.hasField)
  }

  private func prepareForReset() {
    // The button is about to hide, and the keyboard must not be left on it.
    if containsFocus { focus() }
    resetToModel()
  }

  /// A long text gets the whole width, under the title. That is settled once, so that no row jumps under the pointer.
  private var hasLongText: Bool {
    guard control.size == .stretching, !setting.isSecret, !setting.hasPosition else { return false }
    return setting.currentValue?.plainText.dropFirst(Self.longText).isEmpty == false
  }

  private func addLine() {
    let isUnder = control.size == .wide || hasLongText
    // The field of an item has no title to leave room for.
    let stretches = control.size == .stretching && !isUnder && setting.numberAsTitle != nil
    let leading = actions.leadingButtons()
    let tools = Box(row: (RowExtras(of: setting).widgets + leading).map { $0.aligned(y: .center) })
    // Without the buttons that move an item, its arrow ends the row, as in the desktop's own settings.
    let endsInArrow = setting.hasPosition && control.activate != nil && !actions.hasMoveButtons
    let isInColumn = !isUnder && !stretches && [.medium, .stretching].contains(control.size)
    let unit = setting.style.unit.map { BoundLabel($0).styled("dim-label").aligned(y: .center) }
    if isInColumn {
      tools.append(column(control.frame, unit), expands: true)
    } else {
      if !isUnder, !endsInArrow { tools.append(control.frame.aligned(y: .center), expands: stretches) }
      if let unit { tools.append(unit) }
    }
    for button in actions.trailingButtons() { tools.append(button.aligned(y: .center)) }
    if endsInArrow { tools.append(control.frame.aligned(y: .center)) }
    let line = Box(row: [])
    let texts = RowLabels(
      of: setting, state: state, status: control.status, isBrief: stretches, in: environment, unfoldingInto: self)
    line.append(decorated(clickable(texts)), expands: !stretches)
    line.append(tools.aligned(x: stretches || isInColumn ? .fill : .end), expands: stretches)
    append(line, expands: true)
    if isUnder { append(control.frame) }
    if stretches { RowNote.show(state.remark.map { $0?.shortened(to: 200) }, in: self) }
    if stretches || isInColumn || control.size == .natural || leading.count > 1 || RowExtras(of: setting).isWide {
      line.stacks(while: environment.isNarrow)
    }
    RowExtras(of: setting).addRemark(to: self)
  }

  private func column(_ frame: Widget, _ unit: Widget?) -> Widget {
    var content = frame
    if let unit {
      let box = Box(row: [])
      box.append(frame, expands: true)
      box.append(unit)
      content = box
    }
    let cell = Clamp(content, asking: Self.controlWidth)
    environment.isNarrow.bind(to: cell, \.isFlexible)
    return cell.aligned(y: .center)
  }

  /// Puts the handle or the icon before the texts, if the row has one.
  private func decorated(_ texts: Widget) -> Widget {
    let icons = setting.description.icons
    guard setting.hasPosition || !icons.isEmpty else { return texts }
    let box = Box(row: [icons.isEmpty ? DragHandle(of: self) : Icon(firstOf: icons, pixels: 32).styled("knobs-icon")])
    box.append(texts, expands: true)
    return box
  }

  private func acceptSiblings() {
    RowDropTarget.add(
      to: self,
      if: { [weak self] in self?.isSibling($0) == true },
      drop: { [setting] row, isBelow in
        guard let row = row as? RowView, let source = row.setting.position, let target = setting.position else {
          return
        }
        let place = RowDropTarget.destination(ofItemAt: source.index, droppedAt: target.index, isBelow: isBelow)
        let distance = min(place, source.count - 1) - source.index
        if distance != 0 { row.actions.perform(.move(by: distance)) }
      })
  }

  private func isSibling(_ widget: Widget) -> Bool {
    guard let row = widget as? RowView, row.environment.store === environment.store else { return false }
    guard let position = row.setting.position, position.index < position.count else { return false }
    return row.setting.key?.parent == setting.key?.parent
  }

  private func clickable(_ texts: Widget) -> Widget {
    guard let action = control.activate else { return texts }
    let area = ClickArea(texts, action: action)
    area.isHovered.subscribe(self) { row, isHovered, _ in
      row.setStyleClass("knobs-hover", isHovered)
    }
    return area
  }

  private func addProblem() {
    let inFile = state.problem.map { $0?.text }
    let problem = either(either(control.problem, actions.problem), inFile)
    RowNote.show(problem, in: self, as: .problem)
    let warning = state.warning.map { $0?.text.capitalizingFirst }
    RowNote.show(warning, in: self, as: .warning)
    // A state that the row shows only by its look is there in words for a screen reader, and under the pointer.
    let stateInWords = state.facts.map { $0.first(where: \.isState)?.text }
    combine(problem, stateInWords).observe(on: self) { row, both in
      let help = [both.second, row.setting.style.unit, row.setting.help].compactMap { $0 }.joined(separator: ". ")
      row.control.widget.describe(as: both.first ?? help)
      if row.control.frame.tooltip != both.second { row.control.frame.tooltip = both.second }
    }
    combine(control.problem, control.doubted).subscribe(self) { row, _, _ in row.offerText() }
    let doubted = combine(control.doubted, actions.doubted).map { $0.first ?? $0.second }
    DoubtButtons.show(for: doubted, in: self, chooseFormat: environment.chooseFormat) { [weak self] action in
      self?.prepareForReset()
      self?.actions.perform(action)
    }
  }

  /// The store never gets a text that is refused, but its draft must.
  private func reportRefusedText() {
    guard let key = setting.key else { return }
    combine(control.problem, control.refusalCount).observe(on: self) { row, _ in
      let text = row.hasRefusedContent && row.control.refusalCount.value > 0 ? row.control.typedText() : nil
      let texts = row.environment.store.refusedTexts
      if texts.value[key] != text { texts.value[key] = text }
    }
  }

  /// What the control refuses can be stored as text where the kind is only a guess, and else against the schema.
  private func offerText() {
    let availableActions = setting.availableActions
    let isOffered =
      hasRefusedContent && control.typedText() != nil && control.doubted.value == nil
      && !availableActions.isDisjoint(with: [.useText, .overrule])
    if isOffered, textButton == nil {
      let title = availableActions.contains(.useText) ? WindowStrings.useText : WindowStrings.saveAnyway
      let button = Button(title) { [weak self] in self?.useText() }
      appendLast(button.aligned(x: .end))
      textButton = button
    }
    textButton?.isVisible = isOffered
  }

  private func useText() {
    guard let text = control.typedText() else { return }
    guard !setting.availableActions.contains(.useText) else { return actions.perform(.useText(text)) }
    prepareForReset()
    actions.problem <~ environment.overrule(with: text, on: setting)
  }
}
