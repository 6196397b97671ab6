import KnobsDocument

/// The controls that are typed into.
extension RowControl {
  static func entry(
    for setting: any Setting, width: Int,
    rule: @escaping @MainActor (ConfigValue) -> String? = { _ in nil }
  ) -> RowControl {
    let entry = BoundEntry().sized(characters: setting.isSecret ? 20 : width)
    setting.value.observe(on: entry) { entry, value in
      entry.setPlaceholder(value == nil ? Words.notSet : "")
    }
    let field = setting.isSecret ? entry.concealed() : entry
    var control = RowControl(field, setting, .text(of: setting).checked(by: rule))
    control.typedText = { entry.boundValue }
    return control
  }

  static func entry(for setting: any Setting, suggesting texts: [String]) -> RowControl {
    let combo = BoundCombo(choices: texts, takesText: true).withField(characters: 17, placeholder: Words.notSet)
    let text = Conversion.text(of: setting)
    let conversion = Conversion<ConfigValue?, String?>(format: { text.format($0) }, parse: { try text.parse($0 ?? "") })
    let control = RowControl(combo, setting, conversion)
    combo.nameField()
    return control
  }

  static func number<Number>(
    _ field: BoundNumber<Number>, _ setting: any Setting,
    _ conversion: Conversion<ConfigValue?, Number>
  ) -> RowControl {
    field.refusesLeadingZeros = setting.offers.contains(.useText)
    setting.value.observe(on: field) { field, value in field.isBlank = value == nil }
    var control = RowControl(field, setting, conversion)
    control.typedText = { field.text }
    return control
  }

  static func multiline(for setting: any Setting) -> RowControl {
    let view = BoundTextView()
    var control = RowControl(view, setting, .text(of: setting), size: .wide)
    control.frame = Scroller(view, atLeast: 96).styled("knobs-text")
    return control
  }

  static func moment(for setting: any Setting) -> RowControl {
    var control = entry(for: setting, width: 18)
    guard let field = control.widget as? BoundEntry else { return control }
    let button = CalendarButton(showing: field.boundValue) { text in
      field.boundValue = text
      field.binder.committed()
    }
    button.accessibleName = Words.choose(setting.title)
    control.frame = Box(row: [field, button], spacing: 0).styled("linked")
    return control
  }

  static func color(for setting: any Setting, takesAnyText: Bool) -> RowControl {
    var control = entry(for: setting, width: 10) { value in
      takesAnyText || BoundColor.isColor(value.plainText) ? nil : Words.notAColor
    }
    let button = RowControl(BoundColor(), setting, .text(of: setting)).widget
    button.accessibleName = Words.choose(setting.title)
    control.frame = Box(row: [control.widget, button], spacing: 0).styled("linked")
    return control
  }
}
