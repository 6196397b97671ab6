import KnobsDescription
import KnobsDocument

/// Turns what a setting offers into buttons and a menu, for its row or for the heading of its group.
@MainActor
final class RowActions {
  /// Why the last action was refused. It goes with the next change.
  let problem: Observable<String?> = Observable(nil)
  let doubted: Observable<DoubtedAction?> = Observable(nil)

  /// Lets the row put its control in order before the value is taken away.
  var willReset: Action = {}

  var moveButtons: [MoveButton] = []
  weak var shownQuickButton: Button?
  private weak var shownMenuButton: Button?

  let setting: any Setting
  let state: Derived<RowState>
  let environment: RowEnvironment

  init(for setting: any Setting, in environment: RowEnvironment) {
    self.setting = setting
    self.environment = environment
    state = environment.store.state(of: setting)
    environment.store.state.values.subscribe(self) { actions, _, _ in
      actions.problem <~ nil
      actions.doubted <~ nil
    }
  }

  /// Kinds that a description allows are a real choice. Those of a guess wait in the menu, but for a new setting.
  var showsPicker: Bool {
    guard !setting.alternatives.isEmpty else { return false }
    return setting.description.isEnforced || setting.origin == .pending
  }

  func perform(_ action: SettingAction) {
    if case .reset = action { willReset() }
    problem <~ environment.attempt(action, on: setting, noting: doubted)
  }

  func menuButton() -> Button {
    let button = Button(icon: "view-more-symbolic", name: WindowStrings.more)
    name(button, hasTooltip: false, as: WindowStrings.more(for:))
    button.onClick { [self, weak button] in
      guard let button else { return }
      Menu.present([offeredItems(at: button), changeItems], at: button)
    }
    shownMenuButton = button
    return button.styled("flat", "knobs-tool")
  }

  /// Takes the keyboard from the button that changes the setting at one stroke to the one that only opens a menu.
  func disarm() {
    if shownQuickButton?.containsFocus == true { shownMenuButton?.focus() }
  }

  /// A button that names the kind of the value, and offers the others.
  func picker() -> Button {
    let button = Button(setting.variant?.title ?? "") {}
    button.accessibleName = WindowStrings.kind(of: setting.title)
    button.tooltip = WindowStrings.kindOfValue
    button.onClick { [self, weak button] in
      if let button { Menu.present([pickerItems], at: button) }
    }
    button.styled("flat", "knobs-picker")
    return button.withIcon("pan-down-symbolic", isTrailing: true)
  }

  private func item(_ title: String, _ action: SettingAction) -> Menu.Item {
    Menu.Item(title) { [self] in perform(action) }
  }

  private func offeredItems(at button: Widget) -> [Menu.Item] {
    let availableActions = setting.availableActions
    let keys = setting.keys.map(\.description).joined(separator: "\n")
    var items: [Menu.Item] = []
    if !keys.isEmpty, environment.showsFile {
      items.append(Menu.Item(WindowStrings.copyKey) { DesktopIntegration.copyToClipboard(keys) })
    }
    if !hasMoveButtons, availableActions.contains(.moveUp) { items.append(item(ControlStrings.moveUp, .move(by: -1))) }
    if !hasMoveButtons, availableActions.contains(.moveDown) {
      items.append(item(ControlStrings.moveDown, .move(by: 1)))
    }
    if availableActions.contains(.rename) {
      items.append(Menu.Item(WindowStrings.askToRename) { [self] in askForName(at: button) })
    }
    if availableActions.contains(.duplicate) {
      items.append(item(WindowStrings.duplicate, .duplicate))
    }
    if availableActions.contains(.setDefault) {
      let title = setting.origin == .commentedOut ? WindowStrings.turnOn : WindowStrings.setDefault
      items.append(item(title, .setDefault))
    }
    if availableActions.contains(.overrule), case .choice = setting.control {
      items.append(Menu.Item(WindowStrings.askForOtherValue) { [self] in askForOtherValue(at: button) })
    }
    if let value = setting.currentValue {
      if availableActions.contains(.expand) { items.append(item(WindowStrings.expand, .write(value, .expanded))) }
      if availableActions.contains(.keepLiteral) {
        items.append(item(WindowStrings.keepLiteral, .write(value, .literal)))
      }
    }
    if availableActions.contains(.setNull) { items.append(item(WindowStrings.setNull, .set(.null))) }
    if availableActions.contains(.reset), hasMoveButtons || !setting.hasPosition {
      items.append(item(setting.isRemovedByReset ? WindowStrings.remove : WindowStrings.reset, .reset))
    }
    return items
  }

  private var changeItems: [Menu.Item] {
    guard !setting.description.isEnforced else { return [] }
    let others = setting.alternatives.filter { $0.title != setting.variant?.title }
    return others.map { item(WindowStrings.change(to: $0.title), .pick($0)) }
  }

  /// Kinds of the same title are told apart by a number.
  private var pickerItems: [Menu.Item] {
    var counts: [String: Int] = [:]
    return setting.alternatives.map { variant in
      let count = counts[variant.title, default: 0] + 1
      counts[variant.title] = count
      return item(count > 1 ? "\(variant.title) \(count)" : variant.title, .pick(variant))
    }
  }

  private func askForOtherValue(at button: Widget) {
    NamePrompt.present(name: "", field: WindowStrings.otherValue, button: WindowStrings.saveAnyway, at: button) {
      [self] text in
      environment.overrule(with: text, on: setting)
    }
  }

  private func askForName(at button: Widget) {
    let name = setting.key?.steps.last?.key ?? ""
    NamePrompt.present(name: name, at: button) { [self] name in
      let reason = environment.attempt(.rename(to: name), on: setting, noting: doubted)
      // The ways on from a doubt stand at the row.
      if doubted.value != nil { problem <~ reason }
      return doubted.value == nil ? reason : nil
    }
  }
}

extension Setting {
  /// The label of a value, which for a shortcut only GTK can word.
  func worded(_ label: String) -> String {
    if case .shortcut = control { BoundShortcut.label(for: label) } else { label }
  }

  func text(of fact: SettingFact) -> String {
    guard case .hasDefault(let label) = fact else { return fact.text }
    return SettingFact.hasDefault(worded(label)).text
  }

  /// Whether resetting takes the setting away, because it has no default to go back to.
  var isRemovedByReset: Bool {
    let isDeclaredTable = provenance == .declared && variant?.kind == .table
    return defaultValue == nil && !isDeclaredTable
  }
}
