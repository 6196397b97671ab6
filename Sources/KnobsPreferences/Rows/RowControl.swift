import KnobsDocument

/// The control of one row, bound to its setting.
@MainActor
struct RowControl {
  let widget: Widget

  /// What is put into the row: the widget, or a container around it.
  var frame: Widget

  /// Whether it stands under the title, across the row, rather than beside it.
  var isWide: Bool = false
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
    control.bind(to: setting.value, through: conversion.checked(by: setting.rule))
    control.accessibleName = setting.title
    widget = control
    frame = control
    problem = control.problem
    discardRefusedContent = { [weak control] in control?.binder.discardRefusedContent() ?? false }
  }

  init(for setting: Setting) {
    switch setting.control {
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
    case .custom(let make):
      self.init(make() as? Widget ?? BoundLabel())
      if widget.accessibleName.isEmpty { widget.accessibleName = setting.title }
    case .integer(let range, _) where setting.isOptional:
      self.init(Self.entry(for: setting, width: 10), setting, .optional(.integer(in: range), as: .wholeNumber))
    case .decimal(let range, _) where setting.isOptional:
      let digits = Conversion.decimal(in: range, separator: Toolkit.decimalSeparator)
      self.init(Self.entry(for: setting, width: 10), setting, .optional(digits, as: .number))
    case .integer(let range, let step):
      self.init(BoundNumber(in: range, step: step), setting, .wholeNumber)
    case .decimal(let range, let step):
      self.init(BoundNumber(in: range, step: step), setting, .number)
    case .slider(let range, let step):
      let slider = BoundSlider(in: range, step: step)
      gtk_widget_set_size_request(slider.pointer, 220, -1)
      self.init(slider, setting, .number)
    case .toggle:
      self.init(BoundSwitch(), setting, .flag)
    case .choice(let choices, isSegmented: true):
      self.init(BoundSegments(choices: choices.map(\.value)) { setting.label(for: $0) }, setting, .choice)
    case .choice(let choices, isSegmented: false):
      self.init(BoundCombo(choices: choices.map(\.value)) { setting.label(for: $0) }, setting, .choice)
    case .info(let text, let isCopyable):
      let copy = Button(icon: "edit-copy-symbolic", name: "Copy \(setting.title)") {
        Toolkit.copyToClipboard(text.value)
      }
      copy.isVisible = isCopyable
      self.init(copy.styled("flat"), status: text)
    case .button(let title, let status, let action):
      self.init(Button(title, action: action), status: status)
    }
  }
}

extension Setting {
  /// A value as the user would call it.
  func label(for value: ConfigValue) -> String {
    if case .choice(let choices, _) = control, let choice = choices.first(where: { $0.value == value }) {
      return choice.title
    }
    return value.bool.map { $0 ? "On" : "Off" } ?? value.list?.map(label).joined(separator: ", ") ?? value.plainText
  }

  /// The default as the user would call it, if there is one that is short and may be shown.
  var defaultLabel: String? {
    guard !isSecret, let text = defaultValue.map(label), (1...60).contains(text.count) else { return nil }
    return text.contains(where: \.isNewline) ? nil : text
  }
}
