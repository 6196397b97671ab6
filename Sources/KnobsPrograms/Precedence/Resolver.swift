import KnobsDocument

/// Answers which line gives a setting its value: across repeated lines, other spellings, blocks that cover one another,
/// includes, drop-ins and the system's files.
package struct Resolver {
  /// Lines are filed by these, so that a host's are found without going through those of all others.
  private struct Heading: Hashable {
    let slot: String
    /// Nil for the lines that may hold in any table.
    let table: String?
  }

  let reading: Reading
  let rules: PrecedenceRules
  /// That of the file that is being edited, whose keys are the ones that are asked about.
  let own: FileReading
  private var positions: [Heading: [Int]] = [:]
  /// Only where some may be displaced.
  private var ownLines: [ConfigPath: FileLine] = [:]

  init(_ reading: Reading, rules: PrecedenceRules, own: FileReading) {
    (self.reading, self.rules) = (reading, rules)
    self.own = reading.files.first { $0.realPath == own.realPath } ?? own
    for (position, line) in reading.assignments.enumerated() {
      if !reading.openEnds.isEmpty, line.file.realPath == own.realPath { ownLines[line.key] = line.place }
      let names = line.tables.last.flatMap(rules.tables.names)?.map(Optional.some) ?? [nil]
      for name in names {
        positions[Heading(slot: rules.slot(of: line.name), table: name), default: []].append(position)
      }
    }
  }

  /// Why there may be lines that are not known.
  package var warnings: [IncludeWarning] {
    reading.warnings + [reading.replacement.map(IncludeWarning.neverRead)].compactMap { $0 }
  }
  /// The patterns of all paths at which a file would change an answer.
  package var patterns: [String] { reading.patterns + reading.files.map(\.realPath) }

  /// The lines of the edited file that name other files.
  package var includeLines: [IncludeLine] { reading.includeLines.filter { $0.place.realPath == own.realPath } }

  /// The keys that a program's other files set, unless the edited file is only a part of one of those.
  package var keysOfOtherFiles: [ConfigPath] {
    guard rules.entry?.isProgram == true else { return [] }
    let lines = reading.assignments.filter { line in
      let isPart = own.includers.isEmpty || line.file.includers.contains { $0.realPath == own.realPath }
      guard line.file.realPath != own.realPath, isPart, isRead(line.file), line.isValue, !line.key.isInItem else {
        return false
      }
      return line.file.scope == own.scope && line.tables.last == line.key.parent.keys
        || (line.tables.isEmpty && rules.entry?.top == nil && line.key.parent.isRoot)
    }
    return lines.map(\.key)
  }

  /// Whether anything but their own lines may bear on some keys.
  package func hasOtherLines(for keys: [ConfigPath]) -> Bool {
    !warnings.isEmpty
      || keys.map(resolve).contains {
        !$0.conditional.isEmpty || $0.displacedLine != nil || $0.lines.contains { !$0.isOwn || !$0.assignment.isValue }
      }
  }

  package func hasSameLines(as other: Resolver?) -> Bool { reading == other?.reading }

  package func resolve(_ key: ConfigPath) -> Resolution {
    var resolution = resolve(key, in: rules.tables(of: key.parent, in: own))
    if !reading.openEnds.isEmpty, !resolution.lines.contains(where: \.isOwn) {
      resolution.displacedLine = ownLines[key]
    }
    return resolution
  }

  func resolve(_ key: ConfigPath, in tables: [[String]]) -> Resolution {
    let (lines, conditional) = lines(for: key, in: tables)
    return Resolution(of: key, lines: lines, conditional: conditional, rules: rules)
  }

  /// The lines for this setting in the tables that are exceptions from its own.
  func narrowerLines(than key: ConfigPath) -> [Assignment] {
    let (name, tables) = (rules.name(of: key.lastKey ?? ""), rules.tables(of: key.parent, in: own))
    guard tables.last.flatMap(rules.tables.names) == nil else { return [] }
    return reading.assignments.filter { $0.name.folded == name.folded && relation(of: $0, to: tables) == .narrower }
  }

  /// The headers that open a key's table, in any file.
  func headers(of tables: [[String]]) -> [Header] {
    reading.headers.filter { relation(of: $0.tables, to: tables) { _, _ in nil } == .same }
  }

  func relation(of line: Assignment, to tables: [[String]]) -> TableRules.Relation {
    relation(of: line.tables, to: tables) { key, name in valueSoFar(of: key, for: name, before: line.blockStart) }
  }

  private func lines(for key: ConfigPath, in tables: [[String]])
    -> (holding: [Resolution.Line], conditional: [Resolution.Line])
  {
    let name = rules.name(of: key.lastKey ?? "")
    let copied = rules.tables.copiesDefaults ? headers(of: tables).first?.position : nil
    var (holding, conditional) = ([Resolution.Line](), [Resolution.Line]())
    for position in candidates(for: name, in: tables) {
      let line = reading.assignments[position]
      let relation = relation(of: line, to: tables)
      if [.narrower, .unrelated].contains(relation) || (relation == .givesDefaults && position >= copied ?? .max) {
        continue
      }
      let found = Resolution.Line(
        assignment: line, position: position, relation: relation, effect: Self.effect(of: line, on: name),
        isOwn: relation == .same && line.file.realPath == own.realPath, isRival: line.name.folded != name.folded)
      let isCertain = relation != .conditional && !line.source.isConditional && isRead(line.file)
      if isCertain { holding.append(found) } else { conditional.append(found) }
    }
    return (holding, conditional)
  }

  /// To a file that is read only at times, all that is read under the same condition is certain.
  func isRead(_ file: FileReading) -> Bool { file.condition == nil || file.condition == own.condition }

  private func candidates(for name: PrecedenceRules.Name, in tables: [[String]]) -> [Int] {
    let names: [String?] = [nil] + (tables.last.flatMap(rules.tables.names) ?? [])
    return Set(names.flatMap { positions[Heading(slot: rules.slot(of: name), table: $0)] ?? [] }).sorted()
  }

  private static func effect(of line: Assignment, on name: PrecedenceRules.Name) -> SettingLine.Effect {
    guard line.name.isInverted != name.isInverted else { return line.source.effect }
    return line.source.effect.value?.inverted.map(SettingLine.Effect.set) ?? .compute
  }

  /// A line in several blocks holds only where each of them does.
  private func relation(of own: [[String]], to tables: [[String]], valueSoFar: (String, String) -> String?)
    -> TableRules.Relation
  {
    guard own != tables else { return .same }
    let each = (own.isEmpty ? [[]] : own).map {
      rules.tables.relation(of: $0, to: tables.last ?? [], valueSoFar: valueSoFar)
    }
    return [.unrelated, .narrower, .conditional, .givesDefaults, .outranks, .covers].first(where: each.contains)
      ?? .same
  }

  /// The first line counts for such a key, so no condition up to that has seen another value than the name.
  private func valueSoFar(of key: String, for name: String, before end: Int) -> String? {
    let tables = rules.tables.block(for: name).map { [$0] } ?? []
    let first = candidates(for: rules.name(of: key), in: tables).lazy.prefix { $0 < end }.map {
      reading.assignments[$0]
    }
    .first { [.same, .covers].contains(relation(of: $0.tables, to: tables) { _, _ in nil }) }
    return first?.source.effect.value?.plainText
  }
}
