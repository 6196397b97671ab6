import KnobsDocument

/// An action that was refused for a doubt, and so can be done all the same.
struct DoubtedAction: Equatable {
  enum Remedy {
    case overruling, format, expansion
  }

  let action: SettingAction
  let doubt: Doubt

  var value: ConfigValue? { if case .set(let value) = action { value } else { nil } }
  var remedy: Remedy {
    doubt == .mayBeExpanded && value != nil ? .expansion : doubt.isAboutFormat ? .format : .overruling
  }

  /// Each refusal is a new one.
  static func == (left: DoubtedAction, right: DoubtedAction) -> Bool { false }

  init?(_ action: SettingAction, refusedFor refusal: Refusal?) {
    guard let doubt = refusal?.doubt else { return nil }
    self.action = action
    self.doubt = doubt
  }
}

/// The ways on from a doubt, under the note that tells of it.
@MainActor
enum DoubtButtons {
  static func show(
    for doubted: Derived<DoubtedAction?>, in box: Box, chooseFormat: @escaping Action,
    overrule: @escaping (SettingAction) -> Void
  ) {
    var buttons: Box?
    var shown: DoubtedAction?
    doubted.observe(on: box) { box, new in
      let staysTheSame = shown?.remedy == new?.remedy
      shown = new
      guard !staysTheSame else { return }
      buttons.take()?.destroy()
      guard let new, !box.isDestroyed else { return }
      let line = Box(
        row: choices(for: new.remedy, chooseFormat: chooseFormat) { action in shown.flatMap(action).map(overrule) }
      ).aligned(x: .end)
      box.appendLast(line)
      buttons = line
    }
  }

  /// `perform` gets what a button makes of the action that is in doubt at the time.
  private static func choices(
    for remedy: DoubtedAction.Remedy, chooseFormat: @escaping Action,
    perform: @escaping ((DoubtedAction) -> SettingAction?) -> Void
  ) -> [Button] {
    guard remedy != .expansion else {
      return [(WindowStrings.keepLiteral, Expansion.literal), (WindowStrings.expand, .expanded)].map {
        title, expansion in
        Button(title) { perform { $0.value.map { .write($0, expansion) } } }
      }
    }
    let save = Button(WindowStrings.saveAnyway) { perform { .overruling($0.action) } }
    return remedy == .format ? [Button(WindowStrings.chooseFormat, action: chooseFormat), save] : [save]
  }
}
