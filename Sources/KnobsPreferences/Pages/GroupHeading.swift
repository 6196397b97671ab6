/// The title of a group. That of a table or a list also has its help, its menu and its problem.
final class GroupHeading: Box {
  init(_ title: String, owner: (any Setting)?, in environment: RowEnvironment) {
    super.init(column: [], spacing: 2)
    setStyleClass("knobs-group")
    let label = BoundLabel(String(title.prefix(200))).wrapping()
    let line = Box(row: [])
    line.append(label.styled("knobs-heading"), expands: true)
    append(line)
    guard let owner else { return }

    let actions = RowActions(for: owner, in: environment)
    if owner.key?.isRoot == false {
      line.append(actions.menuButton())
    } else if actions.showsPicker {
      // Any other table has a row of its own, where its kind is picked.
      line.append(actions.picker())
    }
    RowNote.showHelp(actions.state.help, in: self)
    // A problem further inside shows in its own row.
    let inFile = actions.state.map { state in
      state.problem.flatMap { state.keys == [$0.cause.path] ? $0.cause.message.text : nil }
    }
    RowNote.show(either(actions.problem, inFile), in: self, as: .problem)
    DoubtButtons.show(for: actions.doubted, in: self, chooseFormat: environment.chooseFormat) { [weak actions] in
      actions?.perform($0)
    }
  }
}
