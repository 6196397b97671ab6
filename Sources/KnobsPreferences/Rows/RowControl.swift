import KnobsDocument

/// The control of one row, bound to its setting.
@MainActor
struct RowControl {
  let widget: Widget

  /// What is put into the row: the widget, or a container around it.
  var frame: Widget

  /// Whether it stands under the title, across the row, rather than beside it.
  var isWide: Bool = false

  /// Whether it fits beside the title even in a narrow window.
  var isSmall: Bool = false

  /// What a click on the row's text does.
  var activate: (@MainActor () -> Void)?
  var problem: Derived<String?>?

  /// Text that the control wants shown under the row's title.
  var status: Derived<String>?

  /// Ends the edit in progress and forgets refused text. Returns whether there was any.
  var discardRefusedContent: () -> Bool = { false }

  init(_ widget: Widget, status: Derived<String>? = nil) {
    self.widget = widget
    frame = widget
    self.status = status
  }

  /// Binds `control` to a setting, through a conversion that also holds the setting's limits.
  init<Bound: Widget & Bindable>(
    _ control: Bound, _ setting: Setting, _ conversion: Conversion<ConfigValue?, Bound.Value>
  ) {
    control.bind(to: setting.value, through: conversion.checked { [weak setting] in setting?.advice(for: $0) })
    control.accessibleName = setting.title
    widget = control
    frame = control
    problem = control.problem
    discardRefusedContent = { [weak control] in control?.binder.discardRefusedContent() ?? false }
  }

  init(for setting: Setting, in environment: RowEnvironment) {
    switch setting.control {
    case .page:
      self = (setting as? FileSetting).map { .page(of: $0, in: environment) } ?? RowControl(BoundLabel())
    case .link(let action):
      self = .link(to: setting, action: action)
    case .add(let isKeyed, let add):
      self = .adder(to: setting, isKeyed: isKeyed, in: environment, add: add)
    case .date:
      self.init(Self.entry(for: setting, width: 22), setting, .date)
    case .raw:
      self.init(Self.entry(for: setting, width: 22), setting, .json)
      gtk_entry_set_visibility(widget.cast(), (!setting.isSecret).gboolean)
    case .text:
      self.init(Self.entry(for: setting, width: 22), setting, .text(isOptional: setting.isOptional))
    case .password:
      self = .password(for: setting)
    case .multiline:
      self = .multiline(for: setting)
    case .color:
      self = .color(for: setting)
    case .font:
      self.init(BoundFont(), setting, .text(isOptional: false))
    case .path(let isFolder):
      self.init(BoundPath(choosesFolder: isFolder), setting, .text(isOptional: setting.isOptional))
    case .list:
      self.init(ListEditor(title: setting.title, value: setting.value))
      widget.accessibleName = setting.title
      isWide = true
    case .check:
      self.init(BoundCheck(), setting, .flag)
      isSmall = true
    case .custom(let make):
      self.init(make() as? Widget ?? BoundLabel())
      if widget.accessibleName.isEmpty { widget.accessibleName = setting.title }
    case .integer(let range, _) where setting.isOptional:
      self.init(Self.entry(for: setting, width: 10), setting, .optional(.integer(in: range), as: .wholeNumber))
    case .decimal(let range, _) where setting.isOptional:
      let digits = Conversion.decimal(in: range, separator: Toolkit.decimalSeparator)
      self.init(Self.entry(for: setting, width: 10), setting, .optional(digits, as: .number))
    case .integer(let range, let step):
      self.init(BoundNumber(in: range, step: step).suited(to: setting), setting, .wholeNumber)
    case .decimal(let range, let step):
      self.init(BoundNumber(in: range, step: step).suited(to: setting), setting, .number)
    case .slider(let range, let step):
      let slider = BoundSlider(in: range, step: step)
      gtk_widget_set_size_request(slider.pointer, 220, -1)
      self.init(slider, setting, .number)
    case .toggle:
      self.init(BoundSwitch(), setting, .flag)
      setting.value.observe(on: widget) { toggle, value in toggle.setStyleClass("knobs-unknown", value == nil) }
      isSmall = true
    case .choice(let choices, isSegmented: true):
      self.init(BoundSegments(choices: choices.map(\.value)) { setting.label(for: $0) }, setting, .choice)
    case .choice(let choices, isSegmented: false):
      let combo = BoundCombo(choices: choices.map(\.value)) { setting.label(for: $0) }
      self.init(choices.contains { $0.title.count > 12 } ? combo.narrowable() : combo, setting, .choice)
    case .info(let text, let isCopyable):
      let copy = Button(icon: "edit-copy-symbolic", name: "Copy \(setting.title)") {
        Toolkit.copyToClipboard(text.value)
      }
      copy.isVisible = isCopyable
      self.init(copy.styled("flat"), status: text)
      isSmall = true
    case .button(let title, let status, let action):
      self.init(Button(title, action: action), status: status)
      isSmall = true
    }
  }
}

extension BoundNumber {
  /// Leaves the field empty while there is no value.
  fileprivate func suited(to setting: Setting) -> BoundNumber {
    if (setting as? FileSetting)?.isTyped == false {
      adviceForText = "For anything else, choose Change to Text in this row’s menu"
    }
    setting.value.observe(on: self) { field, value in field.isBlank = value == nil }
    return self
  }
}
