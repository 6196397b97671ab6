/// The title of a group. That of a table or a list also has its description, its menu and its problem.
final class Heading: Box {
  init(_ title: String, owner: FileSetting?, in environment: RowEnvironment) {
    super.init(column: [], spacing: 2)
    guard !title.isEmpty else { return }
    setStyleClass("knobs-group")
    let line = Box(row: [])
    line.append(BoundLabel(String(title.prefix(200))).wrapping().styled("knobs-heading"), expands: true)
    append(line)
    guard let owner else { return }
    let actions = RowActions(for: owner, in: environment)
    if !owner.path.isRoot { line.append(actions.menuButton()) }
    if let description = owner.description { append(Note.folding(description)) }
    let fileProblem = environment.store.state.map { $0.problems.first { $0.path == owner.path }?.advice }
    Note.show(combine(actions.problem, fileProblem).map { $0.first ?? $0.second }, in: self, style: "knobs-problem")
  }
}
