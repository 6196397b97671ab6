import KnobsDocument

/// Answers which line gives a setting its value: across repeated lines, other spellings, blocks that cover one another,
/// includes, drop-ins and the system's files.
package struct Resolver {
  let reading: Reading
  let rules: PrecedenceRules
  /// That of the file that is being edited, whose keys are the ones that are asked about.
  let own: FileReading
  /// By slot, and then by the patterns of their tables, so that a host's lines are found without going through all others.
  private var positions: [String: PatternIndex] = [:]
  /// Whether a block has a condition that may test a value.
  private let hasConditions: Bool
  private let hasFinalPass: Bool
  private let tested: TestedValues = TestedValues()
  /// Only where some may be displaced.
  private var ownLines: [ConfigPath: FileLine] = [:]
  /// Only where a section copies its defaults: how many lines are read before each begins, by its names.
  private var sectionStarts: [[String]?: Int] = [:]

  init(_ reading: Reading, rules: PrecedenceRules, own: FileReading) {
    (self.reading, self.rules) = (reading, rules)
    self.own = reading.files.first { $0.realPath == own.realPath } ?? own
    hasConditions =
      !rules.tables.testedKeys.isEmpty && reading.headers.contains { !rules.tables.isForNames($0.path.keys) }
    hasFinalPass = hasConditions && reading.headers.contains { rules.tables.asksForFinalPass($0.path.keys) }
    var last: (tables: [[String]], patterns: [String])?
    for (position, line) in reading.assignments.enumerated() {
      if mayDisplace, line.file.realPath == self.own.realPath { ownLines[line.key] = line.place }
      if line.tables != last?.tables { last = (line.tables, rules.tables.patterns(of: line.tables.last ?? [])) }
      positions[rules.slot(of: line.name), default: PatternIndex()].file(position, under: last?.patterns ?? [])
    }
    guard rules.tables.copiesDefaults else { return }
    sectionStarts = Dictionary(reading.headers.map { (rules.names(of: $0.tables), $0.position) }, uniquingKeysWith: min)
  }

  /// Whether a line may not be in the table that it seems to be in.
  var mayDisplace: Bool { !reading.openEnds.isEmpty || !own.scope.isEmpty }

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
      guard line.file.realPath != own.realPath, isRead(line.file), line.isValue, !line.key.isInItem else {
        return false
      }
      let isPart = own.includers.isEmpty || line.file.includers.contains { $0.realPath == own.realPath }
      // A key of the top may stand in a section here, which has its row then.
      let mayHaveRow = line.tables.isEmpty && (rules.entry?.top != nil || !line.key.parent.isRoot)
      return isPart && !mayHaveRow && line.tables == rules.tables(of: line.key.parent, in: own)
    }
    return lines.map(\.key)
  }

  package func hasSameLines(as other: Resolver?) -> Bool { reading == other?.reading }

  package func resolve(_ key: ConfigPath) -> Resolution {
    var resolution = resolve(key, in: rules.tables(of: key.parent, in: own))
    if mayDisplace, !resolution.lines.contains(where: \.isOwn) {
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
    guard rules.names(of: tables) == nil else { return [] }
    return reading.assignments.filter { $0.name.folded == name.folded && relation(of: $0, to: tables) == .narrower }
  }

  /// The files that cannot be read, and could override a line for a key, or else any.
  func unknownLines(beating winner: Resolution.Line?, for key: ConfigPath) -> [Assignment] {
    let tables = rules.tables(of: key.parent, in: own)
    return reading.unknownLines.filter { unknown in
      // Where they stand in no block, they may have the key's own.
      guard isRead(unknown.file), unknown.tables.isEmpty || relation(of: unknown, to: tables) != .unrelated else {
        return false
      }
      guard let position = winner?.position else { return true }
      return rules.firstLineWins ? unknown.blockStart <= position : unknown.blockStart > position
    }
  }

  /// The headers that open a key's table, in any file.
  func headers(of tables: [[String]]) -> [Header] {
    reading.headers.filter { relation(of: $0.tables, to: tables) { _, _ in nil } == .same }
  }

  func relation(of line: Assignment, to tables: [[String]]) -> TableRules.Relation {
    let first = relation(of: line.tables, to: tables) { key, name in
      testedValues(for: name)[key].flatMap { $0.position < line.blockStart ? $0.text : nil }
    }
    guard hasFinalPass, [.unrelated, .narrower].contains(first) else { return first }
    return rules.tables.relationInFinalPass(of: line.tables, to: tables.last ?? []) { key, name in
      testedValues(for: name)[key]?.text
    } ?? first
  }

  private func lines(for key: ConfigPath, in tables: [[String]])
    -> (holding: [Resolution.Line], conditional: [Resolution.Line])
  {
    let name = rules.name(of: key.lastKey ?? "")
    let copied = sectionStarts.isEmpty ? nil : sectionStarts[rules.names(of: tables)]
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
    guard let index = positions[rules.slot(of: name)] else { return [] }
    guard let names = rules.tables.examples(of: tables.last ?? []) else { return index.all }
    return index.numbers(for: names + (hasConditions ? names.flatMap { testedValues(for: $0).values.map(\.text) } : []))
  }

  private static func effect(of line: Assignment, on name: PrecedenceRules.Name) -> SettingLine.Effect {
    guard line.name.isInverted != name.isInverted else { return line.source.effect }
    return line.source.effect.value?.inverted.map(SettingLine.Effect.set) ?? .compute
  }

  /// A line in several blocks holds only where each of them does.
  private func relation(of own: [[String]], to tables: [[String]], valueSoFar: (String, String) -> String?)
    -> TableRules.Relation
  {
    guard own != tables else { return isOutOfReach(tables, valueSoFar: valueSoFar) ? .unrelated : .same }
    let each = (own.isEmpty ? [[]] : own).map {
      rules.tables.relation(of: $0, to: tables.last ?? [], valueSoFar: valueSoFar)
    }
    return [.unrelated, .narrower, .conditional, .givesDefaults, .outranks, .covers].first(where: each.contains)
      ?? .same
  }

  /// Whether a host's block is in a file that is included only for others.
  private func isOutOfReach(_ tables: [[String]], valueSoFar: (String, String) -> String?) -> Bool {
    guard tables.count > 1, let inner = tables.last, rules.tables.isForNames(inner) else { return false }
    return tables.dropLast().contains { rules.tables.relation(of: $0, to: inner, valueSoFar: valueSoFar) == .unrelated }
  }

  /// The first line that holds for a name, of each key that conditions test.
  private func testedValues(for name: String) -> TestedValues.Found {
    if let known = tested.byName[name] { return known }
    // A block may be filed under one of these values, which only the first pass brings to light.
    let first = testedValues(for: name, amongBlocksFor: [name])
    let found = first.isEmpty ? first : testedValues(for: name, amongBlocksFor: [name] + first.values.map(\.text))
    tested.byName[name] = found
    return found
  }

  private func testedValues(for name: String, amongBlocksFor names: [String]) -> TestedValues.Found {
    let tables = rules.tables.block(for: name).map { [$0] } ?? []
    let candidates = rules.tables.testedKeys.flatMap { key in
      positions[rules.slot(of: rules.name(of: key))]?.numbers(for: names).map { (position: $0, key: key) } ?? []
    }
    var found = TestedValues.Found()
    for (position, key) in candidates.sorted(by: { $0.position < $1.position }) where found[key] == nil {
      let line = reading.assignments[position]
      let relation = relation(of: line.tables, to: tables) { key, _ in
        found[key].flatMap { $0.position < line.blockStart ? $0.text : nil }
      }
      guard [.same, .covers].contains(relation), let value = line.source.effect.value else { continue }
      found[key] = (position, value.plainText.replacing("%h", with: name))
    }
    return found
  }
}

private final class TestedValues {
  typealias Found = [String: (position: Int, text: String)]

  var byName: [String: Found] = [:]
}
