/// A table of tbl whose cells stand between `T{` and `T}`, as scdoc writes them.
struct RoffTable {
  private static let headings: [String] = ["option", "typeof", "default", "description"]

  /// The lines of each cell, by row.
  private var rows: [[[String]]] = []

  init(_ lines: ArraySlice<String>) {
    var isInCell = false
    for line in lines {
      if line == "T{" { rows.append([]) }
      if line.hasPrefix("T}") || line == "T{" {
        isInCell = line.hasSuffix("T{") && !rows.isEmpty
        if isInCell { rows[rows.count - 1].append([]) }
      } else if isInCell {
        rows[rows.count - 1][rows[rows.count - 1].count - 1].append(line)
      }
    }
  }

  /// The lines of roff that give a table of options as a list of definitions. Any other table has none.
  func definitions(plain: (String) -> String) -> [String] {
    guard rows.first?.map({ plain($0.joined()).lowercased() }) == Self.headings else { return [] }
    return rows.dropFirst().filter { $0.count == Self.headings.count }.flatMap { cells in
      let fields = [("typeof", cells[1]), ("default", cells[2])].map { ($0, plain($1.joined(separator: " "))) }
      return [".TP", cells[0].joined()] + fields.filter { !$1.isEmpty }.flatMap { ["\($0): \($1)", ".sp"] } + cells[3]
    } + [".PP"]
  }
}
