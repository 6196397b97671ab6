import KnobsDocument

/// Which lines give one setting its value, and what that is.
package struct Resolution {
  package struct Line: Equatable {
    package let assignment: Assignment
    /// Its place among all lines that are read.
    let position: Int
    let relation: TableRules.Relation
    /// Turned round, if its key is the opposite of the one that is asked about.
    package let effect: SettingLine.Effect
    /// Whether it is in the file that is being edited, and about this very table.
    package let isOwn: Bool
    /// Whether it sets another key, which excludes this one.
    package let isRival: Bool

    package var place: FileLine { assignment.place }
    package var value: ConfigValue? { isRival ? nil : effect.value }
    /// Whether it gives the whole of a value that is known.
    package var isWhole: Bool { if case .set = effect { true } else { false } }

    /// What must hold for it to count, as far as that has a name.
    package var condition: String? {
      assignment.file.condition ?? (relation == .conditional ? assignment.tables.last?.joined(separator: " ") : nil)
    }
  }

  package enum Outcome: Equatable {
    case value(ConfigValue)
    /// The program's default holds.
    case unset
    /// Only the program can work it out.
    case unknown
  }

  /// Each line that holds for the setting, in the order that they are read.
  package let lines: [Line]
  /// Those that may take their place at times.
  package private(set) var conditional: [Line]
  /// Those of the `lines` that count.
  package private(set) var winners: [Line] = []
  package private(set) var outcome: Outcome = .unset
  /// Whether the winners add up to a list.
  package private(set) var isAdditive: Bool = false
  /// The file's own line, where the program takes that to be in another section than it seems to be.
  package internal(set) var displacedLine: FileLine?
  /// Whether a new value is to be the only one all the same.
  private var isReplaced: Bool = false

  init(of key: ConfigPath, lines: [Line], conditional: [Line], rules: PrecedenceRules) {
    self.lines = lines
    // A section that is applied has its lines both here and under its own condition.
    let places = conditional.isEmpty ? [] : Set(lines.map(\.place))
    self.conditional = conditional.filter { !places.contains($0.place) }
    guard !lines.isEmpty || !conditional.isEmpty else { return }
    isReplaced = rules.isReplaced(key)
    let isRepeated = lines.contains { $0.assignment.isValue && $0.assignment.source.path.lastIndex != nil }
    let mayCollect = isRepeated && rules.includes.collecting == nil && !rules.format.hasCommands
    if mayCollect || rules.collects(key) {
      collect(emptying: rules.isEmptied(key))
    } else {
      // The strongest comes last.
      let ordered = rules.firstLineWins ? lines.reversed() : lines
      for line in ordered.sorted(by: { $0.relation.rank < $1.relation.rank }) { take(line) }
      outcome = isAdditive ? Self.list(of: winners) : Self.outcome(of: winners)
      self.conditional = self.conditional.filter { canOverride($0, rules: rules) }
    }
    if rules.includes.emptyResets, value == .string("") { outcome = .unset }
  }

  /// Whether each of the `lines` counts.
  package var counting: [Bool] {
    let positions = Set(winners.map(\.position))
    return lines.map { positions.contains($0.position) }
  }

  package var value: ConfigValue? { if case .value(let value) = outcome { value } else { nil } }

  /// Whether anything but the key's own lines bears on it.
  package var hasOtherLines: Bool { displacedLine != nil || lines.contains { !$0.isOwn || !$0.assignment.isValue } }

  /// The line that counts, where the file has one of its own that does not.
  package var overridingLine: Line? {
    let isOverridden = lines.contains { $0.isOwn && !$0.isRival } && !winners.contains { $0.isOwn && !$0.isRival }
    return isOverridden ? winners.first : nil
  }

  /// The line that counts in place of all that the file has under this very key.
  package func winner(over key: ConfigPath) -> Line? {
    func isMeant(_ line: Line) -> Bool { line.isOwn && line.assignment.isValue && line.assignment.key == key }
    return lines.contains(where: isMeant) && !winners.contains(where: isMeant) ? winners.first : nil
  }

  /// The winners without the line that has emptied the list.
  package var contributors: [Line] {
    isAdditive && winners.count > 1 ? winners.filter { $0.value != .string("") } : winners
  }

  /// Those that a row stands for: of lines that add up, the file's own if it has any.
  package var shownLines: [Line] {
    let own = winners.filter(\.isOwn)
    return isAdditive && !own.isEmpty && !isReplaced ? own : contributors
  }

  private func canOverride(_ line: Line, rules: PrecedenceRules) -> Bool {
    guard let winner = winners.last, winner.relation != .fillsIn,
      line.relation != .conditional || !rules.tables.conditionsOutrank
    else {
      return true
    }
    return rules.firstLineWins ? line.position < winner.position : line.position > winner.position
  }

  private mutating func collect(emptying: Bool) {
    let hasOwn = lines.contains { $0.relation != .givesDefaults }
    let first = lines.filter { $0.relation != .fillsIn && (!hasOwn || $0.relation != .givesDefaults) }
    let holding = first + lines.filter { $0.relation == .fillsIn }
    let emptied = emptying ? holding.lastIndex { $0.value == .string("") || $0.effect == .reset } : nil
    (winners, isAdditive) = (Array(holding[(emptied ?? 0)...]), true)
    outcome = Self.list(of: contributors)
  }

  private mutating func take(_ line: Line) {
    switch line.effect {
    case .add where !line.isRival:
      if winners.last?.value == nil { winners = [] }
      winners.append(line)
      isAdditive = true
    case .append where !line.isRival, .modify where !line.isRival:
      winners.append(line)
      isAdditive = false
    default:
      (winners, isAdditive) = ([line], false)
    }
  }

  /// Of a line and those that append to it.
  private static func outcome(of lines: [Line]) -> Outcome {
    guard let first = lines.first, !first.isRival, lines.count > 1 || first.effect != .reset else { return .unset }
    guard case .set(let value) = first.effect else { return .unknown }
    guard lines.count > 1 else { return .value(value) }
    let texts = lines.compactMap { line -> String? in if case .add = line.effect { nil } else { line.value?.string } }
    return texts.count == lines.count ? .value(.string(texts.joined())) : .unknown
  }

  private static func list(of lines: [Line]) -> Outcome {
    let values = lines.compactMap(\.value)
    return values.count > 1 ? .value(.list(values)) : values.first.map(Outcome.value) ?? .unset
  }
}

extension TableRules.Relation {
  /// Of two lines, that of the higher rank wins wherever it stands.
  fileprivate var rank: Int { self == .givesDefaults || self == .fillsIn ? 0 : self == .outranks ? 2 : 1 }
}

extension ConfigValue {
  /// The other word of a switch's pair. Nil for what is no such word.
  var inverted: ConfigValue? {
    bool.map { .bool(!$0) } ?? string.flatMap(BooleanWord.init).map { .string($0.word(for: !$0.isOn)) }
  }
}
