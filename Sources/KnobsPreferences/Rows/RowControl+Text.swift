import KnobsDocument

/// The controls that are typed into.
extension RowControl {
  static func entry(
    for setting: any Setting, width: Int,
    rule: @escaping @MainActor (ConfigValue) -> String? = { _ in nil }
  ) -> RowControl {
    let entry = BoundEntry().sized(characters: setting.isSecret ? 20 : width)
    setting.value.observe(on: entry) { entry, value in
      entry.setPlaceholder(setting.placeholder(for: value))
    }
    let field = setting.isSecret ? entry.concealed() : entry
    var control = RowControl(field, setting, .text(of: setting).checked(by: rule))
    control.typedText = { entry.boundValue }
    control.retype = { entry.boundValue = $0 }
    return control
  }

  static func entry(for setting: any Setting, suggesting texts: [String]) -> RowControl {
    let combo = BoundCombo(choices: texts, takesText: true).withField(characters: 17, placeholder: setting.placeholder)
    let text = Conversion.text(of: setting)
    let conversion = Conversion<ConfigValue?, String?>(format: { text.format($0) }, parse: { try text.parse($0 ?? "") })
    var control = RowControl(combo, setting, conversion)
    control.typedText = { combo.boundValue }
    control.retype = { combo.boundValue = $0 }
    combo.nameField()
    return control
  }

  static func number<Number>(
    _ field: BoundNumber<Number>, _ setting: any Setting,
    _ conversion: Conversion<ConfigValue?, Number>
  ) -> RowControl {
    field.setPlaceholder(WindowStrings.notSet)
    field.refusesLeadingZeros = setting.availableActions.contains(.useText)
    setting.value.observe(on: field) { field, value in field.isBlank = value == nil }
    var control = RowControl(field, setting, conversion)
    control.typedText = { field.text }
    control.retype = { field.text = $0 }
    return control
  }

  /// Each write goes to the keyring, so none is made before the commit.
  static func keptPassword(_ text: Observable<String>, status: Derived<String>, for setting: any Setting) -> RowControl
  {
    let entry = BoundEntry(placeholder: setting.style.placeholder ?? "").sized(characters: 20).concealed()
      .appliesOnCommit()
    entry <-> text
    entry.accessibleName = setting.title
    var control = RowControl(entry, status: status)
    control.problem = entry.problem
    control.resetToModel = { entry.binder.resetToModel() }
    return control
  }

  static func longText(for setting: any Setting) -> RowControl {
    copyButton(for: setting.title, status: Observable(ControlStrings.tooLongToEdit)) {
      setting.currentValue?.plainText ?? ""
    }
  }

  static func copyButton(for title: String, status: Derived<String>, text: @escaping () -> String) -> RowControl {
    let copy = Button(icon: "edit-copy-symbolic", name: WindowStrings.copy(title)) {
      DesktopIntegration.copyToClipboard(text())
    }
    return RowControl(copy.styled("flat"), size: .small, status: status)
  }

  static func multiline(for setting: any Setting) -> RowControl {
    let view = BoundTextView()
    var control = RowControl(view, setting, .text(of: setting), size: .wide)
    control.typedText = { view.boundValue }
    control.retype = { view.boundValue = $0 }
    control.frame = ScrolledWindow(view, atLeast: 96).styled("knobs-text")
    return control
  }
}

extension Setting {
  /// What an empty field says: what a comment has in place of a value, if it has anything.
  var placeholder: String { style.placeholder ?? (isSecret ? nil : description.hint) ?? WindowStrings.notSet }

  /// The same for a field that has `value`. An empty text is a value, of which only an app's own row says anything.
  func placeholder(for value: ConfigValue?) -> String { value == nil ? placeholder : style.placeholder ?? "" }
}
