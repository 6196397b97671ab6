/// The buttons on either side of a row's control.
extension RowActions {

  func leadingButtons() -> [Widget] {
    guard setting.canBeSet else { return [] }
    var buttons: [Widget] = []
    if !setting.hasPosition, setting.key?.isRoot != true {
      buttons.append(quickButton())
    }
    if showsPicker { buttons.append(picker()) }
    return buttons
  }

  func trailingButtons() -> [Widget] {
    guard setting.canBeSet else { return [] }
    guard setting.hasPosition else { return [menuButton()] }
    let title = setting.title
    let buttons = [
      tool("go-up-symbolic", Words.moveUp(title), .move(by: -1), if: .moveUp),
      tool("go-down-symbolic", Words.moveDown(title), .move(by: 1), if: .moveDown),
      tool("user-trash-symbolic", Words.remove(title), .reset, if: .reset),
      menuButton(),
    ]
    return [Box(row: buttons, spacing: 0)]
  }

  private func tool(_ icon: String, _ name: String, _ action: SettingAction, if offer: SettingOffer) -> Button {
    let button = Button(icon: icon, name: name) { [self] in perform(action) }
    let isOffered = environment.following { [setting] in setting.offers.contains(offer) }
    isOffered.bind(to: button, \.isSensitive)
    return button.styled("flat", "knobs-tool")
  }

  private func quickButton() -> Button {
    let button = Button(icon: "edit-clear-symbolic", name: "") { [self] in
      perform(QuickAction(for: setting) == .turnOn ? .setDefault : .reset)
    }
    let action = environment.following { [setting] in QuickAction(for: setting) }
    action.observe(on: button) { [setting] button, action in
      (action ?? .reset).dress(button, of: setting)
    }
    // With its room kept, the text beside it does not wrap anew at the first keystroke.
    button.keepRoom(shownWhile: action.map { $0 != nil })
    return button.leavingFocus().styled("flat", "knobs-tool")
  }

}

/// What the button before a control does just now.
@MainActor
private enum QuickAction {
  case reset, turnOn

  init?(for setting: any Setting) {
    let offers = setting.offers
    if offers.contains(.reset) {
      self = .reset
    } else if offers.contains(.setDefault), setting.origin == .commentedOut {
      self = .turnOn
    } else {
      return nil
    }
  }

  func dress(_ button: Button, of setting: any Setting) {
    switch self {
    case .turnOn:
      button.setIcon("list-add-symbolic", name: Words.turnOn(setting.title))
      button.tooltip = Words.turnOn
    case .reset where setting.isRemovedByReset:
      button.setIcon("edit-clear-symbolic", name: Words.remove(setting.title))
      button.tooltip = Words.remove
    case .reset:
      button.setIcon("edit-clear-symbolic", name: Words.reset(setting.title))
      let label = setting.defaultLabel.map(setting.worded)
      button.tooltip = label.map(Words.reset(to:)) ?? Words.reset
    }
  }
}
