/// The title of a group. That of a table or a list also has its help, its menu and its problem.
final class GroupHeading: Box {
  init(of group: Form.Group, in environment: RowEnvironment) {
    super.init(column: [], spacing: 2)
    setStyleClass("knobs-group")
    let label = BoundLabel(String(group.title.prefix(200))).wrapping()
    let line = Box(row: [])
    line.append(label.styled("knobs-heading"), expands: true)
    append(line)
    line.isVisible = !group.title.isEmpty
    if let help = group.help { append(RowNote.label(help)) }
    guard let owner = group.owner else { return }

    let actions = RowActions(for: owner, in: environment)
    if owner.key?.isRoot == false {
      let menu = actions.menuButton()
      // In an app's window it is only there to reset what cannot be read.
      if !environment.showsFile {
        actions.state.bind(to: menu, \.isVisible) { $0.keys == [$0.problem?.cause.path] }
      }
      line.append(menu)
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
