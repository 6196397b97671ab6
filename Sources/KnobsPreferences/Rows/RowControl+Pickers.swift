import KnobsDescription
import KnobsDocument
import KnobsGLib

/// The fields that have a button beside them, which picks what would otherwise be typed.
extension RowControl {
  static func moment(for setting: any Setting) -> RowControl {
    entry(for: setting, width: 18).adding(to: setting) { field in
      CalendarButton(showing: field.boundValue, pick: field.enter)
    }
  }

  static func path(for setting: any Setting, isFolder: Bool) -> RowControl {
    let field = BoundPath(choosesFolder: isFolder)
    setting.value.observe(on: field) { field, value in
      field.setPlaceholder(setting.placeholder(for: value))
    }
    return RowControl(field, setting, .text(of: setting))
  }

  static func color(for setting: any Setting, takesAnyText: Bool) -> RowControl {
    let control = entry(for: setting, width: 10) { value in
      takesAnyText || BoundColor.isColor(value.plainText) ? nil : WindowStrings.notAColor
    }
    return control.adding(to: setting) { _ in RowControl(BoundColor(), setting, .text(of: setting)).widget }
  }

  /// A pick is spelled as the present value is, or else as `usual`.
  static func color(for setting: any Setting, spelledAs usual: ColorNotation) -> RowControl {
    let width = max(10, (setting.currentValue?.plainText.count ?? 0) + 1)
    return entry(for: setting, width: width).adding(to: setting) { field in
      let button = BoundColor(allowsAlpha: usual.hasAlpha)
      setting.value.observe(on: button) { button, value in
        let text = value?.plainText ?? ""
        button.boundValue = ColorNotation.forPicker(text) ?? text
      }
      button.onPick { [weak field] picked in
        guard let field else { return }
        field.enter((ColorNotation(of: field.boundValue) ?? usual).text(ofPicked: picked))
      }
      return button
    }
  }

  static func font(for setting: any Setting, spelledAs spelling: FontNotation) -> RowControl {
    entry(for: setting, width: 18).adding(to: setting) { field in
      let title = WindowStrings.choose(setting.title)
      return Button(icon: "font-x-generic-symbolic", name: title) { [weak field] in
        guard let field else { return }
        let old = field.boundValue
        FontChooser(title, at: spelling.forPicker(old), picksOnlyFamily: spelling == .family, over: field) { pick in
          let font = FontNotation.Font(family: pick.family, style: pick.style, face: pick.face, points: pick.points)
          field.enter(spelling.text(of: font, replacing: old))
        }
      }
    }
  }

  static func keys(for setting: any Setting, in environment: RowEnvironment) -> RowControl {
    let (spell, respell) = (environment.spellKeys, environment.respellKeys)
    let problem = Observable("")
    var control = entry(for: setting, width: 10).adding(to: setting) { field in
      let correct: Action = { [weak field] in
        if let field, case let text = respell(field.boundValue), text != field.boundValue { field.enter(text) }
      }
      field.onEnter(correct)
      field.onFocusLoss(correct)
      let recorder = KeyRecorder()
      recorder.isRecording.subscribe(problem) { problem, isRecording, _ in
        problem <~ isRecording ? ControlStrings.pressKeys : ""
      }
      recorder.onRecord = { [weak field] pressed in
        if let text = spell(pressed) { field?.enter(text) } else { problem <~ WindowStrings.keysHaveNoSpelling }
      }
      return recorder
    }
    control.status = problem
    return control
  }

  private func adding(to setting: any Setting, picker: (BoundEntry) -> Widget) -> RowControl {
    guard let field = widget as? BoundEntry else { return self }
    let button = picker(field)
    if !(button is KeyRecorder) { button.accessibleName = WindowStrings.choose(setting.title) }
    let frame = Box(row: [], spacing: 0).styled("linked")
    frame.append(field, expands: true)
    frame.append(button)
    var control = self
    control.frame = frame
    return control
  }
}

extension BoundEntry {
  /// Does what typing the text and pressing Enter would.
  fileprivate func enter(_ text: String) {
    boundValue = text
    binder.committed()
  }
}
