import KnobsDocument
import KnobsStore

/// One line that gives a key a value.
package struct KeyAssignment: Equatable, Sendable {
  package let file: String
  package let line: Int
  /// The key in its own file, and in the block that includes that file.
  let key: ConfigPath
  let placed: ConfigPath
  package let value: ConfigValue
  /// Whether it is in the file that is being edited.
  package let isOwn: Bool
}

/// Which line a program obeys for each key, among a file and all that is read with it.
package struct LinePrecedence: Sendable {
  /// Why there may be lines that are not known.
  package let warnings: [IncludeWarning]
  private let rules: IncludeRules
  private let index: AssignmentIndex

  /// The `assignments` are in the order that they are read.
  init(
    of assignments: [KeyAssignment], rules: IncludeRules, format: ConfigFormat, top: ConfigPath? = nil,
    warnings: [IncludeWarning] = []
  ) {
    self.rules = rules
    self.warnings = warnings
    index = AssignmentIndex(assignments, format: format, top: top)
  }

  /// Each line that holds for a key, in the order that they are read.
  package func lines(for key: ConfigPath) -> [KeyAssignment] {
    let placed = index.placeOfOwn(key) ?? key
    let table = placed.parent
    return index.candidates(for: placed).filter { line in
      let other = line.placed.parent
      return isSame(other, table) || index.format.table(other.keys, covers: table.keys)
    }
  }

  /// Those of the lines that count: one, or all since the last empty one where they add up.
  package func winners(for key: ConfigPath) -> [KeyAssignment] {
    let lines = lines(for: key)
    if rules.winner == .first { return collects(key) ? lines : Array(lines.prefix(1)) }
    guard collects(key) else { return lines.suffix(1) }
    let reset = lines.lastIndex { $0.value == .string("") }
    return Array(lines[(reset ?? 0)...])
  }

  package func value(of key: ConfigPath) -> ConfigValue? {
    let values = winners(for: key).map(\.value)
    let counting = values.count > 1 ? values.filter { $0 != .string("") } : values
    return counting.count > 1 ? .list(counting) : counting.first
  }

  /// The line of another file that counts, where none of this file's does.
  package func overridingLine(of key: ConfigPath) -> OverridingLine? {
    guard key.lastIndex == nil else { return nil }
    let winners = winners(for: key)
    guard let winner = winners.first else { return nil }
    guard !winners.contains(where: \.isOwn) else { return nil }
    let isSet = lines(for: key).contains { $0.isOwn && $0.key == key }
    return OverridingLine(file: winner.file, line: winner.line, key: winner.key, overrides: isSet)
  }

  private func collects(_ key: ConfigPath) -> Bool {
    if index.format.collects(key.keys.last ?? "") { return true }
    return key.keys.joined(separator: ".").matches(anyOf: rules.collecting)
  }

  /// Only the first name of a table ignores case, where any does.
  private func isSame(_ table: ConfigPath, _ other: ConfigPath) -> Bool {
    if [table, other].allSatisfy({ $0.isRoot || $0 == index.top }) { return true }
    return table.keys.first.map(index.format.folded) == other.keys.first.map(index.format.folded)
      && table.steps.dropFirst() == other.steps.dropFirst()
  }
}

extension LinePrecedence: Equatable {
  package static func == (left: LinePrecedence, right: LinePrecedence) -> Bool {
    left.index.all == right.index.all && left.warnings == right.warnings
  }
}
