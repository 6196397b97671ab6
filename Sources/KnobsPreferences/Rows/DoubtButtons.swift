import KnobsDocument

/// An action that was refused for a doubt, and so can be done all the same.
struct DoubtedAction: Equatable {
  let action: SettingAction
  let doubt: Doubt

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
      let staysTheSame = shown?.doubt.isAboutFormat == new?.doubt.isAboutFormat
      shown = new
      guard !staysTheSame else { return }
      buttons.take()?.destroy()
      guard let new, !box.isDestroyed else { return }
      let save = Button(WindowStrings.saveAnyway) { shown.map { overrule(.overruling($0.action)) } }
      let choose = new.doubt.isAboutFormat ? [Button(WindowStrings.chooseFormat, action: chooseFormat)] : []
      let line = Box(row: choose + [save]).aligned(x: .end)
      box.appendLast(line)
      buttons = line
    }
  }
}
