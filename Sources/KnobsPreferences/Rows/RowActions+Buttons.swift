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

  /// An app's window leaves moving to the handle and the menu.
  var hasMoveButtons: Bool { environment.showsFile }

  func trailingButtons() -> [Widget] {
    guard setting.canBeSet else { return [] }
    let offersMenu =
      environment.showsFile || !setting.availableActions.isDisjoint(with: [.rename, .duplicate])
    guard setting.hasPosition else { return offersMenu ? [menuButton()] : [] }
    let remove = Button(icon: "user-trash-symbolic", name: "") { [self] in perform(.reset) }
    state.availableActions.bind(to: remove, \.isSensitive) { $0.contains(.reset) }
    name(remove, as: WindowStrings.remove(_:))
    let buttons =
      (hasMoveButtons ? [moveButton(isUp: true), moveButton(isUp: false)] : []) + [remove.styled("flat", "knobs-tool")]
    return [Box(row: buttons + (offersMenu ? [menuButton()] : []), spacing: 0)]
  }

  /// Calls a button after its setting, whose title may change with its content.
  func name(_ button: Button, hasTooltip: Bool = true, as wording: @escaping (String) -> String) {
    state.title.map { wording($0) }.observe(on: button) { button, name in
      button.accessibleName = name
      if hasTooltip { button.tooltip = name }
    }
  }

  private func moveButton(isUp: Bool) -> Button {
    let isOffered = state.availableActions.map { $0.contains(isUp ? .moveUp : .moveDown) }
    let button = Button(icon: isUp ? "go-up-symbolic" : "go-down-symbolic", name: "") { [self] in
      if isOffered.value { perform(.move(by: isUp ? -1 : 1)) }
    }
    name(button) { isUp ? WindowStrings.moveUp($0) : WindowStrings.moveDown($0) }
    moveButtons.append(MoveButton(button, isUp: isUp, isOffered: isOffered))
    return button.styled("flat", "knobs-tool")
  }

  private func quickButton() -> Button {
    let button = Button(icon: RowQuickAction.revertIcon, name: "") { [self] in
      perform(RowQuickAction(for: state.value) == .turnOn ? .setDefault : .reset)
    }
    let action = combine(state, setting.value).map { [setting, showsFile = environment.showsFile] both in
      // That a file spells out a default is nothing to an app's user.
      let isIdle =
        !showsFile && both.first.problem == nil && both.second == setting.defaultValue
        && setting.provenance == .declared
      return isIdle ? nil : RowQuickAction(for: both.first)
    }
    action.observe(on: button) { [setting] button, action in
      (action ?? .reset).dress(button, of: setting)
    }
    // With its room kept, the text beside it does not wrap anew at the first keystroke.
    button.keepRoom(shownWhile: action.map { $0 != nil })
    shownQuickButton = button
    return button.leavingFocus().styled("flat", "knobs-tool")
  }
}

/// What the button before a control does just now.
@MainActor
private enum RowQuickAction {
  case reset, turnOn

  static let revertIcon: String = "document-revert-symbolic"

  init?(for state: RowState) {
    let availableActions = state.availableActions
    if availableActions.contains(.reset) {
      self = .reset
    } else if availableActions.contains(.setDefault), state.origin == .commentedOut {
      self = .turnOn
    } else {
      return nil
    }
  }

  func dress(_ button: Button, of setting: any Setting) {
    switch self {
    case .turnOn:
      button.setIcon("list-add-symbolic", name: WindowStrings.turnOn(setting.title))
      button.tooltip = WindowStrings.turnOn
    case .reset where setting.isRemovedByReset:
      // Without its key, a setting goes back to whatever its program does. An entry that the user has named is gone.
      let icon = setting.provenance == .entry ? "user-trash-symbolic" : Self.revertIcon
      button.setIcon(icon, name: WindowStrings.remove(setting.title))
      button.tooltip = WindowStrings.remove
    case .reset:
      button.setIcon(Self.revertIcon, name: WindowStrings.reset(setting.title))
      let label = setting.defaultLabel.map(setting.worded)
      button.tooltip = label.map(WindowStrings.reset(to:)) ?? WindowStrings.reset
    }
  }
}
