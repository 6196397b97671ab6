import KnobsDocument

/// The buttons and the menu beside a control, or beside the heading of a table.
@MainActor
final class RowActions {
  weak var row: RowView?

  /// Why the last action was refused. It goes with the next change.
  let problem: Observable<String?> = Observable(nil)

  private let setting: Setting
  private let environment: RowEnvironment

  init(for setting: Setting, in environment: RowEnvironment) {
    self.setting = setting
    self.environment = environment
    environment.store.state.values.subscribe(self) { actions, _, _ in actions.problem <~ nil }
  }

  private var file: FileSetting? { setting as? FileSetting }

  /// An item or a named entry is taken out of the file, and has no default to go back to.
  private var isRemoved: Bool {
    setting.defaultValue == nil && (file?.role != .declared || file?.variant.kind != .table)
  }

  func leadingButtons(canReset: Derived<Bool>) -> [Widget] {
    guard !setting.keys.isEmpty else { return [] }
    guard let file else { return [resetButton(isShown: canReset)] }
    var buttons = file.role == .item || file.path.isRoot ? [] : [resetButton(isShown: canReset)]
    if file.isTyped || file.isPending, !file.alternatives.isEmpty { buttons.append(picker(for: file)) }
    return buttons
  }

  func trailingButtons() -> [Widget] {
    guard !setting.keys.isEmpty else { return [] }
    guard let file, file.role == .item else { return [menuButton()] }
    let steps = [(-1, "Up"), (1, "Down")].map { distance, word in
      let button = Button(icon: "go-\(word.lowercased())-symbolic", name: "Move \(file.title) \(word)") { [self] in
        attempt { () throws(InvalidValue) in try file.move(by: distance) }
      }
      environment.store.state.bind(to: button, \.isSensitive) { _ in
        let index = file.path.steps.last?.index ?? 0
        return index + distance >= 0 && max(index, index + distance) < file.siblingCount
      }
      return button
    }
    let remove = Button(icon: "user-trash-symbolic", name: "Remove \(file.title)") { [self] in reset() }
    return [Box(row: (steps + [remove]).map { $0.styled("flat", "knobs-tool") } + [menuButton()], spacing: 0)]
  }

  func menuButton() -> Widget {
    let button = Button(icon: "view-more-symbolic", name: "More for \(setting.title)")
    button.tooltip = "More"
    button.on("clicked") { [self, weak button] in
      if let button { Menu(menuItems(at: button), at: button).present() }
    }
    return button.styled("flat", "knobs-tool")
  }

  private func menuItems(at button: Widget) -> [[Menu.Item]] {
    let keys = setting.keys.map(\.description).joined(separator: "\n")
    var items: [Menu.Item] = [("Copy Key", { Toolkit.copyToClipboard(keys) })]
    guard let file else { return [items] }
    if file.isRenamable {
      items.append(("Rename…", { [self] in rename(file, at: button) }))
    }
    if !file.isSet, let fallback = file.defaultValue, fallback.table == nil {
      items.append((file.isCommentedOut ? "Turn On" : "Set to the Default", { [self] in set(fallback) }))
    }
    if file.takesNull, !file.isNull { items.append(("Set to Null", { [self] in set(.null) })) }
    if file.isSet || file.isPending, !file.path.isRoot {
      items.append((isRemoved ? "Remove" : "Reset", { [self] in reset() }))
    }
    // A table's keys would be lost with its type, so that takes removing it first.
    let others =
      file.isTyped || (file.variant.kind == .table && file.isSet)
      ? [] : file.alternatives.filter { $0 !== file.variant }
    return [
      items,
      others.map { variant -> Menu.Item in ("Change to \(variant.title)", { @MainActor [self] in pick(variant) }) },
    ]
  }

  private func picker(for file: FileSetting) -> Widget {
    let button = Button(file.variant.title) {}
    gtk_button_set_image(button.cast(), gtk_image_new_from_icon_name("pan-down-symbolic", GTK_ICON_SIZE_BUTTON))
    gtk_button_set_image_position(button.cast(), GTK_POS_RIGHT)
    gtk_button_set_always_show_image(button.cast(), 1)
    button.accessibleName = "Kind of \(file.title)"
    button.tooltip = "Kind of value"
    button.on("clicked") { [self, weak button] in
      var counts: [String: Int] = [:]
      let items = file.alternatives.map { variant -> Menu.Item in
        counts[variant.title, default: 0] += 1
        let count = counts[variant.title] ?? 1
        return (variant.title + (count > 1 ? " \(count)" : ""), { @MainActor [self] in pick(variant) })
      }
      if let button { Menu([items], at: button).present() }
    }
    return button.styled("flat", "knobs-picker")
  }

  private func resetButton(isShown: Derived<Bool>) -> Widget {
    let button = Button(icon: "edit-clear-symbolic", name: "") { [self] in
      if let file, file.isCommentedOut, !isShown.value, let fallback = file.defaultValue {
        set(fallback)
      } else {
        reset()
      }
    }
    gtk_widget_set_focus_on_click(button.pointer, 0)
    let verb = isRemoved ? "Remove" : "Reset"
    let canTurnOn = file?.isCommentedOut == true && setting.defaultValue != nil
    let isUseful = isShown.map { [file] in $0 || canTurnOn || file?.isPending == true }
    isShown.observe(on: button) { [setting] button, isShown in
      guard !button.isDestroyed else { return }
      let turnsOn = !isShown && canTurnOn
      gtk_image_set_from_icon_name(
        gtk_button_get_image(button.cast())?.cast(), turnsOn ? "list-add-symbolic" : "edit-clear-symbolic",
        GTK_ICON_SIZE_BUTTON)
      button.accessibleName = "\(turnsOn ? "Turn On" : verb) \(setting.title)"
      button.tooltip = turnsOn ? "Turn on" : setting.defaultLabel.map { "Reset to \($0)" } ?? verb
    }
    // It keeps its room while it is hidden, so that the text beside it does not wrap anew at the first keystroke.
    isUseful.observe(on: button) { button, isUseful in
      if !button.isDestroyed { gtk_widget_set_child_visible(button.pointer, isUseful.gboolean) }
      button.isSensitive = isUseful
    }
    button.on("parent-set") { [weak button] in
      if let button, !button.isDestroyed { gtk_widget_set_child_visible(button.pointer, isUseful.value.gboolean) }
    }
    return button.styled("flat", "knobs-tool")
  }

  private func reset() {
    // The button is about to hide, and the keyboard must not be left on it.
    if row?.containsFocus == true { row?.focus() }
    row?.discardRefusedContent()
    guard let file else { return environment.store.reset(setting.keys) }
    attempt { () throws(InvalidValue) in
      try file.remove()
      return nil
    }
  }

  private func set(_ value: ConfigValue) {
    attempt { [file] () throws(InvalidValue) in
      try file?.set(value)
      return nil
    }
  }

  private func pick(_ variant: Variant) {
    environment.store.endGestures()
    file?.pick(variant)
  }

  private func rename(_ file: FileSetting, at button: Widget) {
    NamePrompt(name: file.path.steps.last?.key ?? "", at: button) { [environment] (name) throws(InvalidValue) in
      environment.store.endGestures()
      environment.reveal(try file.rename(to: name))
    }.present()
  }

  /// Runs an action, and shows the key that it returns or the reason why it was refused.
  private func attempt(_ action: () throws(InvalidValue) -> ConfigPath?) {
    environment.store.endGestures()
    do {
      if let key = try action() { environment.reveal(key) }
    } catch {
      problem <~ error.description
    }
  }
}
