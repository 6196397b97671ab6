import KnobsDocument
import KnobsGLib

/// One setting: its title and help, its control, a marker and a reset button while it is set, and its problem.
final class RowView: Box {
  let setting: any Setting

  private let environment: RowEnvironment
  private let control: RowControl
  private let actions: RowActions
  private let flashTimer: Delay = Delay()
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
    RowRemarks(setting: setting, environment: environment).add(to: self)
    setting.isEnabled?.bind(to: self, \.isSensitive)
    environment.following { setting.origin }.observe(on: self) { row, origin in
      row.setStyleClass("knobs-set", origin == .file)
      row.control.frame.setStyleClass("knobs-off", row.showsUnsureValue(origin))
    }
  }

  /// Whether the control holds something of the user's that the setting did not take.
  var hasRefusedContent: Bool { control.problem.value != nil }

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
    flashTimer.schedule(milliseconds: 900) { [weak self] in
      self?.setStyleClass("knobs-flash", false)
    }
  }

  /// A text that only a comment or a manual has for the default is dimmed, so that it does not pass for the user's.
  private func showsUnsureValue(_ origin: ValueOrigin) -> Bool {
    let isAdvised = origin == .byDefault && setting.description.fallback?.authority == .advice
    return origin == .commentedOut || (isAdvised && control.size != .small)
  }

  private func prepareForReset() {
    // The button is about to hide, and the keyboard must not be left on it.
    if containsFocus { focus() }
    discardRefusedContent()
  }

  private func addLine() {
    let leading = actions.leadingButtons()
    let beside = control.size == .wide ? [] : [control.frame]
    let tools = leading + beside + actions.trailingButtons()
    let line = Box(row: [])
    let icons = setting.description.icons
    if !icons.isEmpty { line.append(Icon(firstOf: icons, pixels: 32).styled("knobs-icon")) }
    line.append(clickable(texts()), expands: true)
    line.append(Box(row: tools.map { $0.aligned(y: .center) }).aligned(x: .end))
    append(line, expands: true)
    if control.size == .wide { append(control.frame) }
    if control.size == .medium || leading.count > 1 {
      line.stacks(while: environment.isNarrow)
    }
  }

  private func texts() -> Box {
    let title = BoundLabel(String(setting.title.prefix(200))).wrapping()
    let texts = Box(column: [title], spacing: 1).aligned(y: .center)
    Note.showHelp(environment.following { [setting] in setting.help }, in: texts)
    if let status = control.status { Note.show(status.map(\.nonEmpty), in: texts) }
    let facts = environment.following { [setting] in
      setting.facts.map(setting.text).joined(separator: " · ").nonEmpty
    }
    Note.show(facts, in: texts)
    let keys = environment.following { [setting] in
      setting.keys.map(\.description).joined(separator: ", ").nonEmpty
    }
    let shownKeys = combine(environment.showsKeys, keys).map { $0.first ? $0.second : nil }
    Note.show(shownKeys, in: texts, as: .key)
    return texts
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
    let inFile = environment.following { [setting] in setting.problem?.text }
    let problem = either(either(control.problem, actions.problem), inFile)
    Note.show(problem, in: self, as: .problem)
    let caution = environment.following { [setting] in setting.caution?.text.withCapital }
    Note.show(caution, in: self, as: .caution)
    problem.observe(on: self) { row, problem in
      row.control.widget.describe(as: problem ?? row.setting.help ?? "")
    }
    control.problem.subscribe(self) { row, _, _ in row.offerText() }
  }

  /// What the control refuses can be stored as text where the kind is only a guess, and else against the schema.
  private func offerText() {
    let offers = setting.offers
    let isOffered = hasRefusedContent && control.typedText() != nil && !offers.isDisjoint(with: [.useText, .overrule])
    if isOffered, textButton == nil {
      let title = offers.contains(.useText) ? Words.useText : Words.saveAnyway
      let button = Button(title) { [weak self] in self?.useText() }
      appendLast(button.aligned(x: .end))
      textButton = button
    }
    textButton?.isVisible = isOffered
  }

  private func useText() {
    guard let text = control.typedText() else { return }
    guard !setting.offers.contains(.useText) else { return actions.perform(.useText(text)) }
    prepareForReset()
    actions.problem <~ environment.overrule(with: text, on: setting)
  }
}

extension String {
  fileprivate var nonEmpty: String? { isEmpty ? nil : self }
}
