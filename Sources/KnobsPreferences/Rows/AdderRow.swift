/// The last row of a list or a table, which adds an item or a key to it.
final class AdderRow: Box {
  private let owner: any Setting
  private let environment: RowEnvironment
  private let problem: Observable<String?> = Observable(nil)

  /// Nil for a list, whose items have no names.
  private let entry: BoundEntry?

  init(of owner: any Setting, in environment: RowEnvironment) {
    self.owner = owner
    self.environment = environment
    let isKeyed = owner.offers.contains(.addKey)
    let addsBlock = owner.offers.contains(.addBlock)
    entry = isKeyed ? BoundEntry(placeholder: addsBlock ? Words.name : Words.nameOfNewKey) : nil
    super.init(column: [], spacing: 4)
    setStyleClass("knobs-row")
    owner.isEnabled?.bind(to: self, \.isSensitive)

    let title = addsBlock ? Words.add(owner.title) : isKeyed ? Words.addKey : Words.addItem
    let button = Button(title) { [weak self] in self?.add() }.withIcon("list-add-symbolic")
    button.styled("flat").aligned(y: .center)
    button.accessibleName = Words.add(to: owner.title)
    let line = Box(row: [])
    if let entry {
      entry.accessibleName = Words.newKey(in: owner.title)
      entry.onEnter { [weak self] in self?.add() }
      entry.complete(from: { owner.completions }, onPick: { [weak self] in self?.add() })
      entry.onChange { [problem] in problem <~ nil }
      entry.sized(characters: 12).styled("knobs-quiet").aligned(y: .center)
      line.append(entry, expands: true)
    }
    line.append(button, expands: !isKeyed)
    append(line, expands: true)
    Note.show(problem, in: self, as: .problem)
    if isKeyed, owner.offers.contains(.overrule) { offerToOverrule() }
  }

  private func offerToOverrule() {
    var button: Button?
    problem.subscribe(self) { row, problem, _ in
      if button == nil, problem != nil {
        button = Button(Words.addAnyway) { [weak row] in row?.add(overruling: true) }
        button.map { row.appendLast($0.aligned(x: .end)) }
      }
      button?.isVisible = problem != nil && row.entry?.boundValue != ""
    }
  }

  private func add(overruling: Bool = false) {
    let action = entry.map { SettingAction.addKey($0.boundValue) } ?? .addItem
    problem <~ environment.attempt(overruling ? .overruling(action) : action, on: owner)
    if problem.value == nil { entry?.boundValue = "" }
  }
}
