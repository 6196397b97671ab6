import KnobsDescription
import KnobsDocument

/// The control of one row, bound to its setting.
@MainActor
struct RowControl {
  enum Size {
    /// It fits beside the title even in a narrow window.
    case small
    /// It has the width that all such controls share.
    case medium
    /// It has its own.
    case natural
    /// It is typed into, and so gets more room for an item of a list or a long text.
    case stretching
    /// It stands under the title, across the row.
    case wide
  }

  let widget: Widget

  /// What is put into the row: the widget, or a container around it.
  var frame: Widget
  var size: Size

  /// What a click on the row's text does.
  var activate: Action?
  var problem: Derived<String?> = Observable(nil)
  /// Set while the problem is a doubt.
  var doubted: Derived<DoubtedAction?> = Observable(nil)

  /// Text that the control wants shown under the row's title.
  var status: Derived<String>?

  var refusalCount: Derived<Int> = Observable(0)

  /// What stands in the control, if that is a field to type into.
  var typedText: () -> String? = { nil }
  /// Fills that field as if the user had typed the text.
  var retype: (String) -> Void = { _ in }

  /// Ends the edit in progress and forgets refused text. Returns whether there was any.
  var resetToModel: () -> Bool = { false }

  init(_ widget: Widget, size: Size = .medium, status: Derived<String>? = nil) {
    self.widget = widget
    self.size = size
    self.status = status
    frame = widget
  }

  /// Binds `control` to a setting, which is asked about each value before it is written.
  init<Bound: Widget & Bindable>(
    _ control: Bound, _ setting: any Setting,
    _ conversion: Conversion<ConfigValue?, Bound.Value>, size: Size = .medium
  ) {
    self.init(control, size: size)
    let lastDoubted = Observable<DoubtedAction?>(nil)
    let checked = conversion.checked { value in
      let refusal = setting.refusal(of: value)
      lastDoubted <~ DoubtedAction(.set(value), refusedFor: refusal)
      return refusal?.text(about: setting.key)
    }
    control.binder.appliesOnCommit = setting.style.appliesOnCommit
    control.bind(to: setting.value, through: checked)
    control.accessibleName = setting.title
    problem = control.problem
    doubted = combine(lastDoubted, control.problem).map { both in
      both.first?.doubt.text.capitalizingFirst == both.second ? both.first : nil
    }
    refusalCount = control.binder.refusalCount
    resetToModel = { control.binder.resetToModel() }
  }

  /// The one place that gives each kind of control its widget.
  static func make(for setting: any Setting, in environment: RowEnvironment) -> RowControl {
    switch setting.control {
    case .text, .raw, .password: entry(for: setting, width: 22).stretching
    case .date: entry(for: setting, width: 22)
    case .duration: entry(for: setting, width: 10)
    case .timeOfDay: entry(for: setting, width: 6)
    case .keptPassword(let text, let status): keptPassword(text, status: status, for: setting).stretching
    case .moment: moment(for: setting)
    case .shortcut: RowControl(BoundShortcut(), setting, .text(of: setting))
    case .keys: keys(for: setting, in: environment)
    case .multiline: multiline(for: setting)
    case .longText: longText(for: setting)
    case .color(let takesAnyText): color(for: setting, takesAnyText: takesAnyText)
    case .font: RowControl(BoundFont(), setting, .text(of: setting))
    case .spelledColor(let spelling): color(for: setting, spelledAs: spelling)
    case .spelledFont(let spelling): font(for: setting, spelledAs: spelling).stretching
    case .path(let isFolder): path(for: setting, isFolder: isFolder).stretching
    case .integer where setting.isOptional, .decimal where setting.isOptional:
      entry(for: setting, width: 10)
    case .integer(let range, let step):
      number(BoundNumber(in: range, step: step), setting, .wholeNumber)
    case .decimal(let range, let step):
      number(BoundNumber(in: range, step: step), setting, .number)
    case .slider(let range, let step):
      RowControl(BoundSlider(in: range, step: step).sized(width: 220), setting, .number)
    case .toggle: toggle(for: setting)
    case .check: RowControl(BoundCheck(), setting, .flag, size: .small)
    case .choice(let choices, isSegmented: true):
      segments(of: choices, for: setting)
    case .choice(let choices, isSegmented: false): combo(of: choices, for: setting)
    case .suggested(let texts): entry(for: setting, suggesting: texts)
    case .page: link(setting.title) { environment.open(setting) }
    case .link(let action): link(setting.title, action: action)
    case .info(let text, let isCopyable): info(text, title: setting.title, isCopyable: isCopyable)
    case .button(let title, let status, let action):
      RowControl(Button(title, action: action), size: .small, status: status)
    case .custom(let make): custom(make() as? Widget ?? BoundLabel(), title: setting.title)
    }
  }

  /// Dimmed text in a field reads as a hint, but a dimmed list or slider as one that cannot be used.
  var hasField: Bool { size != .small && !(widget is BoundSlider || widget is BoundCombo<ConfigValue>) }

  private var stretching: RowControl {
    var control = self
    control.size = .stretching
    return control
  }

  private static func toggle(for setting: any Setting) -> RowControl {
    let toggle = BoundSwitch()
    var control = RowControl(toggle, setting, .flag, size: .small)
    let hasDefault = setting.defaultValue != nil && setting.description.fallback?.isCommentedOut == false
    guard setting.currentValue == nil || !hasDefault else { return control }
    // A switch has no way to look empty.
    let frame = Box(row: [toggle])
    var note: Widget?
    setting.value.map { $0 == nil }.observe(on: frame) { [weak toggle] frame, isUnknown in
      toggle?.setStyleClass("knobs-unknown", isUnknown)
      note.take()?.destroy()
      guard isUnknown, !frame.isDestroyed else { return }
      let label = BoundLabel(WindowStrings.notSet).styled("knobs-note", "dim-label")
      frame.append(label)
      frame.move(label, to: 0)
      note = label
    }
    control.frame = frame
    return control
  }

  private static func segments(of choices: [Choice], for setting: any Setting) -> RowControl {
    let segments = BoundSegments(choices: choices.map(\.value)) { setting.label(for: $0) }
    return RowControl(segments, setting, .choice)
  }

  private static func combo(of choices: [Choice], for setting: any Setting) -> RowControl {
    let titles = Dictionary(choices.map { ($0.value, $0.title) }) { first, _ in first }
    let combo = BoundCombo(choices: choices.map(\.value)) { titles[$0]?.shortened(to: 60) ?? setting.label(for: $0) }
    let isLong = choices.contains { $0.title.count > 12 }
    return RowControl(isLong ? combo.narrowable() : combo, setting, .choice)
  }

  private static func link(_ title: String, action: @escaping Action) -> RowControl {
    let arrow = Button(icon: "go-next-symbolic", name: title, action: action)
    arrow.tooltip = nil
    var control = RowControl(arrow.styled("flat", "knobs-tool"), size: .small)
    control.activate = action
    return control
  }

  private static func info(_ text: Derived<String>, title: String, isCopyable: Bool) -> RowControl {
    let control = copyButton(for: title, status: text) { text.value }
    control.widget.isVisible = isCopyable
    return control
  }

  private static func custom(_ widget: Widget, title: String) -> RowControl {
    if widget.accessibleName.isEmpty { widget.accessibleName = title }
    return RowControl(widget, size: .natural)
  }
}
