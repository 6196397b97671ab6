import KnobsDocument

/// Finds the lines that may hold for a key, without going through those of all other hosts or branches.
struct AssignmentIndex {
  private enum Reach: Hashable {
    /// The lines of one table, by its folded path.
    case table(String)
    /// Those that also hold in other tables whose name starts with this word.
    case name(String)
    case anyTable
  }

  private struct Heading: Hashable {
    /// Its folded name.
    let key: String
    let reach: Reach
  }

  /// In the order that they are read.
  let all: [KeyAssignment]
  let format: ConfigFormat
  let top: ConfigPath?
  private var positions: [Heading: [Int]] = [:]
  private var ownPlaces: [ConfigPath: ConfigPath] = [:]

  /// `top` is the section that is the same as the top of the file.
  init(_ assignments: [KeyAssignment], format: ConfigFormat, top: ConfigPath?) {
    (all, self.format, self.top) = (assignments, format, top)
    for (position, line) in assignments.enumerated() {
      let wider = format.names(coveredBy: line.placed.parent.keys)?.map(Reach.name) ?? [.anyTable]
      for heading in headings(of: line.placed, wider: wider) { positions[heading, default: []].append(position) }
      if line.isOwn, ownPlaces[line.key] == nil { ownPlaces[line.key] = line.placed }
    }
  }

  /// Where a key of the edited file stands, in the block that includes that file.
  func placeOfOwn(_ key: ConfigPath) -> ConfigPath? { ownPlaces[key] }

  /// The lines of its table and of those that may cover that, in the order that they are read.
  func candidates(for placed: ConfigPath) -> [KeyAssignment] {
    let name = String(placed.parent.keys.last?.prefix { !$0.isWhitespace } ?? "")
    let found = headings(of: placed, wider: [.name(name), .anyTable]).flatMap { positions[$0] ?? [] }
    return Set(found).sorted().map { all[$0] }
  }

  private func headings(of placed: ConfigPath, wider: [Reach]) -> [Heading] {
    let table = placed.parent == top ? .root : placed.parent
    let key = format.folded(placed.keys.last ?? "")
    return ([.table(format.folded(table.description))] + wider).map { Heading(key: key, reach: $0) }
  }
}
