/// The last row of a list or a table, which adds an item, a key or a section to it.
final class AddMemberRow: Box {
  private let owner: any Setting
  private let environment: RowEnvironment
  private let problem: Observable<String?> = Observable(nil)
  private let doubted: Observable<DoubtedAction?> = Observable(nil)

  /// What was last asked for, which Add Anyway does again.
  private var addsSection: Bool = false

  /// Nil for a list, whose items have no names.
  private let entry: BoundEntry?

  init(of owner: any Setting, in environment: RowEnvironment) {
    self.owner = owner
    self.environment = environment
    let isKeyed = owner.availableActions.contains(.addKey)
    let wording = Self.wording(for: owner)
    entry = isKeyed ? BoundEntry(placeholder: owner.style.placeholder ?? wording.placeholder) : nil
    super.init(column: [], spacing: 4)
    setStyleClass("knobs-row")
    owner.isEnabled?.bind(to: self, \.isSensitive)

    let button = Button(owner.style.addTitle ?? wording.button) { [weak self] in self?.add() }.withIcon(
      "list-add-symbolic")
    button.accessibleName = owner.style.addTitle ?? WindowStrings.add(to: owner.title)
    let buttons = Box(row: [], spacing: 0).aligned(x: isKeyed ? .end : .fill, y: .center)
    buttons.append(button.styled("flat"), expands: !isKeyed)
    let line = Box(row: [])
    if owner.takesSections {
      let section = Button(WindowStrings.addSection) { [weak self] in self?.add(asSection: true) }
      section.accessibleName = WindowStrings.addSection(to: owner.title)
      buttons.append(section.withIcon("list-add-symbolic").styled("flat"))
      line.stacks(while: environment.isNarrow)
    }
    if let entry {
      entry.accessibleName = WindowStrings.newKey(in: owner.title)
      entry.onEnter { [weak self] in self?.add() }
      entry.complete(from: { owner.completions }, onPick: { [weak self] in self?.add() })
      entry.onChange { [problem, doubted] in
        problem <~ nil
        doubted <~ nil
      }
      entry.sized(characters: 12).styled("knobs-quiet").aligned(y: .center)
      line.append(entry, expands: true)
    }
    line.append(buttons, expands: !isKeyed)
    append(line, expands: true)
    RowNote.show(problem, in: self, as: .problem)
    DoubtButtons.show(for: doubted, in: self, chooseFormat: environment.chooseFormat) { [weak self] _ in
      self?.add(overruling: true)
    }
    if isKeyed, owner.availableActions.contains(.overrule) { offerToOverrule() }
  }

  private static func wording(for owner: any Setting) -> (button: String, placeholder: String) {
    let availableActions = owner.availableActions
    if availableActions.contains(.addBlock) { return (WindowStrings.add(owner.title), WindowStrings.name) }
    if availableActions.contains(.addOnlySections) { return (WindowStrings.addSection, WindowStrings.nameOfNewSection) }
    return (
      availableActions.contains(.addKey) ? WindowStrings.addKey : WindowStrings.addItem, WindowStrings.nameOfNewKey
    )
  }

  private func offerToOverrule() {
    var button: Button?
    problem.subscribe(self) { row, problem, _ in
      if button == nil, problem != nil {
        button = Button(WindowStrings.addAnyway) { [weak row] in row?.add(overruling: true) }
        button.map { row.appendLast($0.aligned(x: .end)) }
      }
      button?.isVisible = problem != nil && row.entry?.boundValue != "" && row.doubted.value == nil
    }
  }

  private func add(asSection: Bool = false, overruling: Bool = false) {
    if !overruling { addsSection = asSection }
    var action = SettingAction.addItem
    if let name = entry?.boundValue { action = addsSection ? .addSection(name) : .addKey(name) }
    problem <~ environment.attempt(overruling ? .overruling(action) : action, on: owner, noting: doubted)
    if problem.value == nil { entry?.boundValue = "" } else { entry?.focus() }
  }
}
